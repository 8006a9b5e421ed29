"""The keywords of `new_game`: the party, and the optional rules of rulebook 14.0."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from types import MappingProxyType
from typing import Final

from attrs import Factory, frozen

from tabletop_engine.core import GameOptions, at_most_different, unknown_names

from .cards import Content

STARTING_POWERS: Final = 3
DECK_SIZE: Final = 10


@frozen(kw_only=True)
class Options(GameOptions):
    players: int | None = None
    """How many people play. It changes no rule: there is a seat for each hero all the same."""
    expert_mode: bool = False
    """Darkness 5, twelve blights, and heroes and powers dealt at random."""
    necromancer_player: bool = False
    """The last seat plays the Necromancer, with a hidden hand."""
    fifth_hero: bool = False
    """Five heroes, a dearer first relic and extra blights."""
    custom_decks: Mapping[str, tuple[str, ...]] = Factory(lambda: MappingProxyType({}))
    """Ten powers for each hero named, in place of that hero's own."""
    heroes: tuple[str, ...] = ()
    """The heroes of the first seats. The others are chosen in the game."""
    starting_powers: Mapping[str, tuple[str, ...]] = Factory(lambda: MappingProxyType({}))
    """Three starters for each hero named."""

    @property
    def hero_seats(self) -> int:
        return 5 if self.fifth_hero else 4

    @property
    def seats(self) -> int:
        return self.hero_seats + self.necromancer_player


def deck_of(content: Content, options: Options, hero: str) -> tuple[str, ...]:
    return options.custom_decks.get(hero) or content.power_decks[hero]


def can_complete(content: Content, options: Options, party: Sequence[str]) -> bool:
    """Whether some full party includes `party` and has no power in two decks."""
    others = [hero for hero in content.heroes if hero not in party]
    for rest in combinations(others, options.hero_seats - len(party)):
        cards = [card for hero in (*party, *rest) for card in deck_of(content, options, hero)]
        if len(cards) == len(set(cards)):
            return True
    return False


def check_options(content: Content, options: Options) -> Iterator[str]:
    least = 1 + options.necromancer_player
    if options.players is not None and not least <= options.players <= options.seats:
        yield (
            f"players must be {least} to {options.seats}, not {options.players}. "
            "fifth_hero and necromancer_player each make room for one more."
        )
    named = (*options.heroes, *options.custom_decks, *options.starting_powers)
    listed = [card for deck in options.custom_decks.values() for card in deck]
    wrong = [
        *unknown_names("hero", named, content.heroes),
        *unknown_names("power", listed, content.powers),
    ]
    if wrong:
        yield from wrong
        return
    if too_many := at_most_different("heroes", options.heroes, options.hero_seats):
        yield from too_many
    elif not can_complete(content, options, options.heroes):
        yield "custom_decks leave no party in which each power is in one deck only."
    for hero, deck in options.custom_decks.items():
        starters = sum(content.powers[card].starter for card in deck)
        if not len(deck) == len(set(deck)) == DECK_SIZE or starters < STARTING_POWERS:
            yield f"custom_decks: {hero} needs 10 different powers, at least 3 of them starters."
    for hero, powers in options.starting_powers.items():
        allowed = [card for card in deck_of(content, options, hero) if content.powers[card].starter]
        if not len(powers) == len(set(powers) & set(allowed)) == STARTING_POWERS:
            yield f"starting_powers: {hero} needs 3 different ones of {', '.join(allowed)}."

"""The keywords of `new_game`: the party, and the optional rules of rulebook 14.0."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from types import MappingProxyType
from typing import Final

from attrs import Factory, frozen

from tabletop_engine.core import GameOptions

from .cards import Content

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

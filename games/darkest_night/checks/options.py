"""What options must pass before a game is set up with them."""

from collections.abc import Iterator

from tabletop_engine.core import at_most_different, unknown_names

from ..cards import Content
from ..options import DECK_SIZE, Options, can_complete, deck_of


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
    wanted = content.numbers.starting_powers
    for hero, deck in options.custom_decks.items():
        starters = sum(content.powers[card].starter for card in deck)
        if not len(deck) == len(set(deck)) == DECK_SIZE or starters < wanted:
            yield (
                f"custom_decks: {hero} needs {DECK_SIZE} different powers, "
                f"at least {wanted} of them starters."
            )
    for hero, powers in options.starting_powers.items():
        allowed = [card for card in deck_of(content, options, hero) if content.powers[card].starter]
        if not len(powers) == len(set(powers) & set(allowed)) == wanted:
            yield f"starting_powers: {hero} needs {wanted} different ones of {', '.join(allowed)}."

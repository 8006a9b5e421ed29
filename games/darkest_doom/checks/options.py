"""The checks that the keywords of `new_game` must pass. Each fault is a line."""

from collections.abc import Iterator

from tabletop_engine.core import at_most_different, unknown_names

from ..cards import Content
from ..options import MAX_GUARDIANS, SOLO_COLOUR, Options


def check_options(content: Content, options: Options) -> Iterator[str]:
    seats, bots, colours = options.seats, options.bot_count, options.colours
    if not 1 <= seats <= MAX_GUARDIANS:
        yield f"players must be 1, 2, 3 or 4, not {seats}."
        return
    if seats == 1 and not 1 <= bots < MAX_GUARDIANS:
        yield f"bot_guardians must be 1, 2 or 3 in a solo game, not {bots}."
    if seats > 1 and bots:
        yield "bot_guardians (1, 2 or 3) need players=1."
    yield from unknown_names("Guardian", options.guardians, content.guardians)
    yield from at_most_different("guardians", options.guardians, seats)
    yield from at_most_different("colours", colours, seats + bots)
    if seats == 1 and colours and colours[0] != SOLO_COLOUR:
        yield f"colours must begin with {SOLO_COLOUR}, which is the solo player's."

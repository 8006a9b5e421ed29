"""What options must pass."""

from collections.abc import Iterator
from typing import Final

from tabletop_engine.core import at_most_different, unknown_names

from ..cards import Content
from ..options import MAX_HEROES, Options

_NAMED: Final = {"races": "race", "classes": "class", "sagas": "saga", "ancients": "Ancient"}


def check_options(content: Content, options: Options) -> Iterator[str]:
    least = 1 + options.competitive
    if not least <= options.players <= MAX_HEROES:
        yield f"players must be {least} to 4 in a {options.mode} game, not {options.players}."
        return
    if options.gather_for_finale and options.competitive:
        yield "gather_for_finale needs the mode cooperative or solo."
    if options.first_game and (options.sagas or options.random_sagas):
        yield "first_game matches sagas to classes: leave out sagas and random_sagas."
    for name, what in _NAMED.items():
        named, known = getattr(options, name), getattr(content, name)
        most = options.ancient_count if name == "ancients" else options.players
        yield from unknown_names(what, named, known)
        yield from at_most_different(name, named, most)
        if len(known) < most:
            yield f"this party needs {most} {name}, and the content has {len(known)}."

"""Failures that are kept in Hypothesis's example database, and tried first next time."""

import json
from collections.abc import Callable, Sequence
from hashlib import blake2b
from importlib.util import find_spec
from typing import Any

from tabletop_engine.core.content.codec import plain
from tabletop_engine.core.play.rules import Rules
from tabletop_engine.core.storage.declarations import declaration_of
from tabletop_engine.testing.failures import RuleFailure
from tabletop_engine.testing.properties import Property
from tabletop_engine.testing.switches import while_mutating


def key_of(all_rules: Sequence[Rules], properties: Sequence[Property], *more: object) -> bytes:
    """The same in every process for the same test, and different for any other."""
    games = [
        [each.spec.name, declaration_of(each.spec), plain(each.options), plain(each.packs)]
        for each in all_rules
    ]
    text = json.dumps([games, [each.identity for each in properties], [*map(repr, more)]])
    return blake2b(text.encode(), digest_size=24, person=b"tabletop").digest()


class Memory:
    """A failure is its seed, with a count of steps if it was found by steering."""

    def __init__(self, key: bytes) -> None:
        self._key = key
        self._database: Any = None
        if while_mutating.remember and find_spec("hypothesis"):
            from hypothesis import settings

            self._database = settings().database

    def try_again(self, play: Callable[[int, int | None], object]) -> None:
        """Play each remembered failure. One that now passes is forgotten."""
        __tracebackhide__ = True
        for value in sorted(self._database.fetch(self._key)) if self._database else ():
            match value.split():
                case [seed] if seed.lstrip(b"-").isdigit():
                    play(int(seed), None)
                case [seed, steps] if seed.lstrip(b"-").isdigit() and steps.isdigit():
                    play(int(seed), int(steps))
            self._database.delete(self._key, value)

    def keep(self, failure: RuleFailure) -> None:
        if self._database:
            value = f"{failure.seed} {failure.steering_steps or ''}".strip()
            self._database.save(self._key, value.encode())

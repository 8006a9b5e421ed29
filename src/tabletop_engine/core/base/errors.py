"""The errors that the library raises, and the wording that they share."""

from bisect import bisect
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from numbers import Integral
from typing import TypeGuard

_MOST_LISTED = 40
_MOST_COMPARED = 300


class TabletopError(Exception):
    """The base of every error that the library raises on purpose."""


class IllegalActionError(TabletopError):
    """An action that is not legal now. The game is as it was."""


class SetupError(TabletopError):
    """An unknown game, or an option or argument that is wrong."""


class ContentError(TabletopError):
    """Content that cannot be used. `problems` has a line for each fault."""

    def __init__(self, *problems: str) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(self.problems)


class SaveError(TabletopError):
    """A save that cannot be written or read."""


class RuleError(TabletopError):
    """A fault in a game's rule code."""


class InvariantError(RuleError):
    """A broken invariant. The message starts with its ledger id."""


class EndlessLoop(RuleError):
    """The rules went on and on without reaching a decision."""


class ReplayError(RuleError):
    """The rules did not repeat themselves when given the same answers."""


class SaveWarning(UserWarning):
    """A save opened, but something has changed since it was written."""


class ContentWarning(UserWarning):
    """Content opened, but something in it looks like a slip."""


def brief(value: object, width: int = 80) -> str:
    """`repr(value)`, cut to fit in a message."""
    text = repr(value)
    return text if len(text) <= width else text[: width - 3] + "..."


def suggestion(wrong: object, right: Iterable[str]) -> str:
    """A "Did you mean" with the closest match, if any is close."""
    typed, names = str(wrong)[:100].lower(), list(right)
    if len(names) > _MOST_COMPARED:  # a close comparison is slow, so take those that start alike
        names.sort()
        first = max(bisect(names, typed) - _MOST_COMPARED // 2, 0)
        names = names[first : first + _MOST_COMPARED]
    close = get_close_matches(typed, names, n=1)
    return f"Did you mean {close[0]!r}? " if close else ""


def choices(wrong: object, right: Iterable[object]) -> str:
    """Say what would be right in place of `wrong`, the closest match first."""
    names = [str(name) for name in right]
    if not names:
        return "There is nothing to choose from."
    hint = suggestion(wrong, names)
    more = f" and {len(names) - _MOST_LISTED} more" if len(names) > _MOST_LISTED else ""
    return f"{hint}Choose from: {', '.join(names[:_MOST_LISTED])}{more}."


def require_among(given: object, known: Collection[object], what: str) -> None:
    """For a helper that arranges a table. `what` is such as "a location"."""
    if given not in known:
        raise SetupError(f"{given!r} is not {what}. {choices(given, known)}")


def is_whole(value: object) -> TypeGuard[int]:
    """NumPy's integers are, and `True` is not."""
    return type(value) is int or (isinstance(value, Integral) and not isinstance(value, bool))


def require_count(name: str, value: object) -> None:
    if not is_whole(value) or value < 1:
        raise SetupError(f"{name} must be a whole number, 1 or more, not {brief(value)}.")

"""The rulebook's terms, and ways to join them, for the text of cards."""

from collections.abc import Iterable, Mapping
from string import ascii_lowercase
from typing import Any, Final

from tabletop_engine.core import Square, counted, describe, listed

_FIRST_COLUMN: Final = 12
_FIRST_ROW: Final = 50
_SMALL_WORDS: Final = ("a", "and", "at", "in", "of", "the", "to")
_TERMS: Final = {
    "melee_hit": "Melee To Hit",
    "ranged_hit": "Ranged To Hit",
    "belt": "Belt size",
    "casting": "on casting rolls",
    "rerolls": "To Hit re-rolls a turn",
    "ignores_threat": "freedom from Threat",
    "immune_ignited": "Immunity to being Ignited",
    "immune_poisoned": "Immunity to being Poisoned",
    "immune_prone": "Immunity to being made Prone",
    "two_hands": "2-Hands",
}
_SWITCHES: Final = (
    "light", "cleave", "ignores_threat", "immune_ignited", "immune_poisoned", "immune_prone",
)  # fmt: skip
"""The values that a character either has or has not."""


def named(id_: str) -> str:
    """Such as "The Worm Below"."""
    words = describe(id_).split()
    return " ".join(w if n and w in _SMALL_WORDS else w.capitalize() for n, w in enumerate(words))


def term(word: str) -> str:
    return _TERMS.get(word) or named(word)


def names(ids: Iterable[str], joint: str = "and") -> str:
    return listed(map(named, ids), joint)


def so_many(number: object, id_: str) -> str:
    """Such as "2 Lurkers", but "The Flayed King"."""
    name = named(id_)
    return name if name.startswith("The ") and str(number) == "1" else counted(number, name)


def a_or_an(noun: str) -> str:
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"


def change(stat: str, add: int) -> str:
    """Such as "+1 Armour"."""
    return term(stat) if stat in _SWITCHES and add == 1 else f"{add:+} {term(stat)}"


def changes(bonus: Mapping[Any, int]) -> str:
    return listed(change(stat, add) for stat, add in bonus.items())


def scores(values: Mapping[Any, object]) -> str:
    """Such as "Strength 4 and Mind 2"."""
    return listed(f"{term(stat)} {score}" for stat, score in values.items())


def steps(do: Iterable[object]) -> str:
    """Outcomes in their order."""
    return ", then ".join(map(describe, do)) or "nothing happens"


def all_of(clauses: Iterable[object]) -> str:
    return listed(map(describe, clauses))


def when(moment: str, do: tuple[object, ...]) -> str:
    """A card's rule for one moment, or nothing if it has none."""
    return f"{moment}, {steps(do)}" if do else ""


def having(moment: str, who: str, do: tuple[object, ...]) -> str:
    """Like `when`, for lines that act on somebody else."""
    return f"{moment}, have {who} {steps(do)}" if do else ""


def provided(condition: object, words: str) -> str:
    return words if condition else ""


def amount_of(track: str, amount: object, times: int = 1) -> str:
    """Such as "1 Soul" or "1d6 x 10 Crowns"."""
    number = f"{amount} x {times}" if times != 1 else str(amount)
    return f"{number} {term(track.removesuffix('s') if number == '1' else track)}"


def column_name(x: int) -> str:
    """The letters come round again after 26 columns, which is farther than any move."""
    return ascii_lowercase[(x + _FIRST_COLUMN) % len(ascii_lowercase)]


def row_name(y: int) -> str:
    return str(y + _FIRST_ROW)


def square_name(square: Square) -> str:
    """Such as "m50", which is the square at x 0 and y 0."""
    return column_name(square[0]) + row_name(square[1])

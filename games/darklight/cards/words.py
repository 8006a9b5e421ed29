"""The rulebook's terms, and ways to join them, for the text of cards."""

import re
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
_REGULAR_VERBS: Final = (
    "become", "choose", "discard", "find", "gain", "heal", "learn", "leave", "lose", "pay",
    "remove", "roll", "stand", "suffer", "take",
)  # fmt: skip
_THIRD_PERSON: Final = {verb: f"{verb}s" for verb in _REGULAR_VERBS} | {"be": "is", "have": "has"}
_OWN_SUBJECTS: Final = ("the user ", "each ", "a random ")
_BREAK: Final = "; then "


class Clause:
    """An outcome whose words govern all that follows them, such as "if you have a Horse, ..."."""

    __slots__ = ()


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


def change(stat: str, add: int) -> str:
    """Such as "+1 Armour"."""
    if stat == "rerolls":
        return f"{counted(f'{add:+}', 'To Hit re-roll')} a turn"
    return term(stat) if stat in _SWITCHES and add == 1 else f"{add:+} {term(stat)}"


def changes(bonus: Mapping[Any, int]) -> str:
    return listed(change(stat, add) for stat, add in bonus.items())


def scores(values: Mapping[Any, object]) -> str:
    """Such as "Strength 4 and Mind 2"."""
    return listed(f"{term(stat)} {score}" for stat, score in values.items())


def steps(do: Iterable[object]) -> str:
    """Outcomes in their order. A semicolon shows where a `Clause` ends."""
    told, joint = "", ""
    for each in do:
        told += joint + describe(each)
        joint = _BREAK if isinstance(each, Clause) else ", then "
    return told or "nothing happens"


def governed(opening: str, do: Iterable[object], joint: str = ",") -> str:
    """Such as "after 2 days, gain 1 Soul". Brackets keep in what a semicolon would cut off."""
    told = steps(do)
    return f"{opening}{joint} {f'({told})' if _BREAK in told else told}"


def third_person(outcome: object) -> str:
    """Such as "has +1 Armour", or nothing for words that cannot be said of somebody else."""
    verb, _, rest = describe(outcome).partition(" ")
    if verb not in _THIRD_PERSON or re.search(r"\byou\b", rest):
        return ""
    return f"{_THIRD_PERSON[verb]} {rest}".replace(" your ", " their ")


def done_by(who: str, do: tuple[object, ...]) -> str:
    """Such as "each Accursed suffers 1 Wound, then becomes Prone"."""
    deeds = [*map(third_person, do)]
    if len(do) > 1 and (last := describe(do[-1])).startswith(_OWN_SUBJECTS):
        deeds[-1] = last
    if deeds and all(deeds):
        return f"{who} {', then '.join(deeds)}"
    return governed(f"for {who}", do, ",")


def all_of(clauses: Iterable[object]) -> str:
    return listed(map(describe, clauses))


def when(moment: str, do: tuple[object, ...]) -> str:
    """A card's rule for one moment, or nothing if it has none."""
    return f"{moment}, {steps(do)}" if do else ""


def having(moment: str, who: str, do: tuple[object, ...]) -> str:
    """Like `when`, for lines that act on somebody else."""
    return f"{moment}, {done_by(who, do)}" if do else ""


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

"""The rulebook's terms, for the text of cards."""

import re
from collections.abc import Iterable
from typing import Final

from tabletop_engine.core import Described, Modifier, a_or_an, describe, listed

TIMINGS: Final = {
    "any_time": "",
    "revealed": "when this is revealed",
    "enters_play": "when this enters play",
    "leaves_play": "when this leaves play",
    "trap": "as a Trap",
    "confront": "when you Confront",
    "engagement": "when an engagement starts",
    "battle_start": "when a battle starts",
    "round_start": "when a battle round starts",
    "before_roll": "before you roll for a Test",
    "after_roll": "after you roll for a Test",
    "tested": "when a Test is over",
    "moved": "after you Move",
    "victory": "after you claim a reward",
    "hp_lost": "when you lose HP",
    "hero_defeated": "when you are defeated",
    "chapter": "when you complete a chapter",
    "camp": "when you make Camp",
    "break_camp": "when you Break Camp",
    "gloom_falls": "when a location falls into gloom",
    "night": "each Night",
}
_NOUNS: Final = {
    "dice": "your number of dice in a Test",
    "battle_dice": "your number of dice in battle",
    "foe_dice": "the foe's Fight",
    "foe_health": "the foe's maximum health",
    "foe_sneak": "the foe's Sneak",
    "foe_surprise": "the foe's claim to Surprise",
    "target": "the number of successes that a Confront needs",
    "gloom_loss": "your HP loss from gloom",
    "rest_healing": "the healing of your Rest",
    "market_anywhere": "your access to the Market outside Sprawl City",
}
_QUANTITIES: Final = {
    "dice": ("you roll", "roll", "die", "dice"),
    "battle_dice": ("you roll", "roll", "die in battle", "dice in battle"),
    "foe_dice": ("the foe rolls", "make the foe roll", "die", "dice"),
    "foe_health": ("the foe has", "give the foe", "HP", "HP"),
    "target": ("a Confront needs", "make a Confront need", "success", "successes"),
    "gloom_loss": ("gloom costs you", "make gloom cost you", "HP", "HP"),
    "rest_healing": ("your Rest heals", "make your Rest heal", "HP", "HP"),
}
"""For a plain addition: how it is stated, how it is gained, and its unit and that unit's plural."""
_SWITCHES: Final = {
    ("foe_surprise", 1): "the foe has Surprise",
    ("foe_surprise", -1): "the foe has no Surprise for being just drawn",
    ("market_anywhere", 1): "you may take the Market Action anywhere",
}
_THIRD_PERSON: Final = {"you": "they", "your": "their"}


def term(word: str) -> str:
    """A keyword, an attribute or a type, with the capitals that the rulebook gives it."""
    words = describe(word).split()
    return " ".join(each if each in ("of", "the") else each.capitalize() for each in words)


def terms(words: Iterable[str], joint: str = "and") -> str:
    return listed(map(term, words), joint)


def a_test(attribute: str | None, successes: int) -> str:
    """Such as "a Study 2 Test". The rulebook leaves out a 1."""
    if not attribute and successes != 1:
        return f"a Test for {successes} successes"
    words = (term(attribute or ""), str(successes) * (successes != 1), "Test")
    return a_or_an(" ".join(filter(None, words)))


def in_order(clauses: Iterable[Described]) -> str:
    return listed(map(describe, clauses)) or "do nothing"


def of_another_hero(words: str) -> str:
    return re.sub(r"\byour?\b", lambda word: _THIRD_PERSON[word[0]], words)


def _change(value: str, add: int) -> str:
    """Such as "2 fewer dice in battle"."""
    _, _, one, many = _QUANTITIES[value]
    fewer = "less" if one == many else "fewer"
    return f"{abs(add)} {fewer if add < 0 else 'more'} {one if abs(add) == 1 else many}"


def modifier_text(modifier: Modifier) -> str:
    value, add = modifier.value, modifier.add
    if add and modifier == Modifier(value, add, conditions=modifier.conditions):
        if (value, add) in _SWITCHES:
            return _SWITCHES[value, add] + modifier.proviso
        if value in _QUANTITIES:
            return f"{_QUANTITIES[value][0]} {_change(value, add)}{modifier.proviso}"
    return modifier.about(_NOUNS.get(value) or f"your {term(value)}")


def bonus_text(value: str, add: int) -> str:
    """What a hero does to get such a modifier."""
    if (value, add) == ("market_anywhere", 1):
        return "gain the use of the Market anywhere"
    if value in _QUANTITIES:
        return f"{_QUANTITIES[value][1]} {_change(value, add)}"
    return f"give {_NOUNS[value]} {add:+}" if value in _NOUNS else f"gain {term(value)} {add:+}"

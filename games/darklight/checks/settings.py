"""Where each line of a card is resolved, and whether it could do anything there."""

from collections.abc import Iterable, Iterator
from typing import Final, TypeAlias

from tabletop_engine.core import Card, Condition, Outcome, find_all

from ..cards import Content, Do, Harmful, Power, Spell, Stat
from ..vocabulary.conditions import (
    DarknessRoll,
    InCombat,
    Inside,
    MonsterIs,
    Reputed,
    SettlementLevel,
)
from ..vocabulary.effects.base import InSettlement, OnAccursed, OnDungeon
from ..vocabulary.effects.flow import Chance, Choose, Each, If, Later, Test
from ..vocabulary.effects.on_campaign import Acquire, Days, Dread, EndDay, LearnMiracle
from ..vocabulary.effects.on_characters import (
    Afflict,
    Cure,
    Hardship,
    Healing,
    Insanity,
    Modify,
    Push,
    Raise,
)
from ..vocabulary.effects.on_world import Hatch, Remove
from ..vocabulary.objectives import Task

Setting: TypeAlias = frozenset[str]
"""Those keys of `_IN_WORDS` that may be so when a line is resolved. Also "caster" if it acts on one
who has Source, and "rested" if all Wounds have just been removed."""

NOT_FOR_MONSTERS: Final[frozenset[Stat]] = frozenset(
    ("sanity", "initiative", "belt", "evasion", "casting", "source", "rerolls", "light", "cleave")
)
_IN_WORDS: Final = {
    "dungeon": "a dungeon that is still being played",
    "quest": "a Quest under way",
    "journey": "a Journey",
    "journey_card": "a Journey card",
    "settlement": "a Settlement",
    "dread": "a Dread Roll still to come that day",
    "tile": "a card that stays on a tile",
    "accursed": 'an Accursed to act on (for a Power\'s own user, put it in each with who = "user")',
    "monster": "a Monster to act on",
    "dead": "an Accursed who may be dead",
}
_CONDITIONS_NEED: Final[dict[type[Condition], str]] = {
    Inside: "settlement",
    SettlementLevel: "settlement",
    Reputed: "settlement",
    DarknessRoll: "quest",
    InCombat: "dungeon",
    MonsterIs: "monster",
}
_TARGETS: Final[Setting] = frozenset(("accursed", "monster", "dead", "caster"))
_DUNGEON: Final[Setting] = frozenset(("dungeon", "quest"))
_DELVER: Final[Setting] = _DUNGEON | {"accursed"}
_JOURNEY: Final[Setting] = frozenset(("journey", "dread", "accursed"))
_SETTLEMENT: Final[Setting] = frozenset(("settlement", "dread", "accursed"))


def check_settings(content: Content) -> Iterator[str]:
    lying = {card.id for card in content.fixtures.values() if card.stays}.union(content.sites)
    for section, card, do, setting in _texts(content):
        if not do:
            continue
        if "accursed" in setting and _may_kill(do):
            setting = setting - {"rested"} | {"dead"}  # by an earlier line
        if not lying.isdisjoint(each.id for each in (card, *getattr(card, "features", ()))):
            setting |= {"tile"}  # `remove` goes by the id
        yield from (f"{section}.{card.id}: {problem}" for problem in _check(do, setting))
    for place in content.locations.values():
        for activity in place.activities:
            for problem in _check_conditions(activity.conditions, _SETTLEMENT):
                yield f"locations.{place.id}: {problem}"


def _may_kill(do: Do) -> bool:
    """Insanity may, since a Distressed Accursed may have to put away an item that gives Health."""
    return any(
        isinstance(each, (Harmful, Hardship, Insanity))
        or (isinstance(each, Modify) and each.add < 0)
        for each in find_all(Outcome, do)
    )


def _texts(content: Content) -> Iterator[tuple[str, Card, Do, Setting]]:
    for section in ("items", "consumables", "spells", "miracles", "skills"):
        for power in getattr(content, section).values():
            yield section, power, power.do, _DUNGEON | _aimed_at(power)
            yield section, power, getattr(power, "on_kill", ()), _DELVER
            yield section, power, getattr(power, "on_wound", ()), _DUNGEON | {"monster"}
            yield section, power, getattr(power, "each_round", ()), _DELVER
    for injury in content.injuries.values():
        yield "injuries", injury, injury.do, _DELVER | {"journey", "settlement"}
        yield "injuries", injury, injury.each_round, _DELVER
    for perk in content.perks.values():
        yield "perks", perk, perk.each_round, _DUNGEON | {"monster"}
        yield "perks", perk, perk.on_wound, _DELVER | {"dead"}
        yield "perks", perk, perk.on_death, _DELVER
    for monster in content.monsters.values():
        yield "monsters", monster, monster.on_death, _DELVER
        yield "monsters", monster, monster.each_round, _DUNGEON | {"monster"}
        for strike in filter(None, (monster.melee, monster.ranged)):
            yield "monsters", monster, strike.on_wound, _DELVER | {"dead"}
        for special in monster.specials:
            setting = _DUNGEON | {"monster"} if special.reach == "self" else _DELVER
            yield "monsters", monster, special.do, setting
    for section in ("events", "environments", "sites"):
        for card in getattr(content, section).values():
            for do in (card.do, card.each_round, card.search):
                yield section, card, do, _DELVER
    for section in ("dungeon", "rooms", "doors", "stakes"):
        for card in getattr(content, section).values():
            for part in (card, *getattr(card, "features", ())):
                yield section, card, part.do, _DELVER
    for quest in content.quests.values():
        yield "quests", quest, quest.on_reveal, _DELVER
        yield "quests", quest, quest.each_round, _DELVER
        yield "quests", quest, quest.reward, frozenset(("quest", "accursed", "rested"))
    for chart in content.burns.values():
        yield from (("burns", chart, entry.do, _DELVER | {"caster"}) for entry in chart.entries)
    for chart in content.hazards.values():
        setting = _JOURNEY if chart.id == "journey" else _SETTLEMENT
        yield from (("hazards", chart, entry.do, setting) for entry in chart.entries)
    for day in content.journeys.values():
        yield "journeys", day, day.do, _JOURNEY | {"journey_card"}
    for place in content.locations.values():
        for do in (*(each.do for each in place.activities), *(each.do for each in place.events)):
            yield "locations", place, do, _SETTLEMENT


def _aimed_at(power: Power) -> Setting:
    if power.target == "ally":
        return frozenset(("accursed", "dead"))
    if power.target == "area" and power.hits == "characters":
        return frozenset(("accursed", "monster"))
    if power.target in ("monster", "area"):
        return frozenset(("monster",))
    return frozenset(("accursed", "caster") if isinstance(power, Spell) else ("accursed",))


def _check(do: Do, setting: Setting) -> Iterator[str]:
    for outcome in do:
        for need in _needs(outcome):
            if need not in setting:
                yield f"{outcome.tag} needs {_IN_WORDS[need]}, so it would do nothing here"
        if isinstance(outcome, LearnMiracle) and "caster" in setting:
            yield "learn_miracle needs the Exorcist, who never casts a Spell"
        if isinstance(outcome, Healing) and "rested" in setting:
            yield "healing would do nothing, since a Reward comes after all Wounds are removed"
        if isinstance(outcome, Each):
            yield from _check(outcome.do, setting - _TARGETS | _among(outcome, setting))
        elif isinstance(outcome, Later):  # it comes as a day ends, and never in a dungeon
            later: Setting = frozenset(("journey", "settlement"))
            yield from _check(
                outcome.do, later | {"accursed", "dead"} if "accursed" in setting else later
            )
        elif isinstance(outcome, (Test, Chance)):
            each_six = outcome.each_six if isinstance(outcome, Test) else ()
            yield from _check(each_six + outcome.passed + outcome.failed, setting)
        elif isinstance(outcome, If):
            # With an `otherwise` it acts even so, but no task can be tested without a Quest.
            tested = [c for c in outcome.conditions if not outcome.otherwise or isinstance(c, Task)]
            yield from _check_conditions(tested, setting)
            yield from _check(outcome.then + outcome.otherwise, setting)
        elif isinstance(outcome, Choose):
            inner = (
                setting if outcome.by == "group" else setting - {"monster", "caster"} | {"accursed"}
            )
            for option in outcome.options:
                yield from _check_conditions(option.conditions, inner)
                yield from _check(option.do, inner)


def _among(each: Each, setting: Setting) -> Setting:
    if each.who.endswith("monsters"):
        return frozenset(("monster",))
    with_the_dead = each.who == "party" or (each.who == "tile" and "dungeon" not in setting)
    may_have_died = "dead" in setting or _may_kill(each.do)
    return frozenset(("accursed", "dead") if with_the_dead or may_have_died else ("accursed",))


def _needs(outcome: Outcome) -> Iterator[str]:
    if isinstance(outcome, (OnDungeon, Push)):
        yield "dungeon"
    if isinstance(outcome, Afflict):
        yield "quest"
    if isinstance(outcome, OnAccursed):
        yield "accursed"
    match outcome:
        case InSettlement() | Acquire(what="home"):
            yield "settlement"
        case (
            Each(who="adjacent_monsters" | "seen_monsters" | "adjacent_allies")
            | Modify(until="fight")
        ):
            yield "dungeon"
        case Cure(what="fatigued" | "illness" | "severe_wounds") | Choose(by="target"):
            yield "accursed"
        case Days():
            yield "journey"
        case EndDay():
            yield "journey_card"
        case Dread():
            yield "dread"
        case Raise():
            yield "dead"
        case Hatch():
            yield "monster"
        case Remove():
            yield "tile"
    if isinstance(outcome, Modify) and outcome.stat in NOT_FOR_MONSTERS:
        yield "accursed"


def _check_conditions(conditions: Iterable[Condition], setting: Setting) -> Iterator[str]:
    for each in conditions:
        need = "quest" if isinstance(each, Task) else _CONDITIONS_NEED.get(type(each))
        if need and need not in setting:
            yield f"{each.tag} needs {_IN_WORDS[need]}, so it would never hold here"

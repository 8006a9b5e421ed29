"""Events as short news, in names."""

from typing import Any, Final

from attrs import fields

from tabletop_engine.core import Chose, Disclosed, Drawn, GameEnded, a_or_an, counted

from ... import events as e
from ...aliases import View
from ...cards.words import amount_of, named, square_name
from ..names import card_name, figure_name, seat_name

_NEWS: Final[dict[type, str]] = {
    e.QuestBegan: "{quest} begins: {prologue}",
    e.QuestEnded: "{quest} is {outcome}",
    e.Narrated: "{words}",
    e.DarknessRolled: "a new Round, with a Darkness Roll of {roll}",
    e.MarkerMoved: "the Darkness Marker moves to {space}",
    e.DoorOpened: "a Door opens",
    e.Explored: "you Explore: {card}",
    e.EventActivated: "{seat} sets off {card}",
    e.Spawned: "{figure} appears on {square}",
    e.Rested: "{seat} rests",
    e.Attacked: "{attacker} attacks {target}",
    e.Evaded: "{seat} Evades",
    e.Healed: "{figure} heals {amount}",
    e.Killed: "{figure} dies",
    e.Died: "{seat} DIES",
    e.Injured: "{seat} has an Injury: {injury}",
    e.LostForGood: "{seat} is lost for good to {reason}",
    e.Resurrected: "{seat} returns to life",
    e.HeartUsed: "the Heart is used to {purpose}",
    e.Used: "{seat} uses {power}",
    e.Burned: "Source Burn {level}: {entry}",
    e.Searched: "{seat} Searches the {what}",
    e.ItemGained: "{seat} gains {thing}",
    e.Discarded: "{seat} discards {thing}",
    e.Traded: "{seat} trades with {partner}",
    e.FightEnded: "the fight ends",
    e.Escaped: "{seat} escapes",
    e.DayPassed: "a day of the {place} begins",
    e.JourneyBegan: "the party sets out for a {kind}",
    e.DreadRolled: "the Dread Roll is {dice}",
    e.HazardStruck: "the Grim Warden comes: {entry}",
    e.Arrived: "the party arrives at {name}",
    e.Performed: "{seat} takes the Activity {activity}",
    e.LocationEventRolled: "{seat} at the {location}: {entry}",
    e.LevelGained: "{seat} reaches Level {level}",
    e.StoryHookRolled: "the Dark Master reads a Story Hook: {hook}",
}
_CARDS: Final = ("quest", "card", "injury", "power", "thing", "location", "what")
_TERMS: Final = ("reason", "activity")
_AFFLICTIONS: Final = {
    "fatigue": "suffers Fatigue", "illness": "falls Ill", "severe_wound": "suffers a Severe Wound",
}  # fmt: skip
_DEEDS: Final = {"equip": "equips", "unequip": "puts away", "operate": "operates"}
_GAINS: Final = ("spell", "skill", "consumable", "attribute", "ability_point")


def _in_words(view: View, field: str, value: Any) -> object:
    if field in ("seat", "partner"):
        return seat_name(view, value)
    if field in ("figure", "attacker", "target"):
        return figure_name(view, value)
    if field in _CARDS:
        return card_name(view, value)
    if field in _TERMS:
        return named(value)
    if isinstance(value, tuple):
        return square_name(value) if field == "square" else " and ".join(map(str, value))
    return value


def _change(view: View, seat: int, track: str, amount: int) -> str:
    verb = "loses" if amount < 0 else "gains"
    return f"{seat_name(view, seat)} {verb} {amount_of(track, abs(amount))}"


def _test(view: View, who: str, test: e.Tested | e.MonsterTested) -> str:
    """The sixes of a secret roll are not a number."""
    name = f"{a_or_an(card_name(view, test.what))} {test.level} Test"
    if not isinstance(test.sixes, int):
        return f"{who} takes {name} in secret"
    verb = "passes" if test.sixes >= test.level else "fails"
    sixes = f", with {counted(test.sixes, 'six', 'sixes')}" * bool(test.sixes)
    return f"{who} {verb} {name}{sixes}"


def tell(view: View, event: Any) -> str:
    match event:
        case e.AccursedCreated(seat, sheet):
            return f"seat {seat} plays the {card_name(view, sheet)}"
        case e.Moved(figure, square, how):
            verb = {"move": "goes", "tumble": "Tumbles", "push": "is pushed"}.get(how, "is put")
            return f"{figure_name(view, figure)} {verb} to {square_name(square)}"
        case e.ToHitRolled(attacker, _, "miss"):
            return f"{figure_name(view, attacker)} misses"
        case e.SpellRolled(_, spell, total):
            card = view.content.spells[spell]
            return f"{card.name} {'is cast' if total >= card.cost else 'fails'}, on {total}"
        case e.Tested(seat):
            return _test(view, seat_name(view, seat), event)
        case e.MonsterTested(figure):
            return _test(view, figure_name(view, figure), event)
        case e.Afflicted(figure, condition):
            suffers = _AFFLICTIONS.get(condition, f"is {named(condition)}")
            return f"{figure_name(view, figure)} {suffers}"
        case e.Altered(figure, change):
            return f"{figure_name(view, figure)} {change}" if figure else change
        case e.TrackChanged(seat, track, amount):
            return _change(view, seat, track, amount)
        case e.InsanityChanged(seat, amount):
            return _change(view, seat, "insanity", amount)
        case e.ReputationChanged(seat, amount):
            return _change(view, seat, "reputation", amount)
        case e.Discarded(seat, thing) if event.cause == e.Used(seat, thing):
            return ""  # that it was used has been told
        case e.Damaged(figure, damage, armour) if damage <= armour:
            return f"the Armour of {figure_name(view, figure)} holds"
        case e.Wounded(figure, wounds):
            return f"{figure_name(view, figure)} takes {counted(wounds, 'Wound')}"
        case e.Channelled(seat, source):
            return f"{seat_name(view, seat)} has {source} Source"
        case Drawn("encounters" | "bosses" | "journey" | "environments", card):
            return f"{card_name(view, card)} is drawn"
        case Chose(seat, kind, str(label)):
            verb, _, thing = label.partition(" ")
            deed = "takes" if kind in _GAINS and verb == "pick" else _DEEDS.get(verb)
            return f"{seat_name(view, seat)} {deed} {card_name(view, thing)}" if deed else ""
        case Disclosed(what) if not what.startswith("whether"):  # the next event answers those
            return event.text
        case GameEnded(ending):
            return view.rules.endings.get(ending, "the game is cut short")
    if news := _NEWS.get(type(event)):
        given = (each.name for each in fields(type(event)) if each.init)
        return news.format(**{name: _in_words(view, name, getattr(event, name)) for name in given})
    return ""

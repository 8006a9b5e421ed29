"""Events as short news, in names."""

from typing import Any, Final

from attrs import fields

from tabletop_engine.core import Chose, Disclosed, Drawn, GameEnded, counted

from ... import events as e
from ...aliases import View
from ...cards.words import named, square_name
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
    e.Afflicted: "{figure}: {condition}",
    e.InsanityChanged: "{seat}: {amount:+} Insanity",
    e.Killed: "{figure} dies",
    e.Died: "{seat} DIES",
    e.Injured: "{seat} has an Injury: {injury}",
    e.LostForGood: "{seat} is lost for good to {reason}",
    e.Resurrected: "{seat} returns to life",
    e.HeartUsed: "the Heart is used to {purpose}",
    e.Used: "{seat} uses {power}",
    e.SpellRolled: "the Source dice total {total}",
    e.Burned: "Source Burn {level}: {entry}",
    e.Tested: "{seat} tests {what} {level}, and rolls sixes: {sixes}",
    e.MonsterTested: "{figure} tests {what} {level}, and rolls sixes: {sixes}",
    e.TrackChanged: "{seat}: {amount:+} {track}",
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
    e.ReputationChanged: "{seat}: {amount:+} Reputation",
    e.LevelGained: "{seat} reaches Level {level}",
    e.StoryHookRolled: "the Dark Master reads a Story Hook: {hook}",
}
_CARDS: Final = ("quest", "card", "injury", "power", "thing", "location", "what")
_TERMS: Final = ("condition", "reason", "track", "activity")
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


def tell(view: View, event: Any) -> str:
    match event:
        case e.AccursedCreated(seat, sheet):
            return f"seat {seat} plays the {card_name(view, sheet)}"
        case e.Moved(figure, square, how):
            verb = {"move": "goes", "tumble": "Tumbles", "push": "is pushed"}.get(how, "is put")
            return f"{figure_name(view, figure)} {verb} to {square_name(square)}"
        case e.ToHitRolled(attacker, _, "miss"):
            alone = not isinstance(event.cause, e.Attacked)
            return f"{figure_name(view, attacker)} misses" if alone else "a miss"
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

"""What each roll and draw is for, to those who use real dice and cards."""

from typing import Final

from tabletop_engine.core import Chose, Event, Fired, PhasePlayed, Rolled

from ... import events as e
from ...aliases import View
from ...cards import Item, Skill, Trait
from ...cards.words import named
from ...state import Accursed
from ..names import card_called, card_name, figure_name, seat_name

_MOMENTS: Final = ("do", "on_wound", "on_kill", "on_death", "each_round")
_DRAWS: Final = {
    "heirlooms": "an Heirloom for the new Accursed", "quest rooms": "the Quest Room of the Quest",
    "first_half": "the Dungeon card to Explore, from the First Half",
    "second_half": "the Dungeon card to Explore, from the Second Half",
    "dungeon": "the Dungeon card to Explore", "events": "the Event that is activated",
    "encounters": "the Encounter that spawns", "bosses": "the Boss that spawns",
    "chests": "the token of the Chest that is Searched", "environments": "the room's Environment",
    "loot": "the Loot card that is won", "rare_loot": "the Rare Loot card that is won",
    "journey": "today's Journey card",
}  # fmt: skip
_IN_A_PHASE: Final = {
    "darkness": "the Darkness Roll", "journey_dread": "the Dread Roll",
    "settlement_dread": "the Dread Roll", "locations": "finding the Special Location",
    "location_events": "the Location's Event", "quest_choice": "the choice of Quest",
    "quest_end": "the recovery after the Quest", "journey_day_end": "the Settlement that you reach",
}  # fmt: skip


def draw(view: View) -> str:
    if view.lot in _DRAWS:
        return f"Draw {_DRAWS[view.lot]}."
    if view.lot.endswith(" miracles"):
        return f"Draw a starting Miracle from the {view.lot.title()}."
    if view.state.place == "quest" and not view.state.dungeon.outcome:
        return "Draw lots, for a choice that a Monster, a card or a rule makes at random."
    return f"Draw lots for {_purpose(view)}."


def roll(view: View) -> str:
    return f"Roll a {view.lot} for {_purpose(view)}."


def _purpose(view: View) -> str:
    """The latest event that leads to a roll tells it. Without a log, the phase does."""
    events, phase = view.events, view.state.phase
    for place in reversed(range(len(events))):
        if isinstance(events[place], PhasePlayed):
            break
        if not _is_spent(view, events[place]) and (purpose := _follows(view, events[place])):
            return purpose
    return _IN_A_PHASE.get(phase, f"the {named(phase)} stage")


def _is_spent(view: View, event: Event) -> bool:
    """Whether it can lead to no more rolls: it has had its result, or has only a bonus."""
    inside = {type(each) for each in event.children}
    if isinstance(event, Fired):
        card = card_called(view, event.card)
        has_lines = any(getattr(card, moment, ()) for moment in _MOMENTS)
        if isinstance(card, (Item, Skill, Trait)) and not has_lines:
            return True
        if isinstance(event.cause, e.Attacked):  # after the Damage it is the rule for a Wound
            return not _has_wounded(event.cause)
        if event.card in view.content.encounters or event.card in view.content.bosses:
            return e.Spawned in inside
        return isinstance(event.cause, (e.Damaged, e.Wounded, e.Spawned))
    if isinstance(event, e.Died):
        return e.Injured in inside
    attack = event if isinstance(event, e.Attacked) else event.cause
    return isinstance(attack, e.Attacked) and any(
        isinstance(each, e.Damaged) or (isinstance(each, e.ToHitRolled) and each.result == "miss")
        for each in attack.children
    )


def _has_wounded(attack: e.Attacked) -> bool:
    return any(isinstance(each, e.Wounded) for each in attack.descendants())


def _follows(view: View, event: Event) -> str:
    match event:
        case e.ToHitRolled(attacker) if not isinstance(event.cause, e.Attacked):
            return f"the next To Hit of the volley of {figure_name(view, attacker)} and its kind"
        case e.ToHitRolled(attacker, _, result) if result != "miss":
            return f"the Damage of {figure_name(view, attacker)}"
        case Chose(seat, "defend"):
            return f"the Damage of the hit on {seat_name(view, seat)}"
        case e.Attacked(attacker, target, kind):
            monster = not isinstance(view.state.figure(attacker), Accursed)
            pooled = monster and kind == "ranged" and not view.options.dark_master
            what = "the attack" if pooled else "To Hit"
            return f"{what}: {figure_name(view, attacker)} on {figure_name(view, target)}"
        case e.Used(_, power) if power in view.content.spells:
            return f"the Source spent on {card_name(view, power)}"
        case Fired(card) if isinstance(event.cause, e.Attacked):
            return f"what {card_name(view, card)} does when it Wounds"
        case Fired(card) if card in view.content.encounters or card in view.content.bosses:
            return f"the number of Monsters in {card_name(view, card)}, or their Perks"
        case Fired(card):
            return card_name(view, card)
        case e.Died(seat):
            return f"the Injury of {seat_name(view, seat)}"
        case e.MarkerMoved() if not any(isinstance(each, Rolled) for each in event.children):
            return "the Encounter Space: Monsters, or an Event"
        case e.FightEnded():
            return "the rewards of the fight"
        case e.LocationEventRolled(entry=entry) | e.HazardStruck(entry):
            return entry
        case e.Performed(_, activity):
            return named(activity)
        case Chose(label=str(label)) if label.startswith("open"):
            return "opening the Door"
        case e.TurnBegan(figure) if figure in view.content.monsters:
            return f"the fire, poison or volley of each {card_name(view, figure)}"
        case e.TurnBegan(figure):
            return f"the fire, poison or return to life of {figure_name(view, figure)}"
    return ""

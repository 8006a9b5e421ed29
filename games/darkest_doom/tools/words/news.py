"""Events as news. A seat that is asked gets each turn that it sat through in one sentence.

Guardians go by their colours, never as "you", since a replay is told from changing seats.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, Final

from tabletop_engine.core import (
    HIDDEN,
    Chose,
    Disclosed,
    Drawn,
    Event,
    GameEnded,
    PhasePlayed,
    Rolled,
    a_or_an,
    counted,
    listed,
)

from ... import events as e
from ...aliases import View
from ...cards import FATE_DIE, STOCK, named
from .names import TRACKS, card_name, does, doom_icon, faces_of, own, title_of, zone_name

_OF_THE_WORLD: Final = (e.FilamentsChanged, e.Evolved, e.Absorbed, e.Eliminated, GameEnded)
"""These are told even where the rest of a turn is summed up."""
_SMALL: Final = (
    e.Discarded, e.QuestMarked, e.CreatureStepped, e.Struck, e.TrackChanged, e.AmbushDecided,
    e.EquipmentUsed, e.Displaced, e.Harmed, e.PoolEntered, e.CardPlayed, e.DoomMoved,
)  # fmt: skip
"""A seat that is asked hears of these only if they are its own."""
_TURNS: Final = ("dawn_turn", "nightfall_turn")


def tell(view: View, event: Event) -> str:
    if not (view.decision and view.decision.seat == view.seat):
        return _in_full(view, event)
    line, is_own = _in_full(view, event), _concerns(event, own(view).name)
    if not line:
        return ""
    run = _sat_through(view, event)
    if not any(each is event for each in run):
        is_noise = isinstance(event, _SMALL) and not is_own and not _in_own_battle(view, event)
        return "" if is_noise else _briefly(view, event, line)
    is_last = event is next(each for each in reversed(run) if _in_full(view, each))
    kept = line if is_own or isinstance(event, _OF_THE_WORLD) else ""
    return "; ".join(filter(None, (kept, _summary(view, run) if is_last else "")))


def _concerns(event: Any, colour: str) -> bool:
    parts = ("figure", "attacker", "defender", "owner", "target")
    return any(getattr(event, part, None) == colour for part in parts)


def _causes(event: Event) -> Iterator[Event]:
    cause = event.cause
    while cause is not None:
        yield cause
        cause = cause.cause


def _in_own_battle(view: View, event: Event) -> bool:
    battles = (each for each in _causes(event) if isinstance(each, e.Battled))
    return any(_concerns(each, own(view).name) for each in battles)


def _turn_of(event: Event) -> Event | None:
    return next(
        (c for c in _causes(event) if isinstance(c, PhasePlayed) and c.name in _TURNS), None
    )


def _mover(turn: Event) -> str:
    return next((each.figure for each in turn.children if isinstance(each, e.TurnBegan)), "")


def _sat_through(view: View, event: Event) -> list[Event]:
    """If it is in another's turn that is over, that turn since this seat last chose."""
    turn = _turn_of(event)
    if turn is None or _mover(turn) in ("", own(view).name):
        return []
    line = [turn, *_causes(turn)]
    if all(outer.children[-1] is inner for inner, outer in pairwise(line)):
        return []
    run: list[Event] = []
    for each in turn.descendants():
        run.append(each)
        if isinstance(each, Chose) and each.seat == view.seat:
            run.clear()
    return run


def _summary(view: View, run: list[Event]) -> str:
    """Such as "purple does a Quest, gains a Stone, Fame +3, now in Green Lake"."""
    turn = _turn_of(run[0])
    mover = _mover(turn) if turn else ""
    deeds, played, fame, zone = [], [], 0, ""
    allies: dict[str, None] = {}
    for each in run:
        is_its = getattr(each, "figure", "") == mover
        match each:
            case e.TrackChanged(_, "fame", amount) if is_its:
                fame += amount
            case e.Entered(_, to) | e.Displaced(_, to) if is_its:
                zone = to
            case e.CardPlayed(_, card) if is_its:
                played.append(card_name(view, card))
            case e.QuestCompleted():
                deeds.append("does a Quest")
            case e.RelicGained(_, relic) if is_its:
                deeds.append(f"gains {a_or_an(relic.title())}")
            case e.SpectreSummoned():
                deeds.append("summons the Spectre")
            case e.Allied(_, citadel):
                allies[zone_name(view, citadel)] = None
            case e.CreatureKilled(figure):
                deeds.append(f"kills {title_of(figure)}")
            case e.Died(figure):
                deeds.append("dies" if is_its else f"kills {title_of(figure)}")
                zone = "" if is_its else zone
            case e.AmbushDecided(_, "mosh"):
                deeds.append("fails at the Monolith")
            case e.Battled(_, "priestess"):
                deeds.append("battles the Priestess")
    if played:
        deeds.insert(0, f"plays {played[0] if len(played) == 1 else counted(len(played), 'card')}")
    deeds += [f"allies with {listed(allies)}"] if allies else []
    deeds += [f"{'gains' if fame > 0 else 'loses'} {abs(fame)} Fame"] * bool(fame)
    deeds += [f"ends in {zone_name(view, zone)}"] if zone else []
    return f"{mover} {', '.join(deeds)}" if deeds else ""


def _briefly(view: View, event: Event, line: str) -> str:
    """The map, the dice and the tracks are on the screen."""
    match event:
        case e.PoolsGenerated(zones):
            return f"the map now has {counted(len(zones), 'Dark Pool')}"
        case e.TurnBegan() | e.OrderSet():
            return ""
        case e.Entered(figure) if figure != own(view).name and not event.children:
            return ""
        case e.Pursued(_, target) if target != own(view).name:
            return ""
        case Drawn(_, card):
            me = own(view)
            return f"{me.name} draws {card_name(view, card)}" if card in me.hand else ""
    return line


def _in_full(view: View, event: Event) -> str:
    if figure := getattr(event, "figure", ""):
        deed = _deed(view, event)
        return deed and f"{title_of(figure)} {deed}"
    match event:
        case e.OrderSet(colours):
            return f"the Play Order is {listed(colours)}"
        case e.Battled(attacker, defender):
            return f"{title_of(attacker)} attacks {title_of(defender)}"
        case e.FilamentsChanged(building, amount):
            return f"{zone_name(view, building)} {counted(f'{amount:+}', 'Filament')}"
        case e.PoolsGenerated(zones):
            return f"Dark Pools appear in {listed(zone_name(view, z) for z in zones) or 'no Zone'}"
        case e.EventResolved(card):
            name, do = view.content.events[card].name, view.content.events[card].do
            return f"the Event is {name}" + f": {does(do)}" * bool(do)
        case Drawn(deck, card) if deck == STOCK and card != HIDDEN:
            return f"{card_name(view, card)} is drawn"
        case Rolled(FATE_DIE.name, faces) if isinstance(event.cause, e.QuestCompleted):
            return f"the Fate Die shows {faces[0]}"
        case GameEnded(ending):
            return view.rules.endings.get(ending, "")
        case e.Eclipsed():
            return "a Dawn Eclipse turns Dark Pools beside buildings into Filaments"
        case Disclosed():
            return event.text
    return "" if isinstance(event, (Chose, Drawn, Rolled)) else event.text


def _pool_penalty(view: View) -> str:
    """If all the tokens have one back. No event tells of a card gained from a face-up deck."""
    back, *others = {each.back for each in view.content.pool_tokens.values()}
    return f", and must {does(back)}" if back and not others else ""


def _deed(view: View, event: Event) -> str:
    """What its figure does, beginning with the verb."""
    match event:
        case e.TurnBegan():
            return "begins a turn"
        case e.Acted(_, "blood_step"):
            return "takes a Blood Step for 1 AP"
        case e.Acted(_, "set_trap"):
            return "sets a Trap"
        case e.Acted(_, action) if action.startswith(("remove ", "take_back ")):
            verb, _, name = action.partition(" ")
            taken = f"takes back the Trap in {card_name(view, name)}"
            return f"gives up {card_name(view, name)}" if verb == "remove" else taken
        case e.TrackChanged(_, "ap") if isinstance(event.cause, e.Acted):
            return ""
        case e.TrackChanged(_, track, amount):
            what = (
                f"{abs(amount)} {TRACKS[track]}"
                if track in TRACKS
                else counted(abs(amount), "Coin")
            )
            return f"{'gains' if amount > 0 else 'loses'} {what}"
        case e.Discarded(_, card):
            return f"discards {card_name(view, card)}"
        case e.CardPlayed(_, card):
            return f"plays {card_name(view, card)}"
        case e.EquipmentUsed(_, card):
            return f"uses {card_name(view, card)}"
        case e.Entered(_, zone):
            return f"enters {zone_name(view, zone)}"
        case e.Displaced(_, zone):
            return f"is moved to {zone_name(view, zone)}"
        case e.CreatureStepped(_, zone):
            return f"moves to {zone_name(view, zone)}"
        case e.DoomMoved(_, _, icon):
            return f"moves the Doom marker to {doom_icon(icon)}"
        case e.PoolEntered():
            return "faces the Dark Pool"
        case e.AmbushDecided(_, purpose, pattern, _, missing):
            penalty = _pool_penalty(view) if missing and purpose == "pool" else ""
            return f"{'fails' if missing else 'makes'} the check for {faces_of(pattern)}{penalty}"
        case e.Struck(_, hits, parries):
            parried = f" and {counted(parries, 'parry', 'parries')}" * bool(parries)
            return f"scores {counted(hits, 'hit')}{parried}"
        case e.Harmed(_, harm):
            return f"suffers {harm} Harm"
        case e.Died():
            return "is killed, and reborn at home"
        case e.CreatureGenerated(_, zone):
            return f"appears in {zone_name(view, zone)} as a Beater"
        case e.Evolved(_, level):
            return f"is now a {level.title()}"
        case e.Pursued(_, target):
            aim = zone_name(view, target) if target in view.content.zones else target
            return f"goes for {aim}"
        case e.BuildingAttacked(_, building):
            return f"attacks {zone_name(view, building)}"
        case e.CreatureKilled():
            return "is killed"
        case e.Absorbed():
            return "becomes the Leader of the Hunt"
        case e.Eliminated():
            return "is out of the game"
        case e.QuestMarked(_, stat, relic):
            return f"marks a Quest for {named(stat)} and {a_or_an(relic.title())}"
        case e.QuestDeclared(_, zone):
            return f"declares a Quest in {zone_name(view, zone)}"
        case e.QuestCompleted(_, quest):
            return f"completes {view.content.quests[quest].name}, a Quest"
        case e.RelicGained(_, relic):
            return f"gains {a_or_an(named(relic))}"
        case e.SpectreSummoned(_, lanterns):
            return f"summons the Lake Spectre with {counted(lanterns, 'Lantern')}"
        case e.Allied(_, citadel):
            return f"allies with {zone_name(view, citadel)}"
        case e.TrapSprung(_, owner, zone):
            return f"springs {owner}'s Trap in {zone_name(view, zone)}"
        case e.AchievementClaimed(_, card):
            return f"claims {card_name(view, card)}"
    return ""

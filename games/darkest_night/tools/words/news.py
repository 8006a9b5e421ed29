"""Events as news."""

from tabletop_engine.core import Chose, Drawn, Event, GameEnded, Rolled, listed

from ... import events
from ...aliases import View
from ...cards import MONASTERY
from .names import faces, name, tally, the


def _hero(view: View, event: Event, seat: int) -> str:
    """Who sat there at the time, and may since have died."""
    hero = view.state.heroes[seat]
    sheet = hero.sheet
    for earlier in view.events if hero.replacement else ():
        if earlier is event:
            break
        if isinstance(earlier, events.HeroAppeared) and earlier.seat == seat:
            sheet = earlier.sheet
    return name(view, sheet) if sheet else f"seat {seat}"


def tell(view: View, event: Event) -> str:
    seat = getattr(event, "seat", None)
    if seat is None or isinstance(event, (events.HeroAppeared, events.Died)):
        return _of_the_table(view, event)
    deed = _of_a_hero(view, event) if seat < view.options.hero_seats else ""
    return event.text if deed is None else deed and f"{_hero(view, event, seat)} {deed}"


def _of_a_hero(view: View, event: Event) -> str | None:
    """`None` for an event that this game does not know, such as a variant's."""
    match event:
        case events.Entered(_, _, location):
            return f"enters {the(view, location)}"
        case events.Hid():
            return "hides"
        case events.Prayed():
            return "prays"
        case events.Searched(_, location):
            return f"searches {the(view, location)}"
        case events.Found(_, result):
            return f"finds: {name(view, result)}"
        case events.RelicRetrieved():
            return "retrieves a holy relic"
        case events.Attacked(_, targets):
            return f"attacks {listed(the(view, each) for each in targets)}"
        case events.Encountered(_, monster, attacker):
            return f"{'attacks' if attacker else 'faces'} the {view.content.monsters[monster].name}"
        case events.TacticUsed(_, tactic):
            return f"uses {name(view, tactic)}"
        case events.RollSettled(_, _, _, values):
            return f"rolls {faces(values)}"
        case events.CombatDecided(_, mode, successes):
            won, lost = ("wins", "loses") if mode == "fight" else ("eludes it", "fails to elude")
            return won if successes else "concedes" if mode == "concede" else lost
        case events.Gained(_, track, amount, most, before):
            gain = amount if most is None else min(amount, most - before)
            return f"gains {gain} {track.title()}, to {before + gain}" * (gain > 0)
        case events.Lost(_, track, amount, spent, before):
            verb, loss = "spends" if spent else "loses", min(amount, before)
            return f"{verb} {loss} {track.title()}, to {before - loss}" * (loss > 0)
        case events.Wounded():
            return "is wounded"
        case events.TurnLost():
            return "will lose a turn"
        case events.EventResolved(_, card):
            return f"has the event {view.content.events[card].name}"
        case events.PowerLearned(_, power):
            return f"learns {name(view, power)}"
        case events.Refreshed(_, powers):
            return f"refreshes {listed(tally(view, powers))}"
        case Chose(_, _, label):
            return _of_a_choice(view, *label.split())
        case events.TurnBegan() | events.Acted() | events.Travelled():
            return ""
    return None


def _of_a_choice(view: View, verb: str, card: str = "", *_: str) -> str:
    """Most show in what follows from them."""
    if verb == "use":
        return f"uses {name(view, card)}"
    return {"bury": "buries the top card", "refuse": "refuses"}.get(verb, "")


def _darkness(before: int, due: int, most: int) -> str:
    now = max(0, min(most, due))
    change = f"{'rises' if now > before else 'falls'} to {now}" * (now != before)
    excess = f"overflows by {due - most}" * (due > most)
    return f"Darkness {listed([change, excess])}" if change or excess else ""


def _of_the_table(view: View, event: Event) -> str:
    match event:
        case events.HeroAppeared(seat, sheet):
            return f"{the(view, sheet)} takes seat {seat}"
        case events.Died(_, sheet):
            return f"{the(view, sheet)} dies"
        case events.Exhausted(power):
            return f"{name(view, power)} is exhausted"
        case events.Activated(power, target):
            return f"{name(view, power)} is active on {the(view, target)}"
        case events.Deactivated(power):
            return f"{name(view, power)} ends"
        case events.ItemMoved(item, giver, receiver):
            ends = [
                "the store" if end == MONASTERY else the(view, end) for end in (giver, receiver)
            ]
            return "{} goes from {} to {}".format(the(view, item), *ends)
        case events.DarknessChanged(by, before):
            return _darkness(before, before + by, view.content.numbers.most_darkness)
        case events.NecromancerMoved(to, roll, detected):
            seen = listed(f"the {_hero(view, event, seat)}" for seat in detected)
            steps = [f"rolls {roll}" * bool(roll), seen and f"detects {seen}"]
            return f"the Necromancer {listed([*steps, f'is now in {the(view, to)}'])}"
        case events.BlightCreated(location, blight):
            return f"new blight in {the(view, location)}: {name(view, blight)}"
        case events.BlightDestroyed(location, blight):
            return f"{the(view, location)} is rid of {the(view, blight)}"
        case events.BlightMoved(location, blight, to):
            return (
                f"blight moved from {the(view, location)} to {the(view, to)}: {name(view, blight)}"
            )
        case Drawn("artifacts", card):
            return f"artifact drawn: {name(view, card)}"
        case Drawn("map") if view.options.necromancer_player:
            return event.text  # it may go to his hand
        case Drawn() | Rolled():
            return ""
        case GameEnded(ending):
            return view.rules.endings.get(ending, event.text)
    return event.text

"""Events as news. They may be old, so it reads nothing from the table but the heroes' names."""

from typing import Final

from tabletop_engine.core import (
    HIDDEN,
    Chose,
    Drawn,
    Event,
    GameEnded,
    Rolled,
    a_or_an,
    counted,
)

from ... import events as e
from ...aliases import View
from ...cards import REWARD_TYPES
from ...cards.wording import term
from .names import name, successes, who

_DOINGS: Final[dict[type, str]] = {
    e.Camped: "makes Camp",
    e.Moved: "moves to {to}",
    e.Relocated: "is put on {to}",
    e.Unhid: "is no longer Hidden",
    e.PlotCleared: "clears the Plot {plot}",
    e.Angered: "angers {stranger}",
    e.EncounterDefeated: "defeats {encounter}",
    e.LootDrawn: "draws the Loot {token}",
    e.AssetGained: "puts {card} into play",
    e.Discarded: "discards {card}",
    e.Bought: "buys {card}",
    e.Sold: "sells {card}",
    e.SkillLearned: "learns {skill}",
    e.FinaleCompleted: "completes the Finale {finale}",
    e.Engaged: "engages {foe}",
    e.Evaded: "evades {foe}",
    e.Escaped: "escapes to {to}",
    e.HeroDefeated: "is defeated, and carried to Sprawl City",
    e.Eliminated: "is eliminated",
    e.Recovered: "recovers",
    e.AncientDefeated: "defeats the {ancient}",
    e.Overcame: "finds the Weakness of {encounter}",
}
"""What a hero does. Each field is a card."""
_HAPPENINGS: Final[dict[type, str]] = {
    e.AncientDrawn: "the heroes face the {ancient}",
    e.EncounterPlaced: "{encounter} appears at {location}",
    e.EventResolved: "an Event: {card}",
    e.PlotPlaced: "the Plot {plot} appears at {location}",
    e.AncientArrived: "the {ancient} appears at {location}",
    e.Stalemated: "the battle with {foe} ends in a stalemate",
    e.NightCardDrawn: "Night falls: {card}",
    e.GloomFell: "{location} falls into gloom",
    e.GloomLifted: "the gloom lifts from {location}",
    e.WeatherChanged: "the Weather is now {card}",
}
_NOISE: Final = (e.TurnBegan, e.Assaulted, e.Acted, Chose, Drawn, Rolled)


class _Names(dict[str, str]):
    def __init__(self, view: View, event: Event) -> None:
        self._view, self._event = view, event

    def __missing__(self, field: str) -> str:
        return name(self._view, getattr(self._event, field))


def tell(view: View, event: Event) -> str:
    if happening := _HAPPENINGS.get(type(event)):
        return happening.format_map(_Names(view, event))
    if doing := _DOINGS.get(type(event), "").format_map(_Names(view, event)) or _doing(view, event):
        return f"{who(view, event.seat)} {doing}"  # type: ignore[attr-defined]
    match event:
        case e.HeroCreated(seat, race, hero_class, saga):
            hero = f"{name(view, race)} {name(view, hero_class)}"
            return f"seat {seat} is the {hero}, on the saga {name(view, saga)}"
        case e.ObstaclesChanged(place, amount):
            change = "gains" if amount > 0 else "loses"
            return f"{name(view, place)} {change} {counted(abs(amount), 'obstacle')}"
        case e.FoeTested(foe, _, _, scored):
            return f"{name(view, foe)} rolls {successes(scored)}"
        case e.Healed():  # with nothing to heal
            return ""
        case e.Skirmished(foe, hits):
            return f"{name(view, foe)} loses {hits} HP" if hits else ""
        case Drawn(deck, card) if deck in REWARD_TYPES:
            drawn = f"{a_or_an(term(deck))} is drawn"
            return drawn if card == HIDDEN else f"{drawn}: {name(view, card)}"
        case GameEnded(ending):
            return f"the game ends: {term(ending)}"
    return "" if isinstance(event, _NOISE) else event.text


def _doing(view: View, event: Event) -> str:
    match event:
        case e.Acted(_, "hide"):
            return "hides"
        case e.HpLost(_, amount):
            return f"loses {amount} HP"
        case e.Healed(_, amount, room):
            return f"heals {min(amount, room)} HP" if amount and room else ""
        case e.GoldChanged(_, amount):
            return f"{'gains' if amount > 0 else 'parts with'} {abs(amount)} gold"
        case e.Tested(_, tested, "battle", _, _, scored):
            return f"rolls {successes(scored)}"
        case e.Tested(_, tested, _, against, _, scored):
            return f"rolls {successes(scored)} with {term(tested)} against {name(view, against)}"
        case e.FateCalled(_, paid_with):
            return f"calls on Fate with a {paid_with}"
        case e.ChapterCompleted(_, chapter, by_pressure):
            return f"completes chapter {chapter}{', pulled along by a rival' * by_pressure}"
        case e.Exchanged(_, partner):
            return f"makes an exchange with {who(view, partner)}"
        case e.TeamJoined(_, leader):
            return f"joins the Team of {who(view, leader)}"
        case Chose(_, kind, label):
            return _choice(view, kind, *label.split()[:2])
    return ""


def _choice(view: View, kind: str, verb: str, card: str = "") -> str:
    """Those that change the table and have no event of their own."""
    if verb == "use":
        return f"uses {name(view, card)}"
    if verb == "keep" and kind in ("rumour_step", "starting_rumour"):
        return f"keeps {name(view, card)} as a rumour"
    if verb == "refuse":
        return f"refuses the {'Team' if kind == 'team' else 'exchange'}"
    return ""

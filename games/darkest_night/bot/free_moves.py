"""What the bot does for free, before it answers a question: trades, items and quick powers."""

from tabletop_engine.core import Action, Decision, successes

from ..actions import Store, Take, Use
from ..aliases import View
from ..cards import KEY, MONASTERY, RELIC
from ..queries.table import keys_needed
from ..state import Combat, Hero, Roll, Turn

_ALWAYS = (
    "treasure_chest",
    "false_life",
    "contacts",
    "death_mask",
    "prophecy_of_safety",
    "prophecy_of_sanctuary",
)
_TOO_EARLY = ("secrecy_gain", "limited_grace_gain", "nothing_to_lose", "between_turns")
"""Moments just after which an ability does more."""


def free_move(view: View, hero: Hero, decision: Decision) -> Action | None:
    for option in decision.options:
        match option:
            case Store(item) if item == RELIC:
                return option
            case Take(item, giver) if item == KEY and _wants_key(view, hero, giver, decision):
                return option
            case Store(item) if item == KEY and _leaves_keys(hero):
                return option
            case Use(card, detail) if _worth_using(view, hero, card, detail, decision):
                return option
    return None


def _wants_key(view: View, hero: Hero, giver: str, decision: Decision) -> bool:
    """Keys go to the larger holding, or to whoever can make up a full set."""
    mine, needed = hero.items.count(KEY), keys_needed(view)
    if mine >= needed or RELIC in hero.items or decision.kind not in ("action", "window"):
        return False
    if not giver:
        return hero.grace > 2 and decision.kind == "action"
    others = [
        each.items.count(KEY) for each in view.state.heroes_at(hero.location) if each is not hero
    ]
    theirs = view.state.named(giver).items.count(KEY)
    can_retrieve = decision.kind == "action" and mine + sum(others) >= needed
    return can_retrieve or (theirs < needed and (mine >= theirs or mine + theirs >= needed))


def _leaves_keys(hero: Hero) -> bool:
    """One who stays to pray leaves them for whoever sets out first."""
    return hero.location == MONASTERY and hero.grace <= 2


def _worth_using(view: View, hero: Hero, card: str, detail: str, decision: Decision) -> bool:
    state = view.state
    if decision.about in _TOO_EARLY:
        return card == "treasure_chest"
    if decision.kind in ("before_roll", "after_roll") and state.current(Roll).purpose == "power":
        return card in _ALWAYS
    if decision.about == "any_turn_start" and card.startswith("prophecy"):
        player = state.heroes[state.current(Turn).seat]
        return player.location != MONASTERY and (card != "prophecy_of_safety" or player.grace < 3)
    if decision.kind == "before_roll":
        if card == "inspire":
            return not state.current(Roll).predicted
        return card != "prediction" or max(hero.saved_dice, default=0) >= state.current(Roll).target
    if decision.kind == "after_roll" and card not in _ALWAYS:
        roll = state.current(Roll)
        failed = (
            max(roll.values) < 4 if not roll.target else not successes(roll.values, roll.target)
        )
        hopeless = roll.target > 6 + roll.highest_die and card != "vanishing_dust"
        cheap = card in ("preparation", "vanishing_dust", "bottled_magic")
        return failed and cheap and not hopeless and not roll.rescued
    if card in ("visions", "starry_veil"):
        return any(view.content.events[event].fate >= 3 for event in state.drawn_events[:1])
    at_a_blight = str(decision.about).partition(" ")[0] == "blight"
    if card == "vanishing_cowl":
        return at_a_blight or detail == "dark_fog"
    if card == "dark_veil":
        return at_a_blight or state.find(Combat) is not None
    if card == "ghost_mail":
        return detail == "grace" and hero.secrecy > 2
    return card in _ALWAYS or card in ("blinding_black", "arcane_energy") or detail == "events"

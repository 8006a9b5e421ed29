"""Each question, with its names and amounts."""

from typing import Final

from tabletop_engine.core import CHANCE, counted, listed

from ... import actions as a
from ...aliases import View
from ...cards.words import named, provided
from ...queries.sheets import values, weight
from ...state import Accursed
from ..display import held
from ..names import card_name, figure_name, seat_name
from . import lots

_COMING: Final = {
    "attack": "an attack{on}", "hit": "the next hit{on}", "volley": "a volley of Ranged Attacks",
    "darkness_roll": "a new Darkness Roll", "card": "a card's effect{on}", "turn": "the next turn",
    "conditions": "fire or poison{on}", "action": "the next action", "power": "a Power's use",
    "explore": "Exploration", "marker": "the Marker's move", "events": "the Events stage",
    "turn_end": "the turn's end", "rewards": "the rewards", "preparation": "trading",
}  # fmt: skip
_ABOUT_A_CARD: Final = {
    "target": "choose the target of {what}.",
    "aim": "choose where to aim {what}.",
    "choice": "{what} gives you a choice.",
    "free_hand": "put an item away, to hold {what}.",
    "entrance": "choose how the new tile, {what}, joins the map.",
    "loot": "choose who receives {what}.",
    "need_or_greed": "declare Need, Greed or Pass for {what}.",
    "copy": "copy {what} onto a blank card?",
    "ability_point": "assign an Ability point. You have {number} left.",
    "ability_stamina": "spend 1 Stamina for another die in the {what} {number} Test?",
    "dm_move": "move {figure}, or pass.",
    "dm_attack": "choose the attack of {figure}, or pass.",
    "dm_victim": "choose the Accursed for {what}.",
    "dm_ability": "choose an Ability for the {what} {number} Test of {figure}, or pass.",
    "dm_secret": "roll the {what} {number} Test of {figure} in secret?",
    "dm_need": "penalise {figure} for {number} days without {what}, or pass.",
}


def prompt(view: View) -> str:
    decision = view.decision
    assert decision is not None
    if decision.seat == CHANCE:
        return lots.roll(view) if decision.kind == "roll" else lots.draw(view)
    usual = decision.prompt[0].lower() + decision.prompt[1:]
    return f"{seat_name(view, decision.seat)}: {_question(view, decision.kind) or usual}"


def _question(view: View, kind: str) -> str:
    about, state = view.about, view.state
    match about:
        case a.Blow(attacker, _, critical, least, most):
            have = values(view, state.party[view.seat])
            armour = min(have["armour"], have["endurance"]) if critical else have["armour"]
            damage = f"{least}-{most}" if least < most else most
            hits = "lands a Critical Hit" if critical else "hits you"
            return (
                f"{figure_name(view, attacker)} {hits} for {damage} Damage, less {armour} Armour."
            )
        case a.Deal():
            return _deal(view, about)
        case a.Places(what) if kind == "dm_square":
            return f"choose a square for the {card_name(view, what)}."
        case a.Concerning(what, figure, number):
            return _concerning(view, kind, what, figure, number)
    if kind == "discard":
        return _burden(view, state.party[view.seat])
    if kind == "amount":
        return f"{named(about.of)} so far: {about.amount}, of at most {about.most}. Add, or pass."
    if kind in ("movement", "attack") and (turn := state.dungeon.turn):
        if turn.stage == "before":
            squares = values(view, state.party[turn.seat])["movement"]
            return f"move up to {counted(squares, 'square')} and then act, or act now."
        if turn.stage == "between":
            return "attack, Search or move again, or pass."
        if turn.stage == "attacking":
            return "attack again, or pass."
        if not turn.movement:
            return "your move has ended. Act, or pass."
        return f"go on with the {counted(turn.movement, 'square')} left of your move, or act."
    return ""


def _burden(view: View, me: Accursed) -> str:
    """Nothing if it is a card that takes an item."""
    have, load = values(view, me), weight(view, me.equipped + me.inventory)
    if len(me.belt) > have["belt"]:
        return f"your Belt holds only {have['belt']}. Choose what to discard."
    if load > have["weight_limit"]:
        return f"your items weigh {load}, and you can carry {have['weight_limit']}. Discard one."
    return ""


def _concerning(view: View, kind: str, what: str, figure: str, number: int) -> str:
    who, card = figure and figure_name(view, figure), card_name(view, what)
    match kind:
        case "heart":
            coming = _COMING.get(what, f"the {named(what)}").format(on=provided(who, f" on {who}"))
            return f"use the Heart before {coming}?"
        case "source":
            needed = view.content.spells[what].cost
            needed -= values(view, view.state.party[view.seat])["casting"]
            return f"{card} needs a total of {needed}. How many Source dice?"
        case "reroll":
            return f"your To Hit die shows {number}, a {what}. Re-roll it?"
        case "cleave":
            return f"Cleave on into {who}?"
        case "dm_test" if what == "attribute":
            return f"choose the Attribute that {who} must test."
        case "dm_test":
            return f"choose what happens to {who} if the Test is {what}."
    return _ABOUT_A_CARD.get(kind, "").format(what=card, figure=who, number=number)


def _deal(view: View, deal: a.Deal) -> str:
    def side(seat: int, things: tuple[str, ...], sign: int) -> str:
        money = {"Soul": sign * deal.souls, "Crown": sign * deal.crowns}
        parts = [held(view, things), *(counted(n, what) for what, n in money.items() if n > 0)]
        return f"{seat_name(view, seat)} gives {listed(parts) or 'nothing'}"

    ask = "Add to it?" if view.seat == deal.seat else "Accept?"
    return f"{side(deal.seat, deal.gives, 1)}; {side(deal.partner, deal.takes, -1)}. {ask}"

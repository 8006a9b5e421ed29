"""Each question with its names and amounts, and what each roll and draw is for."""

from typing import Final

from tabletop_engine.core import CHANCE, counted, sentence

from ...aliases import View
from ...cards import LOOT, NIGHT, REWARD_TYPES, TERRAINS
from ...cards.wording import TIMINGS, term
from ...queries.table import successes_of
from ...state import Engagement, Offer, Roll
from .names import bundle, foe, name, names, own, successes, who

_MOMENTS: Final = {
    **TIMINGS,
    "trap": "before any Trap",
    "enemy": "before you engage an Enemy",
    "provoke": "before the Stranger is angered",
    "skirmish": "after the Skirmish",
    "stalemate": "before the battle ends in a stalemate",
    "clear": "before you draw Loot",
    "loot_step": "before you take the gold",
    "rumour_step": "before you keep the card",
    "trophy": "before the Trophy",
    "hp_lost": "now that you have lost HP",
    "victory": "now that you have your reward",
}
_CARDS_TO_CHOOSE: Final = {
    "veil": "which asset do you veil until Dawn?",
    "unveil": "which card do you unveil?",
    "defeat": "which encounter do you defeat?",
    "plot": "which Ancient places a Plot?",
}
_LOTS: Final = {
    "races": ("race", "a race"),
    "classes": ("hero_class", "a class"),
    "sagas": ("saga", "a saga"),
}
"""For a phase of set-up: the hero's field that it fills, and what is drawn."""


def prompt(view: View) -> str:
    assert view.decision is not None
    if view.decision.seat == CHANCE:
        return _roll(view) if view.decision.kind == "roll" else _draw(view)
    question = _question(view, view.decision.kind)
    hero = who(view, view.seat).removeprefix("the ")
    return question and sentence(hero, question)


def _roll(view: View) -> str:
    roll, fight = view.state.find(Roll), view.state.find(Engagement)
    if roll is None:
        return f"Roll a die for the attack of {name(view, fight.foe)}." if fight else ""
    test = f"the {term(roll.attribute)} Test of {who(view, roll.seat)}"
    return (
        f"{'Re-roll' if roll.dice else 'Roll'} a die for {test} against {name(view, roll.against)}."
    )


def _draw(view: View) -> str:
    lot, state = view.lot, view.state
    if lot == "locations":
        return "Deal the next location, row by row from the north-west, around Sprawl City."
    if lot == NIGHT:
        return "Draw a Night card, whose location falls into gloom."
    if lot == LOOT:
        return f"Draw a Loot token{f' for {who(view, state.decider)}' * bool(state.turn)}."
    if lot in TERRAINS:
        return f"Draw an encounter from the {term(lot)} deck."
    if lot in REWARD_TYPES:
        purpose = "for a starting rumour" if state.phase == "rumours" else "as a reward or for sale"
        return f"Draw a card from the {term(lot)} deck, {purpose}."
    if lot in state.decks:
        return f"Draw a Plot of the {name(view, lot.removesuffix('_plots'))}, to place on the map."
    if state.phase in _LOTS:
        field, what = _LOTS[state.phase]
        seat = next(hero.seat for hero in state.heroes if not getattr(hero, field))
        return f"Draw {what} for {who(view, seat)}."
    if state.phase == "ancients":
        return _draw_an_ancient(view)
    is_a_tie = state.phase == "first_hero"
    return "Several seats tie for the most Sneak. Draw one to be the First Hero." * is_a_tie


def _draw_an_ancient(view: View) -> str:
    options, place = view.options, len(view.state.ancients)
    if place < len(options.ancients):
        return f"Draw an Abilities card for the {name(view, options.ancients[place])}."
    two_draws = options.random_ancient_abilities and not options.first_game
    return f"Draw an Ancient for the heroes to face{', and then its Abilities card' * two_draws}."


def _going_on(view: View) -> str:
    """The Test or the battle in progress, as a sentence to put before a question."""
    roll, fight = view.state.find(Roll), view.state.find(Engagement)
    if roll and roll.dice:
        whose = "your" if roll.seat == view.seat else f"{who(view, roll.seat)}'s"
        scored = f"{successes_of(view, roll)} of {successes(roll.enough)}"
        rolled = f"{whose} {term(roll.attribute)} roll {' '.join(map(str, roll.dice))}"
        return f"{rolled} has {scored} against {name(view, roll.against)}. "
    if roll:
        return f"you need {successes(roll.enough)} against {name(view, roll.against)}. "
    if fight and fight.in_battle:
        return f"{name(view, fight.foe)} has {max(0, fight.health - fight.damage)} HP left. "
    return f"you engage {name(view, fight.foe)} ({foe(view, fight.foe)}). " if fight else ""


def _after(going_on: str, question: str) -> str:
    return going_on + question[0].upper() + question[1:] if going_on else question


def _question(view: View, kind: str) -> str:
    hero, about = own(view), view.about
    match kind:
        case "race" | "class":
            return f"choose a {kind}. An attribute is the dice that you roll for its Tests."
        case "starting_deck":
            return "you start with one rumour. From which deck?"
        case "starting_rumour":
            return "keep one as a rumour. Discover it at its location to put it into play."
        case "action" if hero.total_ap and not hero.long_rested:
            return f"you have {hero.total_ap} AP. An Action costs 1, and a Deed is free. What now?"
        case "action":
            return "you have no Action left today. Make a Deed, or Camp?"
        case "after_action":
            return "your Action is done. Make a Deed before your turn ends?"
        case "ap":
            return "which Action Point do you spend or lose?"
        case "window":
            moment = _MOMENTS.get(about) or "now"
            return _after(_going_on(view), f"use something {moment}?")
        case "order":
            return _after(_going_on(view), "what happens next?")
        case "enemy":
            return "which Enemy do you engage first?"
        case "approach":
            return f"you are Hidden from {name(view, about)} ({foe(view, about)}). What now?"
        case "attribute":
            return f"which attribute do you use against {name(view, about)}?"
        case "after_roll" | "team_fate":
            return _after(_going_on(view), "change it?")
        case "escape":
            return _after(_going_on(view), f"you have {hero.hp}. Escape, or fight on?")
        case "destination" if about in ("escape", "relocate"):
            return f"where do you {about} to?"
        case "destination":
            return f"where does {name(view, about)} go?"
        case "loot_step":
            return f"you have defeated {name(view, about)}. Take its gold, or Loot?"
        case "rumour_step":
            return f"which rumour do you take for {name(view, about)}?"
        case "trophy":
            return f"do you take the Trophy of {name(view, about)}?"
        case "new_asset":
            return f"you have earned {name(view, about)}. Put it into play?"
        case "share":
            return (
                f"who in the Team gets the {name(view, about)}{' card' * (about in REWARD_TYPES)}?"
            )
        case "share_gold":
            mate = who(view, int(about.of.split()[-1]))
            return f"{mate} gets {about.amount} of {about.most} gold so far. Give more?"
        case "x":
            return f"you pay {about.amount} gold for {name(view, about.of)} so far. Pay more?"
        case "discard":
            return (
                "you are defeated. What do you lose?" if hero.defeated else "what do you give up?"
            )
        case "limit":
            return f"you may hold only {_limit(view)}. What goes?"
        case "unique":
            return "two of your assets share a unique keyword. Which goes?"
        case "market":
            return f"you are at the Market with {hero.gold} gold. What now?"
        case "purchase":
            wares = names(view, view.state.revealed)
            return f"{wares} are for sale. If your {hero.gold} gold buys any, you must buy one."
        case "keyword":
            return f"chapter {hero.chapter} needs the keyword {term(about)}. Which card meets it?"
        case "skill":
            return "which skill do you learn?"
        case "offer" | "exchange" | "show_rumour":
            return _exchange(view, kind)
        case "team":
            leader = who(view, view.state.decider)
            return f"do you join the Team of {leader} against {name(view, about)}?"
        case "choice":
            return f"{name(view, about)} gives you a choice."
        case "card":
            return _CARDS_TO_CHOOSE.get(about, "")
        case "tie":
            return f"these heroes tie. Which one does {name(view, about)} affect?"
        case "stay_hidden":
            coming = f"{name(view, about)} takes effect" if about else "play goes on"
            return f"do you come out of hiding before {coming}?"
    return ""


def _limit(view: View) -> str:
    hero, numbers = own(view), view.content.numbers
    if len(hero.assets) > numbers.asset_limit:
        return counted(numbers.asset_limit, "asset")
    if len(hero.hand) > numbers.hand_limit:
        return counted(numbers.hand_limit, "rumour")
    return counted(numbers.loot_limit, "Loot token")


def _exchange(view: View, kind: str) -> str:
    offer = view.state.current(Offer)
    mine, theirs = sorted((offer.given, offer.taken), key=lambda side: side.seat != view.seat)
    terms = (
        f"you give {bundle(view, mine)}, and {who(view, theirs.seat)} gives {bundle(view, theirs)}"
    )
    questions = {"offer": "Add more?", "exchange": "Do you agree?"}
    return f"{terms}. {questions.get(kind, 'Which rumour do you add?')}"

"""Each question with its names and amounts, and what each roll and draw is for."""

from typing import Final

from tabletop_engine.core import CHANCE, Chose, counted, describe

from ...aliases import View
from ...cards import CRIMSONFATE, FATE_DIE, STOCK, SUPPLIES, named
from ...queries.dice import unmatched
from ...queries.guardians import hand_limit
from ...queries.hands import contamination_in_hand, quest_of, top_card
from ...state import Battle, Check, FateRoll, Turn, Wound
from .names import card_name, faces_of, figure_name, own, target_name, zone_name

_PURPOSES: Final = {
    "pool": "the Dark Pool",
    "trap": "the Trap",
    "mosh": "freeing Mosh",
    "purify": "stopping a Bot's Purify",
    "card": "a card",
    "magic_defence": "the magic defence",
}
_DRAWS: Final = {
    "achievements": "the next Order Achievement",
    "creature_attacks": "a Creature Attack card, for the foe's attacks and Harm supply",
    "events": "this Nightfall's Event",
    "map_events": "the Map Event, which places Pools and Creatures",
    "bag": "a Target token from the bag, for the next Creature that has none",
    "bot_cards": "the Bot card, which says what the Bot Guardian does",
    "wanted": "a Wanted card, which places the Bot Guardian",
    "pool_tokens": "the back of the Dark Pool token",
    "lots": "lots for the Guardian or the colour that was left to chance",
}


def prompt(view: View) -> str:
    assert view.decision is not None
    if view.decision.seat == CHANCE:
        return _roll(view) if view.lot in (CRIMSONFATE.name, FATE_DIE.name) else _draw(view)
    return _of_dice(view, view.decision.kind) or _of_the_table(view, view.decision.kind)


def _of_dice(view: View, kind: str) -> str:
    state, me, about = view.state, own(view), view.about
    check, fight = state.find(Check), state.find(Battle)
    foe = figure_name(view, fight.foe(me.name).figure) if fight else ""
    match kind:
        case "before_roll":
            return f"You battle {foe}. Play or use anything before the roll?"
        case "amplify":
            return f"You battle {foe}. Use Amplified Senses?"
        case "after_roll":
            return f"You battle {foe}. Sword, Priestess and {state.time.title()} hit. Use a card?"
        case "ambush" if check:
            missing = faces_of(unmatched(check.pattern, check.side.dice))
            return f"The check for {_PURPOSES[check.purpose]} lacks {missing}. Change a die?"
        case "magic_defence" if check:
            return f"A Spell deals you {check.harm} Harm, less 1 for each Shield. Change a die?"
        case "turn_die":
            return f"You may turn up to {counted(about, 'die', 'dice')}. Which?"
        case "reroll":
            return f"You may roll up to {counted(about, 'more die', 'more dice')} again. Which?"
        case "harm":
            return f"You are about to suffer {state.current(Wound).harm} Harm. Prevent any?"
        case "shrug_off":
            harm = state.current(Wound).harm
            return f"Your Leader suffers {harm} Harm, and dies at {about}. Cancel any?"
        case "coins":
            return _fate(view)
    return ""


def _fate(view: View) -> str:
    roll, me = view.state.current(FateRoll), own(view)
    if quest := view.content.quests.get(roll.quest):
        needs = f"the {named(me.marked_relic or 'relic')} needs {describe(quest.needs)}"
        return f"Your Fate Die shows {roll.results[me.seat]}, and {needs} {quest.value}. Pay?"
    rolls = [
        f"{figure_name(view, view.state.guardians[s].name)} {n}" for s, n in roll.results.items()
    ]
    return f"The highest Fate Die goes first: {', '.join(rolls)}. Spend Coins?"


def _of_the_table(view: View, kind: str) -> str:
    me, about = own(view), view.about
    quest = quest_of(view, me)
    errand = f"Your new Quest is in {zone_name(view, quest.zone)}. " if quest else ""
    match kind:
        case "action":
            who = f"{card_name(view, me.sheet)}, in {zone_name(view, me.zone)}"
            return f"{who}, has {me.ap} AP left. What now?"
        case "mark_stat":
            return f"{errand}Which Stat will it raise?"
        case "mark_relic":
            return f"{errand}Which Relic will it search for?"
        case "deck":
            kept = f"you keep {hand_limit(view, me)} at most"
            return f"You have {counted(about, 'card')} to draw, and {kept}. From which deck?"
        case "discard":
            return f"You must discard {counted(about, 'more Supplies card')}. Which?"
        case "swap_contamination":
            held = counted(len(contamination_in_hand(me)), "Contamination card")
            return f"Exchange your {held}? One in the deck lets you join the Darkness."
        case "give_up_relic":
            return f"You must give up a Relic, of {len(me.relics)}. Which?"
        case "target":
            return f"Choose the target of {card_name(view, about)}."
        case "destination":
            return f"Where does {card_name(view, about) if about else 'the Citadel'} take you?"
        case "trap":
            return f"Your Trap is sprung by {figure_name(view, about)}. Play a Trap card?"
        case "push":
            return f"Where is {_third(view, about)} pushed?"
        case "retreat":
            return f"Where does {_third(view, about)} retreat to, towards its Blood Temple?"
        case "equipment":
            return f"Which Equipment does {_third(view, about)} lose?"
        case "citadel":
            return f"Which Alliance of {_third(view, about)} changes?"
        case "quarry":
            return f"What does {figure_name(view, about)} go for?"
        case "route" | "onward":
            who, target = figure_name(view, about.creature), target_name(view, about.target)
            asked = "Which way?" if kind == "route" else "Move it on?"
            return f"{who} goes for {target}, with {counted(about.steps, 'step')} left. {asked}"
        case "claim":
            return (
                f"Claim an Order Achievement{', or give up the Spectre,' * bool(me.spectre)} now?"
            )
        case "either":
            return f"{card_name(view, about.card)} gives you a choice. Which?"
    return ""


def _third(view: View, figure: str) -> str:
    return "your Guardian" if figure == own(view).name else figure_name(view, figure)


def _last_choice(view: View) -> Chose | None:
    return next((each for each in reversed(view.events) if isinstance(each, Chose)), None)


def _roll(view: View) -> str:
    state = view.state
    if view.lot == FATE_DIE.name:
        if quest := state.current(FateRoll).quest:
            return f"Roll the Fate Die for the Relic of {card_name(view, quest)}."
        return "Roll a Fate Die for each Guardian who ties for the Play Order, one by one."
    if check := state.find(Check):
        return f"Roll a Crimsonfate Die for {check.side.figure}, in {_check_name(check)}."
    fight = state.current(Battle)
    sides = [side for side in (fight.attacker, fight.defender) if side.rolls]
    roller = next((side.figure for side in sides if not side.rolled), sides[0].figure)
    if all(side.rolled for side in sides) and (choice := _last_choice(view)):
        roller = state.guardians[choice.seat].name
    foe = _third(view, fight.foe(roller).figure)
    return f"Roll a Crimsonfate Die for {roller}, in the battle with {foe}."


def _check_name(check: Check) -> str:
    purpose = _PURPOSES[check.purpose]
    return f"the Ambush check for {purpose}" if check.pattern else purpose


def _draw(view: View) -> str:
    lot, is_face_up = view.lot, view.options.face_up_decks
    if lot == STOCK:
        return _supplies_draw(view)
    if lot in ("contamination", "quests"):
        deck = "Contamination" if lot == "contamination" else "Quest"
        return f"{'Turn up the top card of' if is_face_up else 'Draw from'} the {deck} deck."
    turn = view.state.find(Turn)
    is_a_bots = lot in ("bot_cards", "wanted") and turn
    whose = f" ({view.state.guardians[turn.seat].name})" if is_a_bots and turn else ""
    return f"Draw {_DRAWS.get(lot, f'from the {describe(lot)}')}{whose}."


def _supplies_draw(view: View) -> str:
    """A face-up deck that has been drawn from shows no card. Otherwise a choice has named it."""
    choice = _last_choice(view)
    chosen = [choice.label.removeprefix("draw ")] if choice and choice.kind == "deck" else []
    decks = [deck for deck in chosen if deck in SUPPLIES]
    if not view.options.face_up_decks:
        deck = f"the {decks[0].title()} deck" if decks else "the Supplies deck that was named"
        return f"Draw from {deck}."
    bare = [each for each in (*decks, *view.content.stocked_decks) if not top_card(view, each)]
    return f"Turn up the top card of the {bare[0].title() if bare else 'Supplies'} deck."

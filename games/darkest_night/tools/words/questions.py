"""Each question, and what each roll and draw is for."""

from typing import Final

from tabletop_engine.core import Decision, counted, listed, sentence, tied_for_least

from ...actions import Loss
from ...aliases import View
from ...cards import CARD_MOMENTS, NECROMANCER
from ...cards.words import TIMINGS, in_order
from ...queries.table import decks, detected, mights
from ...state import Combat, Estate, Hero, NecromancerTurn, Roll, Turn
from ..offered import moment_of
from .names import asked, faces, foe, name, the, title

_WINDOWS: Final = {
    "between_turns": "between two turns",
    "before_start": "as your turn starts",
    "look_up": "before a card's result is read",
    "map_drawn": "before you take a search result",
    "secrecy_gain": "when you are about to gain Secrecy",
    "nothing_to_lose": "before a loss from a track that is at 0",
    "refresh": "before your powers are refreshed",
    "turn_over": "as your turn ends",
    "before_move": "before you move",
    "before_blight": "before a blight is created",
    "blight_drawn": "before a blight appears",
    "blights_change": "before the blights change",
    "nearby": "while something happens beside you",
    "nearby_grace_loss": "before a companion may lose Grace",
    "meanwhile": "while something happens elsewhere",
}
_PURPOSES: Final = {
    "search": "to search", "pray": "to pray", "event": "for a card's result",
    "prediction": "for dice to save", "power": "for a power",
}  # fmt: skip


def prompt(view: View) -> str:
    decision = view.decision
    assert decision is not None
    if view.lot:
        return _roll(view) if decision.kind == "roll" else _draw(view)
    if decision.seat == view.options.hero_seats:
        return _for_the_necromancer(view, decision)
    match decision.kind:
        case "next_turn":
            return f"Round {view.state.round}: who takes the next turn?"
        case "hero":
            empty = next(hero for hero in view.state.heroes if not hero.sheet)
            if asked(view).replacement:
                return f"Choose a new hero for seat {view.seat}, with 1 less Grace and Secrecy."
            return f"Choose the hero of seat {empty.seat}."
        case "heir":
            item = getattr(decision.options[0], "item", "")
            left = counted(len(view.state.current(Estate).items), "item")
            return f"The dead hero leaves {left}. Who gets {the(view, item)}?"
    hero = asked(view)
    who = name(view, hero.sheet) if hero.sheet else f"Seat {hero.seat}"
    return f"{who}: {_for_a_hero(view, decision) or decision.prompt}"


def _for_a_hero(view: View, decision: Decision) -> str:
    state, about, hero = view.state, decision.about, asked(view)
    match decision.kind:
        case "action":
            return f"choose {'a free' if about else 'your'} action in {the(view, hero.location)}."
        case "starting_power":
            return f"choose starting power number {len(hero.powers) + 1}."
        case "window":
            return f"use or trade something {_moment(view, decision)}?"
        case "combat":
            return _combat(view, state.current(Combat))
        case "before_roll":
            return f"you are about to roll {_purpose(view)}. Use something first?"
        case "after_roll":
            return f"you rolled {faces(state.current(Roll).values)} {_purpose(view)}. Change it?"
        case "split":
            return f"which blight gets the die that counts as {about.die}?"
        case "wound":
            return f"you are wounded, with {hero.grace} Grace. Spend 1, or die."
        case "loss":
            return f"you are about to {loss_of(about)}, of {getattr(hero, about.track)}."
        case "consent":
            return f"{title(view, state.heroes[about.seat])} asks to {request(view)}."
        case "choice":
            return f"{name(view, about)} gives you a choice."
        case "shift":
            return f"move a blight from {the(view, hero.location)} to {the(view, about)}?"
        case "peek":
            top = name(view, decks(view)[about].top[0].card)
            return f"the top card of {deck(view, about)} is {top}. Bury it?"
        case "blight":
            return f"which blight appears in {the(view, about)}?"
    return decision.prompt[:1].lower() + decision.prompt[1:]


def loss_of(loss: Loss) -> str:
    return f"{'spend' if loss.spent else 'lose'} {loss.amount} {loss.track.title()}"


def request(view: View) -> str:
    """What the hero who asks for consent wants to do."""
    verb, card, *_ = view.about.action.split()
    if verb == "use":
        return f"use your {name(view, card)}"
    return f"give you {the(view, card)}" if verb == "give" else f"take your {name(view, card)}"


def deck(view: View, pile: str) -> str:
    shared = {"events": "the Event Deck", "map": "the Map Deck", "artifacts": "the Artifact Deck"}
    return shared.get(pile) or f"{the(view, pile)}'s powers"


def _moment(view: View, window: Decision) -> str:
    state, moment = view.state, moment_of(window)
    if moment == "event_drawn" and state.drawn_events:
        return f"before the event {view.content.events[state.drawn_events[0]].name}"
    if moment == "necromancer_roll":
        return f"now that the Necromancer has rolled {state.current(NecromancerTurn).roll}"
    if moment == "any_turn_start":
        return f"as the turn of {title(view, state.heroes[state.current(Turn).seat])} starts"
    names = CARD_MOMENTS.get(moment) or ("",)
    return _WINDOWS.get(moment) or TIMINGS.get(names[0], "now")


def _combat(view: View, combat: Combat) -> str:
    if combat.blights:
        needed = faces(mights(view, asked(view).location, combat.blights))
        return f"you attack {foe(view, combat)}, of might {needed}. How?"
    monster = view.content.monsters[combat.monster]
    prize = monster.fight_win and f"to win a fight is to {in_order(monster.fight_win)}"
    if monster.id == NECROMANCER:
        prize = "a win destroys a blight here, or with none and a relic slays him"
    meeting = f"you {'attack' if combat.attacker else 'face'} {foe(view, combat)}."
    return f"{meeting} {sentence(prize or '') or 'What do you do?'}"


def _purpose(view: View) -> str:
    roll, combat = view.state.current(Roll), view.state.find(Combat)
    aim = _PURPOSES.get(roll.purpose) or f"to {roll.purpose} {foe(view, combat) if combat else ''}"
    return aim + f", needing {roll.target}" * bool(roll.target)


def _for_the_necromancer(view: View, decision: Decision) -> str:
    if decision.kind == "play_card":
        return f"Necromancer: play a map card for a blight in {the(view, decision.about)}."
    here, roll = the(view, view.state.necromancer), view.state.current(NecromancerTurn).roll
    question = "Whom do you pursue" if decision.kind == "pursue" else "Where do you move"
    return f"Necromancer: you are in {here}, and rolled {roll}. {question}?"


def _roll(view: View) -> str:
    state = view.state
    if roll := state.find(Roll):
        return f"Roll a die for {title(view, state.heroes[roll.seat])} {_purpose(view)}."
    if state.phase == "movement":
        return "Roll a die for the Necromancer's move. He detects heroes of lower Secrecy."
    return "Roll a die to see whether the Necromancer creates one more blight."


def _draw(view: View) -> str:
    state, pile = view.state, view.lot
    turn = state.find(Turn)
    who = title(view, state.heroes[turn.seat]) if turn else "a hero"
    if pile == "quarry":
        heroes = listed((title(view, hero) for hero in _closest_prey(view)), "or")
        return f"Draw lots for whom the Necromancer pursues: {heroes}."
    if pile == "lots":
        return _his_way(view) if state.phase == "movement" else _new_hero(view)
    if pile == "map":
        if not state.round:
            hand = ", and then for the Necromancer's hand" * view.options.necromancer_player
            return f"Draw a map card for the starting blights{hand}."
        if turn:
            return f"Draw a map card for a search result or a new blight, in {who}'s turn."
        is_dealt = view.options.necromancer_player
        return f"Draw a map card for {'his hand' if is_dealt else 'the new blight'}."
    owners = [hero for hero in state.heroes if hero.deck.name == pile]
    if owners:
        return f"Draw a power from the deck of {title(view, owners[0])}."
    return f"Draw {'an event' if pile == 'events' else 'an artifact'} for {who}."


def _closest_prey(view: View) -> list[Hero]:
    steps = view.content.necromancer_board.distances(view.state.necromancer)
    prey = detected(view, view.state.current(NecromancerTurn).roll)
    return tied_for_least(prey, lambda hero: steps[hero.location])


def _his_way(view: View) -> str:
    here, goals = view.state.necromancer, {hero.location for hero in _closest_prey(view)}
    if len(goals) != 1:  # the table does not show who was drawn
        return "Draw lots for the Necromancer's next step, of the shortest ways to that hero."
    steps = view.content.necromancer_board.first_steps(here, goal := goals.pop())
    ways = listed((the(view, step) for step in steps), "or")
    return f"Draw lots for the Necromancer's step towards {the(view, goal)}: {ways}."


def _new_hero(view: View) -> str:
    """In expert mode a hero is drawn, and then each starting power."""
    state, turn = view.state, view.state.find(Turn)
    seats = [state.heroes[turn.seat]] if turn else state.heroes
    empty = next((hero for hero in seats if not hero.sheet), None)
    for hero in [each for each in seats if each.sheet][-1:]:
        starters = view.content.starters_among(hero.own_cards)
        if not hero.replacement:
            starters = view.options.starting_powers.get(hero.sheet, starters)
        left = [name(view, power) for power in starters if power not in hero.powers]
        if not empty or (left and len(hero.powers) < view.content.numbers.starting_powers):
            power = f"{title(view, hero)}'s starting power number {len(hero.powers) + 1}"
            return f"Draw lots for {power}: {listed(left, 'or')}."
    assert empty is not None
    return f"Draw lots for the hero of seat {empty.seat}, from the sheets that are free."

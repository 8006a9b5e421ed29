"""What each option does, what it costs and where it leads."""

from collections import defaultdict
from typing import Any, Final

from tabletop_engine.core import (
    PASS,
    Action,
    Agree,
    Decision,
    Pick,
    Refuse,
    counted,
    describe,
    listed,
)

from ... import actions as act
from ...aliases import View
from ...cards import MONASTERY, NECROMANCER, RELIC, CardAbility
from ...cards.words import dice, effect_of, in_order
from ...queries.reach import exhausted_powers, total
from ...queries.table import (
    can_destroy,
    default_grace,
    detected,
    dice_for,
    keys_needed,
    might,
    search_difficulty,
)
from ...rules.combat import approaches, target_number
from ...rules.movement import TRAVEL_SECRECY
from ...rules.tracks import ways_out
from ...state import Combat, Roll
from ...vocabulary.effects.on_cards import Activate
from ...vocabulary.effects.on_heroes import Search
from ..odds import attack_on_two, best_attack, search_by
from ..offered import ability_behind, cards_named, choices_behind
from .names import asked, deal, faces, gist, name, tally, the, title
from .questions import deck, loss_of, request

_MANY: Final = 10
"""More options than this are grouped."""
_TRADES: Final = (act.Give, act.Take, act.Store)
_EFFECTS: Final = {
    "necromancer": "lose 1 Secrecy for starting beside the Necromancer",
    RELIC: "lose 1 Secrecy for carrying the relic",
    "attack": "lose 1 Secrecy for attacking",
    "win": "take the result of winning the combat",
    "failure": "suffer the result of failing the combat",
    "hide": "gain the Secrecy for hiding",
    "prayer": "roll for Grace",
    "refresh": "refresh your powers",
}


def explain(view: View, action: Any) -> str:
    decision = view.decision
    assert decision is not None
    if action is PASS:
        return _passing(view, decision)
    if isinstance(action, act.Use):
        return _use(view, decision, action)
    if isinstance(action, _TRADES):
        return _trade(view, decision, action)
    if decision.kind == "action":
        return _action(view, action)
    if decision.kind == "combat":
        return _approach(view, action)
    return _card_choice(view, decision, action) or _other_choice(view, decision, action)


def place(view: View, location: str) -> str:
    """Its name, and what awaits there."""
    state = view.state
    there = ["Necromancer"] * (location == state.necromancer)
    there += ["hidden relic"] * (location in state.undiscovered)
    there += tally(view, state.blights[location])
    return f"{the(view, location)} ({', '.join(there) or 'no blights'})"


def _action(view: View, action: Action) -> str:
    hero, numbers = asked(view), view.content.numbers
    spent = exhausted_powers(view, hero)
    refresh = f"refresh {counted(len(spent), 'power')}" * bool(spent)
    secrecy = "+1 Secrecy" * (hero.secrecy < TRAVEL_SECRECY)
    match action:
        case act.Travel(to):
            return f"travel to {place(view, to)}{secrecy and ', '}{secrecy}"
        case act.Hide():
            return f"hide: {listed([secrecy, refresh]) or 'no Secrecy to gain, nothing to refresh'}"
        case act.Search():
            roll = dice(dice_for(view, hero, "search"))
            return (
                f"search for a key or another find: {roll}, needing {search_difficulty(view, hero)}"
            )
        case act.Pray():
            roll, most = (
                dice(dice_for(view, hero, "pray", numbers.prayer_dice)),
                default_grace(view, hero),
            )
            grace = f"{roll}, 1 Grace for each {numbers.prayer_target}+ (up to {most})"
            return f"pray: {listed([grace, refresh])}"
        case act.Retrieve():
            return f"retrieve the holy relic, for {counted(keys_needed(view), 'key')}"
        case act.Attack(target) if target == NECROMANCER:
            aim = "to slay him" if RELIC in hero.items else "to no end without a relic"
            aim = "to destroy a blight" if view.state.blights[hero.location] else aim
            odds = _assumed(view, best_attack(view, hero, target)[1])
            return f"attack the Necromancer{odds and f' ({odds})'} {aim}, for 1 Secrecy"
        case act.Attack(blight):
            odds = _assumed(view, best_attack(view, hero, blight)[1])
            return f"attack {_blight(view, blight, odds)}"
    return ""


def _assumed(view: View, tactic: str) -> str:
    """What an attack's odds count on, which the hero has yet to choose."""
    cards = [tactic and name(view, tactic), "the relic" * (RELIC in asked(view).items)]
    return f"odds with {listed(cards)}" if any(cards) else ""


def _blight(view: View, blight: str, odds: str = "") -> str:
    hero, card = asked(view), view.content.blights[blight]
    shielded = "shielded" * (not can_destroy(view, hero, hero.location, blight))
    notes = filter(None, [f"might {might(view, hero.location, blight)}", shielded, odds])
    risk = f"; fail: {in_order(card.defense)}" * bool(card.defense)
    return f"{card.name} ({', '.join(notes)}), -1 Secrecy{risk}"


def _approach(view: View, action: Action) -> str:
    hero, combat, content = asked(view), view.state.current(Combat), view.content
    if isinstance(action, act.Forgo):
        return f"do without the dice of {name(view, action.card)} in this combat"
    if isinstance(action, act.Concede):
        failure = tuple(each for b in combat.blights for each in content.blights[b].defense)
        if monster := content.monsters.get(combat.monster):
            failure = (monster.elude_failure or ()) if action.mode == "elude" else monster.failure
        return (
            f"concede{action.mode and f', as if you failed to {action.mode}'}: {in_order(failure)}"
        )
    card, tactic = approaches(view, hero, combat)[action]
    roll = dice(dice_for(view, hero, tactic.mode, tactic.dice + combat.extra_dice))
    bonus = tactic.first_die + tactic.highest_die
    notes = [*map(describe, (*tactic.costs, *tactic.on_use))]
    if tactic.mode == "fight":
        bonus += total(view, hero, "highest_fight_die")
        notes += ["odds with the relic"] * (RELIC in hero.items)
    notes += [(text := describe(each))[:1].lower() + text[1:-1] for each in tactic.after]
    how = f"{tactic.mode} with {name(view, card)}" if card else tactic.mode
    aim = f"{f' ({bonus:+})' * bool(bonus)}, needing {target_number(view, combat, tactic.mode)}"
    return "; ".join([f"{how}: {roll}{aim}", *notes])


def _use(view: View, decision: Decision, use: act.Use) -> str:
    card, ability = name(view, use.card), ability_behind(view.content, decision, use)
    if ability is None:
        ways = (
            ways_out(view, asked(view), decision.about)
            if isinstance(decision.about, act.Loss)
            else {}
        )
        instead = {
            "intercession": "ask its holder to pay the Grace",
            "grace_for_secrecy": "spend 1 Grace instead",
        }
        return f"use {card}: {instead.get(ways.get(use, ''), 'keep it all')}"
    does, is_free = deal(ability), decision.kind == "action" and ability.when != "action"
    if ability.target:
        target = deck(view, use.detail) if ability.target == "deck" else the(view, use.detail)
        aimed = does.replace("the target", target).replace("search with", f"search {target} with")
        does = aimed if aimed != does else f"{does} ({target})"
    elif use.detail:
        card += f" ({describe(use.detail)})"
    line = f"use {card}{' for free' * is_free}: {does}{_its_roll(view, ability, use.detail)}"
    if not any(isinstance(each, Activate) for each in ability.do):
        return line
    return f"{line}: {_while_active(view, use.card)}"


def _its_roll(view: View, ability: CardAbility, target: str) -> str:
    """What the odds of a power's own search or attack rest on."""
    if (search := search_by(view, asked(view), ability, target)) and search[0]:
        count, needed = search
        is_as_printed = any(isinstance(each, Search) and each.dice == count for each in ability.do)
        return f" ({count} in all)" * (not is_as_printed) + f", needing {needed}"
    if attack := attack_on_two(view, asked(view), ability):
        return f"; {_assumed(view, attack[1]) or 'odds'} of beating at least one"
    return ""


def _while_active(view: View, card: str) -> str:
    power = view.content.power_cards[card]
    abilities = [(text := each.text)[:1].lower() + text[1:-1] for each in power.active_abilities]
    return "; ".join([*map(effect_of, power.active_modifiers), *abilities]) or "it has no effect"


def _trade(view: View, decision: Decision, trade: act.Give | act.Take | act.Store) -> str:
    item, is_relic = the(view, trade.item), trade.item == RELIC
    match trade:
        case act.Give(_, to):
            return f"give {item} to {the(view, to)}" + ", who loses 1 Secrecy" * is_relic
        case act.Take(_, giver) if giver:
            return f"take {item} from {the(view, giver)}" + ", and lose 1 Secrecy" * is_relic
        case act.Take():
            return f"take {item} from the store in {the(view, MONASTERY)}"
    return f"store {item} in {the(view, MONASTERY)}"


def _card_choice(view: View, decision: Decision, action: Action) -> str:
    content = view.content

    def card(verb: str, chosen: str, text: str = "") -> str:
        return f"{verb} {name(view, chosen)}: {text or gist(cards_named(content, chosen)[0])}"

    match action:
        case act.ChooseHero(hero):
            sheet, less = content.heroes[hero], asked(view).replacement
            tracks = f"Grace {sheet.grace - less}, Secrecy {sheet.secrecy - less}"
            return f"{sheet.name}: {tracks}; {', '.join(tally(view, content.starters[hero]))}"
        case act.Learn(power):
            return card("learn", power)
        case act.Exhaust(power):
            return card("exhaust", power)
        case act.Activate(power):
            return card("activate", power)
        case act.Keep(kept) if decision.kind == "event":
            return card("have", kept, content.events[kept].text)
        case act.Keep(kept):
            return card("create" if decision.kind == "blight" else "take", kept)
        case act.Shift(blight):
            return card("move", blight)
        case act.Destroy(blight, location):
            return f"destroy {the(view, blight)} in {the(view, location)}"
        case act.Attack(blight):
            return f"attack {_blight(view, blight)}"
        case act.PlayCard(played):
            blight = content.map_cards[played].rows[decision.about].blight
            return f"play {name(view, played)}, to create {name(view, blight)}"
        case act.NoLegalCard():
            return "show that no card in your hand can be played"
        case Pick(label):
            menu = choices_behind(content, decision)
            twins = [each for each in menu.values() if deal(each) == deal(menu[label])]
            return deal(menu[label]) + f" ({describe(label)})" * (len(twins) > 1)
    return ""


def _other_choice(view: View, decision: Decision, action: Action) -> str:
    state, numbers = view.state, view.content.numbers
    match action:
        case act.GoNext(seat):
            hero = state.heroes[seat]
            if not hero.sheet:
                return f"seat {seat}, to choose a new hero"
            lost = ", who loses this turn" * hero.loses_turn
            return f"{title(view, hero)} in {place(view, hero.location)}{lost}"
        case act.Move(to):
            return f"move to {place(view, to)}"
        case act.Pursue(sheet):
            hero = state.named(sheet)
            return (
                f"pursue {title(view, hero)}, in {the(view, hero.location)} with {hero.grace} Grace"
            )
        case act.SpendGrace():
            return f"spend 1 Grace, which leaves {asked(view).grace - 1}"
        case act.Perish():
            return f"die: Darkness +{numbers.darkness_per_death}, and a new hero comes next turn"
        case act.Resolve("destroy" | "defense" as effect, blight) if blight:
            verb = "destroy" if effect == "destroy" else "suffer the defense of"
            return f"first {verb} {the(view, blight)}"
        case act.Resolve(effect):
            return f"first {_EFFECTS.get(effect) or f'resolve {name(view, effect)}'}"
        case act.Assign(share):
            blight, has = state.current(Combat).blights[share - 1], decision.about.shares[share - 1]
            return f"blight {share}, {the(view, blight)}, which has {faces(has) or 'no die'}"
        case act.KeepDie(face):
            seen = listed(title(view, hero) for hero in detected(view, face))
            return f"keep the {face}, with which he would detect {seen or 'nobody'}"
        case act.Bury():
            return "put it at the bottom of the deck"
        case Agree():
            return f"agree, and let them {request(view)}"
        case Refuse():
            return "refuse, so that nothing changes"
    return ""


def _passing(view: View, decision: Decision) -> str:
    match decision.kind:
        case "action":
            return "take no action"
        case "before_roll":
            roll = view.state.current(Roll)
            if roll.predicted:
                return f"go on with the saved {faces(roll.dice)}"
            return f"roll {dice(dice_for(view, asked(view), roll.purpose, roll.count))}"
        case "after_roll":
            roll = view.state.current(Roll)
            hits = counted(roll.successes(roll.target), "success", "successes")
            return "keep the roll" + f", with {hits}" * bool(roll.target)
        case "loss":
            return loss_of(decision.about)
    others = {
        "destination": "stay here",
        "shift": "move no more blights",
        "peek": "leave it on top",
        "activate": "activate none",
    }
    return others.get(decision.kind, "go on without using or trading anything more")


def typed(view: View) -> dict[str, dict[str, Action]]:
    """A card with many targets, and many trades, take a line or two in place of one each."""
    options, decision = view.legal_actions(), view.decision
    if decision is None or len(options) <= _MANY:
        return {}
    groups: dict[str, dict[str, Action]] = defaultdict(dict)
    for option in options:
        if isinstance(option, _TRADES):
            groups["Trade for free"][str(option).replace(" ", "-").replace("_", "-")] = option
        elif isinstance(option, act.Use):
            ability = ability_behind(view.content, decision, option)
            if ability and ability.target:
                word = f"{_short(option.card, options)}-{option.detail}".replace("_", "-")
                groups[f"Use {name(view, option.card)} ({deal(ability)})"][word] = option
    return {heading: words for heading, words in groups.items() if len(words) > 2}


def _short(card: str, options: list[Action]) -> str:
    """The first word of a long id, if no other card on offer starts with it."""
    first, *rest = card.split("_")
    alike = {o.card for o in options if isinstance(o, act.Use) and o.card.startswith(first)}
    return first if len(rest) > 1 and len(alike) == 1 else card

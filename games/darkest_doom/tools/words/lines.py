"""A line for each option: what it does, what it costs and where it leads."""

from typing import Any, Final

from tabletop_engine.core import PASS, Pick, a_or_an, counted, describe, listed

from ... import actions as a
from ...aliases import View
from ...cards import FREE, SPECTRE, STATS, CardAbility, Equipment, Price, named, symbols_in_words
from ...queries.dice import hits, parries, unmatched
from ...queries.guardians import BLACK_FEATHERS_MANA, slotted
from ...queries.hands import contamination_in_hand, top_card
from ...queries.zones import distance, step_cost
from ...rules import turn as rules
from ...state import Battle, Check, Creature, FateRoll, Guardian, Wound
from .names import (
    card_name,
    does,
    faces_of,
    figure_name,
    held_name,
    own,
    price_of,
    shorter,
    zone_name,
)
from .neighbourhood import bearing, place_of, quest_from, things_in

_STATS: Final = {
    "melee": "one more die in battle",
    "witchcraft": "one more Mana Petal, and die against Spells",
    "wisdom": "one more card to draw and to keep",
    "health": "one more Harm to survive",
}
_TARGETS: Final = {"guardian": "Guardian", "creature": "Creature", "pool": "Pool", "trap": "Trap"}
_WHEN: Final = {
    "turn": "",
    "battle": "in battle",
    "before_roll": "in battle",
    "after_roll": "in battle",
    "ambush": "in an Ambush",
    "magic_defence": "against a Spell",
    "harm": "when harmed",
    "trap": "at your Trap",
}


def explain(view: View, action: Any) -> str:
    assert view.decision is not None
    if action is PASS:
        return _passing(view, view.decision.kind)
    if isinstance(action, Pick):
        return _pick(view, view.decision.kind, action.name)
    me = own(view)
    return _of_cards(view, me, action) or _of_a_turn(view, me, action) or _other(view, me, action)


def _of_cards(view: View, me: Guardian, action: Any) -> str:
    content = view.content
    match action:
        case a.Play(card) if isinstance(supply := content.supplies[card], Equipment):
            name, uses = held_name(view, card, me.hand), counted(supply.decay, "use")
            return f"wear {name}{_for(supply.cost)} ({uses}): {_gist(supply.ability)}"
        case a.Play(card):
            cost, ability = content.supplies[card].cost, content.abilities[card]
            return f"play {held_name(view, card, me.hand)}{_for(cost)}: {_effect(ability)}"
        case a.Use(card):
            left = "".join(f" ({each.decay} left)" for each in me.equipment if each.card == card)
            name = held_name(view, card, slotted(me))
            return f"use {name}{left}: {_effect(content.abilities[card])}"
        case a.Draw(deck):
            top = top_card(view, deck)
            return f"{deck}: {_card(view, top) if top else 'a card that is not yet seen'}"
        case a.Discard(card) if card in content.supplies:
            return _card(view, card, held_name(view, card, me.hand))
        case a.Discard(card):
            cancels = f"to cancel {content.leader_power.harm_cancelled} Harm"
            why = cancels if me.role == "absorbed" else "from your hand"
            return f"discard {card_name(view, card)} {why}"
        case a.Crimsonfate(card, face):
            name, to = held_name(view, card, me.hand), content.faces[card].title()
            return f"discard {name} to turn a {face.title()} to a {to}"
        case a.Remove(card):
            lanterns = f" and its {counted(me.spectre, 'Lantern')}" * (card == SPECTRE)
            return f"give up {held_name(view, card, slotted(me))}{lanterns}, to free its slot"
        case a.Claim(card, line):
            reward = content.achievements[card].lines[line - 1].reward
            return f"claim {card_name(view, card)}, line {line}: {does(reward)}"
    return ""


def _for(price: Price) -> str:
    return "" if price == FREE else f" for {price_of(price)}".replace("for gain", "and gain")


def _effect(ability: CardAbility) -> str:
    reach = "" if ability.range is None else f" within {ability.range}"
    aim = (
        f"at {a_or_an(_TARGETS.get(ability.target, ability.target))}{reach}"
        if ability.target
        else ""
    )
    costs = shorter(listed(map(describe, ability.costs)))
    return ", ".join(filter(None, (costs, aim, does(ability.do))))


def _gist(ability: CardAbility) -> str:
    """For a card that is not used now, and so may not meet its conditions."""
    conditions = shorter(listed(map(describe, ability.conditions)))
    when, limit = _WHEN[ability.when], ability.limit
    if limit and limit.per == "battle":
        when = limit.text
    elif limit:
        when = f"{when} {limit.text}".strip()
    head = " ".join(filter(None, (when, conditions and f"if {conditions}")))
    return ", ".join(filter(None, (head, _effect(ability))))


def _card(view: View, card: str, name: str = "") -> str:
    supply = view.content.supplies[card]
    facts = [f"{view.content.faces[card].title()} face", price_of(supply.cost)]
    facts += [counted(supply.decay, "use")] if isinstance(supply, Equipment) else []
    return f"{name or supply.name} ({', '.join(filter(None, facts))}): {_gist(supply.ability)}"


def _arriving(view: View, zone: str) -> str:
    notes = ", ".join(filter(None, (*things_in(view, zone), quest_from(view, zone))))
    return zone_name(view, zone) + (notes and f": {notes}")


def _of_a_turn(view: View, me: Guardian, action: Any) -> str:
    state, content, numbers = view.state, view.content, view.content.numbers
    match action:
        case a.Step(to):
            cost = f", for {ap} AP," if (ap := step_cost(view, to)) > 1 else ""
            return f"step {bearing(view, me.zone, to)}{cost} to {_arriving(view, to)}"
        case a.Lodge(to):
            return f"cross for 1 AP to {_arriving(view, to)}"
        case a.Travel():
            far = max([distance(view, me.zone, z) for z in rules.travel_zones(view, me)], default=0)
            return f"pay 1 Coin to travel up to {counted(far, 'Zone')}, for no AP"
        case a.Forage():
            cards = rules.FOREST_CARDS
            return f"pay {rules.FOREST_MANA} Mana to discard {cards} cards and draw {cards}"
        case a.Preach():
            return f"preach: gain {me.acolytes} Fame, 1 for each Acolyte"
        case a.Confess():
            return f"confess: discard up to {me.acolytes} Contamination, 1 for each Acolyte"
        case a.SetTrap() if not any(card in content.members["traps"] for card in me.hand):
            return "pay 1 Coin to set a Trap token: a bluff until you hold a Trap card"
        case a.SetTrap():
            return "pay 1 Coin to set a Trap token in any Zone but the Path"
        case a.TakeBack(zone):
            return f"take back your Trap token from {zone_name(view, zone)}"
        case a.DeclareQuest():
            fame = f"{numbers.declared_quest_fame} Fame, not {numbers.quest_fame}"
            return f"declare (announce) your Quest, free: completing it will give {fame}"
        case a.CompleteQuest():
            reward = numbers.declared_quest_fame if me.quest_token else numbers.quest_fame
            stat, relic = named(me.marked_stat), (me.marked_relic or "relic").title()
            return f"complete your Quest: {reward} Fame, +1 {stat}, a roll for the {relic}"
        case a.Ally():
            held, points = state.alliances.get(me.zone), min(me.fame, numbers.alliance_points)
            owner = held and figure_name(view, state.guardians[held.seat].name)
            now = f", which has {held.points} for {owner}" if held else ""
            return f"ally for {counted(points, 'point')} with this Citadel{now}"
        case a.Summon(lanterns):
            gain = shorter(symbols_in_words(content.spectre_card.symbols_with(lanterns)))
            return f"summon the Spectre with {counted(lanterns, 'Lantern')}: {gain} in battle"
        case a.Lure():
            price = _for(content.player_board.creature_movement)
            return f"send the nearest Creature with a Target token on to its target{price}"
        case a.BloodStep():
            return f"Blood Step: suffer 1 Harm{', and die,' * (me.harm_supply == 1)} to gain 1 AP"
        case a.MagicTrick():
            return f"Magic Trick: discard all your Supplies for {rules.MAGIC_TRICK_COINS} Coins"
        case a.EndTurn():
            return "end your turn" + f", and lose {me.ap} AP" * bool(me.ap)
    return ""


def _other(view: View, me: Guardian, action: Any) -> str:
    content = view.content
    match action:
        case a.ChooseGuardian(sheet):
            card = content.guardians[sheet]
            stats = ", ".join(f"{stat.title()} {getattr(card, stat)}" for stat in STATS)
            return f"{card.name}: {stats}" + f", {named(card.ability)}" * (card.ability != "none")
        case a.ChooseColour(colour):
            return (
                f"{colour}, which starts in {zone_name(view, content.building['temple', colour])}"
            )
        case a.AtRandom():
            return "leave it to chance"
        case a.MarkStat(stat):
            if (now := getattr(me, stat)) >= content.player_board.stat_limit:
                return f"{stat}, which is at its top of {now}"
            return f"{stat}, from {now} to {now + 1}: {_STATS[stat]}"
        case a.MarkRelic(relic):
            held = me.relics.count(relic)
            return f"{a_or_an(named(relic))} (you have {held}): {_use_of(view, relic)}"
        case a.GiveUp(relic):
            return f"give up {a_or_an(named(relic))}, of {me.relics.count(relic)}"
        case a.BlackFeathers():
            return f"Black Feathers: pay {BLACK_FEATHERS_MANA} Mana to suffer 1 less Harm"
        case a.AmplifiedSenses():
            return "roll 1 die fewer, and gain 2 Swords"
        case a.TurnDie(face, to):
            return f"turn a {face.title()} to a {to.title()}"
        case a.Reroll(face):
            return f"roll a {face.title()} again"
        case a.SpendCoins(change):
            return f"pay {counted(abs(change), 'Coin')} to make it {_fate(view, change)}"
        case a.Exchange() if view.decision and view.decision.kind == "swap_achievements":
            return f"discard {_achievements(view, me)}, and draw anew"
        case a.Exchange():
            return f"discard your {len(contamination_in_hand(me))}, and draw as many"
        case a.Onward():
            return f"move {figure_name(view, view.about.creature)} one Zone further"
        case a.Reveal():
            return "become the Leader of the Hunt: lose all, and win only with the Darkness"
    return ""


def _use_of(view: View, relic: str) -> str:
    if relic == "stone":
        return f"{view.content.numbers.stones_for_mosh} can win at the Monolith"
    return "summons the Spectre at a Lake" if relic == "lantern" else "pays for the strongest cards"


def _achievements(view: View, me: Guardian) -> str:
    return listed(card_name(view, each.card) for each in me.achievements)


def _fate(view: View, change: int) -> str:
    roll = view.state.current(FateRoll)
    result, quest = roll.results[view.seat] + change, view.content.quests.get(roll.quest)
    found = ": the Relic is found" if quest and quest.finds_relic(result) else ": no Relic"
    return f"{result}{found if quest else ''}"


def _pick(view: View, kind: str, name: str) -> str:
    state, here = view.state, place_of(view)
    if kind == "either":
        return f"{name}: {does(getattr(view.about, name))}"
    if kind == "equipment":
        return held_name(view, name, slotted(state.guardian(view.about)))
    if kind == "citadel":
        return f"{zone_name(view, name)}, at {counted(state.alliances[name].points, 'point')}"
    if figure := state.figure(name):
        who = figure_name(view, name)
        if not isinstance(figure, Creature):
            health = f"Health {figure.harm_supply}" if figure.role == "player" else "a Bot"
            who += f" ({health}, Fame {figure.fame})"
        return f"{who}, in {zone_name(view, figure.zone)}"
    if kind == "destination" or (kind in ("retreat", "push") and view.about == own(view).name):
        return f"to {_arriving(view, name)}"
    notes = things_in(view, name)
    if name in state.filaments:
        notes.insert(0, counted(state.filaments[name], "Filament"))
    if here:
        notes.append(f"{far} from you" if (far := distance(view, here, name)) else "where you are")
    return f"{zone_name(view, name)}: {', '.join(notes)}".removesuffix(": ")


def _passing(view: View, kind: str) -> str:
    state, me = view.state, own(view)
    match kind:
        case "before_roll":
            return "go on to the roll"
        case "amplify":
            return "roll all your dice"
        case "after_roll":
            fight = state.current(Battle)
            mine, theirs = fight.side(me.name), fight.foe(me.name)
            dealt = max(0, hits(view, mine) - parries(theirs))
            suffered = max(0, hits(view, theirs) - parries(mine))
            return f"keep the dice: as they lie you deal {dealt} Harm and suffer {suffered}"
        case "ambush":
            check = state.current(Check)
            missing = unmatched(check.pattern, check.side.dice)
            return "keep the dice, and " + (f"fail for {faces_of(missing)}" if missing else "pass")
        case "magic_defence":
            check = state.current(Check)
            return f"keep the dice, and suffer {max(0, check.harm - parries(check.side))} Harm"
        case "harm":
            harm = state.current(Wound).harm
            return f"suffer {harm} Harm" + ", and die" * (harm >= me.harm_supply)
        case "shrug_off":
            harm = state.current(Wound).harm
            return f"suffer {harm} Harm" + ", and be out of the game" * bool(harm >= view.about)
        case "coins" if view.seat in state.current(FateRoll).results:
            return f"keep your Coins, and the {_fate(view, 0)}"
        case "swap_achievements":
            return f"keep {_achievements(view, me)}"
    return _PASSING.get(kind, "not now")


_PASSING: Final[dict[str, str]] = {
    "turn_die": "turn no more dice",
    "reroll": "pick no more dice, and roll any that are picked",
    "purge": "discard no more",
    "swap_contamination": "keep them",
    "trap": "play no card",
    "absorb": "stay a Guardian",
    "onward": "stop it here",
    "coins": "spend nothing",
}

"""Rulebook 8.0: combat with monsters and the Necromancer, and attacks on blights."""

from collections.abc import Sequence
from functools import partial

from tabletop_engine.core import (
    Action,
    Binding,
    Due,
    Fired,
    all_hold,
    all_payable,
    announce_cards,
    apply_outcomes,
    decide,
    one_for_each,
    resolve_together,
    successes,
)

from ..actions import Assign, Concede, Elude, Fight, Forgo, Resolve, Split
from ..aliases import Ctx, Position
from ..cards import NECROMANCER, RELIC, Mode, Monster, Tactic
from ..events import Attacked, CombatDecided, Encountered, TacticUsed
from ..queries.reach import holds, modifiers_in, works
from ..queries.table import dice_modifiers, mights
from ..state import Combat, Hero, Roll
from .blights import destroy_blight, destroy_one
from .endings import end_game
from .items import lock
from .modifiers import announce_modifiers
from .rolls import roll_dice
from .timing import open_windows, outcomes_due, trigger, triggered
from .tracks import lose

_VERBS: dict[Mode, type[Fight] | type[Elude]] = {"fight": Fight, "elude": Elude}
_MODES = tuple(_VERBS)
_BARE_HANDS = {mode: (_VERBS[mode](), Tactic(mode=mode, dice=1)) for mode in _MODES}


def target_number(at: Position, combat: Combat, mode: Mode) -> int:
    """What a die must reach, in a mode that is open. For two blights, the lower."""
    if combat.blights:
        return min(mights(at, at.state.heroes[combat.seat].location, combat.blights))
    monster = at.content.monsters[combat.monster]
    target = monster.strength if mode == "fight" else monster.awareness
    assert target is not None
    return target


def open_modes(at: Position, combat: Combat) -> tuple[Mode, ...]:
    """An attacker must fight. Some monsters cannot be fought, and some cannot be eluded."""
    if combat.blights:
        return ("fight",)
    monster = at.content.monsters[combat.monster]
    fight: tuple[Mode, ...] = () if monster.strength is None else ("fight",)
    return fight if combat.attacker or monster.awareness is None else (*fight, "elude")


def tactic_action(card: str, tactic: Tactic, on_card: Sequence[Tactic]) -> Action:
    several = sum(each.mode == tactic.mode for each in on_card) > 1
    return _VERBS[tactic.mode](card, tactic.dice if several else None)


def approaches(at: Position, hero: Hero, combat: Combat) -> dict[Action, tuple[str, Tactic]]:
    """Every way to fight or elude, each with its card and its tactic."""
    found: dict[Action, tuple[str, Tactic]] = {}
    modes = open_modes(at, combat)
    for mode in modes:
        action, tactic = _BARE_HANDS[mode]
        found[action] = "", tactic
    cards = at.content.power_cards
    for card in hero.powers + hero.items:
        if card in cards and (tactics := cards[card].tactics) and works(at, hero, card):
            for tactic in tactics:
                if tactic.mode in modes and _allowed(at, hero, card, tactic):
                    found[tactic_action(card, tactic, tactics)] = card, tactic
    return found


def _allowed(at: Position, hero: Hero, card: str, tactic: Tactic) -> bool:
    on = Binding(hero.seat, card)
    return all_hold(tactic.conditions, at, on) and all_payable(tactic.costs, at, on)


def _bonuses(at: Position, hero: Hero, combat: Combat) -> list[Action]:
    """The hero's own bonus dice, which may be forgone."""
    bonuses = at.content.power_cards
    cards = [
        card
        for mode in open_modes(at, combat)
        for card, _ in dice_modifiers(at, hero, mode)
        if holds(hero, card) and card in bonuses and bonuses[card].kind == "bonus"
    ]
    return [*map(Forgo, dict.fromkeys(cards))]


def _choose_approach(ctx: Ctx, hero: Hero, combat: Combat) -> Tactic | Concede:
    monster = ctx.content.monsters.get(combat.monster)
    two_failures = monster is not None and monster.elude_failure is not None
    concessions = one_for_each(Concede, _MODES if two_failures else ("",))
    ways: dict[Action, tuple[str, Tactic]] = {}
    refused: list[Action] = []

    def options() -> list[Action]:
        nonlocal ways
        ways = approaches(ctx, hero, combat)
        for action in refused:
            ways.pop(action, None)
        if ctx.content.combat_bonuses.isdisjoint(hero.powers + hero.items):
            return [*ways, *concessions]
        return [*ways, *concessions, *_bonuses(ctx, hero, combat)]

    if ctx.is_logged:  # a Confusion or a Corruption
        announce_modifiers(ctx, hero, "no_tactics")
        announce_modifiers(ctx, hero, "no_bonuses")
    while True:
        choice = decide(ctx, hero.seat, "combat", options)
        if isinstance(choice, Concede):
            return choice
        if isinstance(choice, Forgo):
            combat.forgone += (choice.card,)
            continue
        card, tactic = ways[choice]
        if all(cost.pay(ctx, Binding(hero.seat, card)) is not False for cost in tactic.costs):
            combat.mode, combat.tactic = tactic.mode, card
            return tactic
        refused.append(choice)


def _roll(ctx: Ctx, hero: Hero, combat: Combat, tactic: Tactic) -> Roll:
    if combat.tactic:
        ctx.emit(TacticUsed, hero.seat, combat.tactic)
        ctx.emit(Fired, combat.tactic)
        lock(ctx, hero, combat.tactic)
        trigger(ctx, hero, "tactic_used")
        apply_outcomes(ctx, tactic.on_use, Binding(hero.seat, combat.tactic))
    target = target_number(ctx, combat, tactic.mode)
    roll = Roll(hero.seat, tactic.mode, target, tactic.dice + combat.extra_dice)
    roll.first_die, roll.highest_die = tactic.first_die, tactic.highest_die
    combat.dice = roll_dice(ctx, hero, roll).dice
    return roll


def _side_effects(ctx: Ctx, hero: Hero, combat: Combat, tactic: Tactic | Concede) -> list[Due]:
    """Rulebook 8.1: what the tactic and the hero's powers add to the combat's own result."""
    ctx.emit(CombatDecided, hero.seat, combat.mode or "concede", combat.successes)
    due = []
    if isinstance(tactic, Tactic):
        on = Binding(hero.seat, combat.tactic)
        for effect in tactic.after:
            if all_hold(effect.conditions, ctx, on):
                due.append(outcomes_due(ctx, Resolve(combat.tactic), effect.do, on))
    if combat.mode == "elude":
        due += triggered(ctx, hero, "elude_attempted")
    if not combat.successes:
        due += triggered(ctx, hero, "combat_failed")
    elif combat.mode == "fight":
        due += triggered(ctx, hero, "fight_won")
    return due


def encounter(ctx: Ctx, hero: Hero, monster: Monster, *, attacker: bool = False) -> None:
    """One combat with a monster, or with the Necromancer."""
    with (
        ctx.event(Encountered, hero.seat, monster.id, attacker),
        ctx.scope(Combat(hero.seat, monster.id, attacker=attacker)) as combat,
    ):
        approach = _choose_approach(ctx, hero, combat)
        if isinstance(approach, Tactic):
            roll = _roll(ctx, hero, combat, approach)
            combat.successes = roll.successes(roll.target)
        due = _side_effects(ctx, hero, combat, approach)
        eluding = approach.mode == "elude"
        if combat.successes:
            name, result = "win", monster.elude_win if eluding else monster.fight_win
        elif eluding and monster.elude_failure is not None:
            name, result = "failure", monster.elude_failure
        else:
            name, result = "failure", monster.failure
        on = Binding(hero.seat, monster.id)
        if not due and monster.id != NECROMANCER:  # there is nothing to order
            apply_outcomes(ctx, result, on)
            return
        if result:
            due.append(outcomes_due(ctx, Resolve(name), result, on))
        if monster.id == NECROMANCER and combat.successes and not eluding:
            due += _necromancer_beaten(ctx, hero)
        if attacker:
            due.append(Due(Resolve("attack"), partial(lose, ctx, hero, "secrecy"), "lost"))
        resolve_together(ctx, hero.seat, due)


def _necromancer_beaten(ctx: Ctx, hero: Hero) -> list[Due]:
    """Rulebook 8.2 and 11.1."""
    if ctx.state.blights[hero.location]:
        sacrifice = partial(destroy_one, ctx, hero, [hero.location], tuple(ctx.state.active))
        return [Due(Resolve("win"), sacrifice, "untouched")]
    if RELIC in hero.items:
        end_game(ctx, "slain")
    return []


def attack(ctx: Ctx, hero: Hero, *blights: str, extra_dice: int = 0) -> None:
    """Rulebook 4.1 and 15.2: each attack costs Secrecy, whether or not it succeeds."""
    location = hero.location
    combat = Combat(hero.seat, "", blights, attacker=True, extra_dice=extra_dice)
    with ctx.event(Attacked, hero.seat, blights), ctx.scope(combat):
        approach = _choose_approach(ctx, hero, combat)
        hits = [0] * len(blights)
        if isinstance(approach, Tactic):
            roll = _roll(ctx, hero, combat, approach)
            announce_cards(ctx, modifiers_in(ctx, location, "might"))
            needed = mights(ctx, location, blights)
            hits = list(map(successes, _share_out(ctx, hero, roll.values, needed), needed))
            if roll.rescued and not any(hits):
                hits[0] = 1
        combat.successes = sum(hits)
        due = _side_effects(ctx, hero, combat, approach)
        for blight, hit in zip(blights, hits, strict=True):
            if hit:
                destroy = partial(destroy_blight, ctx, hero, location, blight, (*ctx.state.active,))
                due.append(Due(Resolve("destroy", blight), destroy, "untouched"))
            elif defense := ctx.content.blights[blight].defense:
                suffer = partial(_suffer_defense, ctx, hero, combat, blight)
                due.append(Due(Resolve("defense", blight), suffer, defense))
            exposed = partial(lose, ctx, hero, "secrecy", exposure=True)
            due.append(Due(Resolve("attack"), exposed, "lost"))
        resolve_together(ctx, hero.seat, due)


def _share_out(
    ctx: Ctx, hero: Hero, values: tuple[int, ...], needed: Sequence[int]
) -> list[tuple[int, ...]]:
    """Divide the dice among the blights, highest first.

    A die is no choice if it misses them all, or once they are all beaten.
    """
    if len(needed) == 1:
        return [values]
    shares: list[tuple[int, ...]] = [() for _ in needed]
    options = [Assign(share + 1) for share in range(len(needed))]
    for value in sorted(values, reverse=True):
        if value < min(needed) or all(map(successes, shares, needed)):
            shares[needed.index(min(needed))] += (value,)
        else:
            share = ctx.ask(hero.seat, "split", options, Split(value, tuple(shares))).share
            shares[share - 1] += (value,)
    return shares


def _suffer_defense(ctx: Ctx, hero: Hero, combat: Combat, blight: str) -> None:
    combat.defense_skipped = False
    open_windows(ctx, hero, "attack_failed")
    if not combat.defense_skipped:
        apply_outcomes(ctx, ctx.content.blights[blight].defense, Binding(hero.seat, blight))

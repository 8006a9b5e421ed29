"""Rulebook, Turns: who goes next, and an Accursed's turn."""

from attrs import frozen

from tabletop_engine.core import PASS, Action, Effect, Successors, decide, decide_once, wants

from ...actions import Attack, Concerning, GoNext, Move, Rest, Search, Stand, Tumble, Use
from ...aliases import Ctx
from ...events import Rested, TurnBegan
from ...queries.sheets import values
from ...queries.table import adjacent_monsters, threatened
from ...state import Accursed, Turn
from ..bonuses import credit_cards
from ..combat import attack, attack_options, tumble, tumbles
from ..dark_master import intervene
from ..figures import turn_lights
from ..harm import expire, resurrect, suffer_fire, suffer_poison
from ..moments import OWN_TURN, just_before, shortcuts
from ..monsters.turn import begin_monster_turn
from ..rewards import check_fight_and_quest
from ..rolls import TWO_D6, roll
from ..turn_order import due_next, waiting
from .movement import moves, take_move
from .powers import usable_powers, use_power
from .preparation import CHANGES, last_changes, resume_trading
from .search import search, searches
from .tracks import refill_stamina


def anyone_waiting(ctx: Ctx) -> bool:
    return bool(waiting(ctx))


def take_turn(ctx: Ctx) -> Successors:
    state = ctx.state
    dungeon = state.dungeon
    if ctx.options.dark_master and dungeon.acting:
        dungeon.lull = False
        intervene(ctx, between_turns=True)
    just_before(ctx, "turn")
    dungeon.lull = False
    if not (due := due_next(ctx)):
        return None
    who = due[0]
    if len(due) > 1:
        chooser = ctx.options.players if ctx.options.dm_playing_order else state.leader
        choice = decide(
            ctx,
            chooser,
            "next_turn",
            lambda: [*map(GoNext, due_next(ctx)), *last_changes(ctx, chooser)],
            moment="next_turn",
        )
        dungeon.preparing = None
        if not isinstance(choice, GoNext):
            return resume_trading(ctx, chooser, choice)
        who = choice.figure
    dungeon.acting = who
    dungeon.acted += (who,)
    ctx.emit(TurnBegan, who)
    accursed = state.figure(who)
    if not isinstance(accursed, Accursed):
        return begin_monster_turn(ctx, who)
    if accursed.status == "dead":
        if accursed.healed >= 2 and roll(ctx, TWO_D6) <= accursed.healed:
            resurrect(ctx, accursed)
    else:
        if accursed.fire:
            just_before(ctx, "fire", accursed, accursed.id)
            suffer_fire(ctx, accursed)
        if accursed.poison:
            just_before(ctx, "poison", accursed, accursed.id)
            suffer_poison(ctx, accursed)
    if accursed.status != "alive":
        check_fight_and_quest(ctx)
        return None
    turn = dungeon.turn = Turn(accursed.seat, can_refill=accursed.spent_stamina > 0)
    if dungeon.monsters:
        turn.threats = tuple(m.id for m in adjacent_monsters(ctx, accursed) if not m.prone)
        credit_cards(ctx, accursed, "initiative")
    if turn.threats:
        credit_cards(ctx, accursed, "ignores_threat")
    if accursed.seat != dungeon.bearer:
        credit_cards(ctx, accursed, "light")
    if accursed.prone and not _stands(ctx, accursed, turn):
        return (EndTurn(),)
    turn_lights(ctx, accursed)
    return Act(), EndTurn()


def _stands(ctx: Ctx, accursed: Accursed, turn: Turn, about: Concerning | None = None) -> bool:
    """Getting up takes the whole Movement Phase."""
    if turn.stage != "before" or not wants(ctx, accursed.seat, "stand", Stand(), about):
        return False
    accursed.prone, turn.stage = False, "between"
    return True


@frozen
class EndTurn(Effect):
    def resolve(self, ctx: Ctx) -> None:
        dungeon = ctx.state.dungeon
        assert dungeon.turn is not None
        accursed, dungeon.turn = ctx.state.party[dungeon.turn.seat], None
        if accursed.boons:
            just_before(ctx, "turn_end", accursed, accursed.id)
        expire(ctx, "turn", accursed)
        dungeon.lull &= accursed.status == "alive"


@frozen
class Act(Effect):
    """One choice of the Accursed whose turn it is."""

    def resolve(self, ctx: Ctx) -> Successors:
        dungeon = ctx.state.dungeon
        turn = dungeon.turn
        assert turn is not None
        accursed = ctx.state.party[turn.seat]
        if accursed.status != "alive":
            return None
        if accursed.prone and not _stands(ctx, accursed, turn, Concerning("knocked_down")):
            return None
        if turn.seat != ctx.state.leader:
            just_before(ctx, "action")
        kind, options = _options(ctx, accursed, turn)
        first, on_allies = _allies_last(ctx, options)
        last = (*last_changes(ctx, turn.seat), PASS, *on_allies)
        choice = decide_once(ctx, turn.seat, kind, first, moment=OWN_TURN, facts=options, last=last)
        if choice is None:
            dungeon.focus = accursed.room
            check_fight_and_quest(ctx)
            return (self,)
        dungeon.preparing = None
        if choice is PASS:
            judge = shortcuts(ctx)
            dungeon.lull = judge is not None and judge.has_declined(ctx, turn, options)
            return None
        if turn.stage == "moving" and choice not in moves(ctx, accursed, turn.movement):
            turn.stage = "between"
        if isinstance(choice, CHANGES):
            return (*resume_trading(ctx, turn.seat, choice), self)
        _carry_out(ctx, accursed, turn, choice)
        check_fight_and_quest(ctx)
        return (self,)


def _allies_last(ctx: Ctx, options: list[Action]) -> tuple[list[Action], list[Action]]:
    """Attacks on allies are listed after the pass, so that one is never the first option."""
    attacks = [each for each in options if type(each) is Attack]
    on_allies: list[Action] = [a for a in attacks if type(ctx.state.figure(a.target)) is Accursed]
    return [each for each in options if each not in on_allies] if on_allies else options, on_allies


def _options(ctx: Ctx, accursed: Accursed, turn: Turn) -> tuple[str, list[Action]]:
    """The kind of decision and its options.

    What may follow a Phase is offered with it, and choosing that ends the Phase. So a pass always
    ends the turn. A square that a paused first move can still reach never costs the second.
    """
    stage = turn.stage
    powers = usable_powers(ctx, accursed, turn)
    if stage == "attacking" and (attacks := attack_options(ctx, accursed, turn)):
        return "attack", attacks + powers
    if stage == "moving_again" and (steps := moves(ctx, accursed, turn.movement)):
        return "movement", steps + powers
    if stage in ("attacking", "moving_again", "after"):
        return "end_of_turn", powers
    steps = moves(ctx, accursed, values(ctx, accursed)["movement"])
    actions = attack_options(ctx, accursed, turn) + searches(ctx, accursed)
    if stage == "between":
        return "attack", powers + actions + steps
    if stage == "moving":
        both = dict.fromkeys(moves(ctx, accursed, turn.movement) + steps)
        return "movement", [*both, *powers, *actions]
    if turn.can_refill and accursed.spent_stamina:
        steps.insert(0, Rest())
    if threatened(ctx, accursed):
        steps = tumbles(ctx, accursed) + steps
    return "movement" if steps else "attack", powers + steps + actions


def _carry_out(ctx: Ctx, accursed: Accursed, turn: Turn, choice: Action) -> None:
    ctx.state.dungeon.focus = accursed.room
    turn.came_from = accursed.square if turn.stage == "between" and type(choice) is Move else None
    if isinstance(choice, Use):
        if turn.stage in ("attacking", "moving_again"):
            turn.stage = "after"
        use_power(ctx, accursed, turn, choice.card)
    elif isinstance(choice, Attack):
        turn.stage = "attacking"
        attack(ctx, accursed, turn, choice)
    elif isinstance(choice, Tumble):
        turn.threats = ()
        tumble(ctx, accursed, choice)
    elif isinstance(choice, Search):
        turn.stage = "after"
        search(ctx, accursed, turn, choice.what)
    elif isinstance(choice, Rest):
        with ctx.event(Rested, accursed.seat):
            turn.stage = "between"
            refill_stamina(accursed, 1)
    else:
        if turn.stage in ("before", "between"):
            turn.stage = "moving" if turn.stage == "before" else "moving_again"
            turn.movement = values(ctx, accursed)["movement"]
        if not take_move(ctx, accursed, turn, choice):
            turn.stage = "between" if turn.stage == "moving" else "after"

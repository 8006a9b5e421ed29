"""The Turns stage, and an Accursed's turn."""

from typing import Final

from attrs import frozen

from tabletop_engine.core import PASS, Action, Effect, Successors

from .actions import Attack, GoNext, Heal, Rest, Resurrect, Search, Stand, Tumble, Use
from .combat import attack, attack_options, tumble, tumbles
from .dark_master import intervene
from .events import Rested, TurnBegan
from .harm import POISON_WOUNDS, expire, resurrect, suffer_fire, suffer_poison
from .heart import heart_uses, offer_heart, use_heart
from .monster_turns import begin_monster_turn
from .movement import moves, take_move
from .order import due_next, waiting
from .powers import usable_powers, use_power
from .queries import adjacent_monsters, threatened
from .rewards import settle
from .rolls import D3, TWO_D6, maximum, refill_stamina, roll
from .search import search, searches
from .sheets import values, wounds_left
from .state import Accursed, Ctx, Stage, Turn

_KINDS: Final[dict[Stage, str]] = {
    "before": "movement", "moving": "movement", "between": "attack", "attacking": "attack",
    "moving_again": "movement", "after": "end_of_turn",
}  # fmt: skip
_AFTER: Final[dict[Stage, Stage]] = {
    "before": "between", "moving": "between", "attacking": "after",
    "moving_again": "after",
}  # fmt: skip
_REST: Final = Rest()


def anyone_waiting(ctx: Ctx) -> bool:
    return bool(waiting(ctx))


def take_turn(ctx: Ctx) -> Successors:
    state = ctx.state
    dungeon = state.dungeon
    if ctx.options.dark_master and dungeon.acting:
        intervene(ctx, between_turns=True)
    offer_heart(ctx, "turn")
    if not (due := due_next(ctx)):
        return None
    chooser = ctx.options.players if ctx.options.dm_playing_order else state.leader
    who = ctx.ask(chooser, "next_turn", [*map(GoNext, due)]).who if len(due) > 1 else due[0]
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
            _before_a_tick(ctx, accursed, maximum(D3))
            suffer_fire(ctx, accursed)
        if accursed.poison:
            _before_a_tick(ctx, accursed, POISON_WOUNDS * accursed.poison)
            suffer_poison(ctx, accursed)
    if accursed.status != "alive":
        settle(ctx)
        return None
    turn = dungeon.turn = Turn(accursed.seat, can_refill=accursed.spent_stamina > 0)
    if dungeon.monsters:
        turn.threats = tuple([m.id for m in adjacent_monsters(ctx, accursed) if not m.prone])
    if accursed.prone:
        if ctx.ask(accursed.seat, "stand", (Stand(), PASS)) is PASS:
            return (EndTurn(),)
        accursed.prone, turn.stage = False, "between"
    return _TURN


def _before_a_tick(ctx: Ctx, accursed: Accursed, most: int) -> None:
    at_risk = [accursed] if most >= wounds_left(ctx, accursed) else []
    offer_heart(ctx, "conditions", at_risk, accursed.id)


@frozen
class EndTurn(Effect):
    def resolve(self, ctx: Ctx) -> None:
        dungeon = ctx.state.dungeon
        assert dungeon.turn is not None
        accursed, dungeon.turn = ctx.state.party[dungeon.turn.seat], None
        expire(ctx, "turn", accursed)


@frozen
class Act(Effect):
    """One choice of the Accursed whose turn it is."""

    def resolve(self, ctx: Ctx) -> Successors:
        turn = ctx.state.dungeon.turn
        assert turn is not None
        accursed = ctx.state.party[turn.seat]
        if accursed.status != "alive" or accursed.prone:
            return None
        leads = turn.seat == ctx.state.leader
        if not leads and turn.stage != "before":
            offer_heart(ctx, "action")
        options = _options(ctx, accursed, turn)
        if options and leads:
            options += heart_uses(ctx)
        options.append(PASS)
        choice = ctx.ask(turn.seat, _KINDS[turn.stage], options)
        if choice is not PASS:
            _do(ctx, accursed, turn, choice)
            settle(ctx)
        elif turn.stage in ("between", "after"):
            return None
        else:
            turn.stage = _AFTER[turn.stage]
        return _ACT


_ACT: Final = (Act(),)
_TURN: Final = (Act(), EndTurn())


def _options(ctx: Ctx, accursed: Accursed, turn: Turn) -> list[Action]:
    stage = turn.stage
    if stage in ("moving", "moving_again"):
        return moves(ctx, accursed, turn.movement)
    if stage == "attacking":
        return attack_options(ctx, accursed, turn)
    options = usable_powers(ctx, accursed, turn)
    if stage == "before":
        if threatened(ctx, accursed):
            options += tumbles(ctx, accursed)
        if turn.can_refill and accursed.spent_stamina:
            options.append(_REST)
    elif stage == "between":
        options += attack_options(ctx, accursed, turn)
        options += searches(ctx, accursed)
    if stage != "after":
        options += moves(ctx, accursed, values(ctx, accursed)["movement"])
    return options


def _do(ctx: Ctx, accursed: Accursed, turn: Turn, choice: Action) -> None:
    ctx.state.dungeon.focus = accursed.room
    if isinstance(choice, Use):
        use_power(ctx, accursed, turn, choice.power)
    elif isinstance(choice, Attack):
        turn.stage = "attacking"
        attack(ctx, accursed, turn, choice)
    elif isinstance(choice, (Heal, Resurrect)):
        use_heart(ctx, choice)
    elif isinstance(choice, Tumble):
        turn.threats = ()
        tumble(ctx, accursed, choice)
    elif isinstance(choice, Search):
        turn.stage = "after"
        search(ctx, accursed, turn, choice.what)
    elif choice is _REST:
        with ctx.event(Rested, accursed.seat):
            turn.stage = "between"
            refill_stamina(accursed, 1)
    else:
        if turn.stage in ("before", "between"):
            turn.stage = "moving" if turn.stage == "before" else "moving_again"
            turn.movement = values(ctx, accursed)["movement"]
        if not take_move(ctx, accursed, turn, choice):
            turn.stage = _AFTER[turn.stage]

"""The Turns stage, and an Accursed's turn."""

from typing import Final

from attrs import frozen

from tabletop_engine.core import PASS, Action, Effect, Successors, wants

from ...actions import Attack, GoNext, Heal, Move, Rest, Resurrect, Search, Stand, Tumble, Use
from ...aliases import Ctx
from ...events import Rested, TurnBegan
from ...queries.sheets import values, wounds_left
from ...queries.table import adjacent_monsters, threatened
from ...state import Accursed, Turn
from ..combat import attack, attack_options, tumble, tumbles
from ..dark_master import intervene
from ..harm import POISON_WOUNDS, expire, resurrect, suffer_fire, suffer_poison
from ..monsters.turn import begin_monster_turn
from ..rewards import settle
from ..rolls import D3, TWO_D6, roll
from ..turn_order import due_next, waiting
from .heart import after_a_turn, heart_uses, offer_heart, use_heart
from .movement import moves, take_move
from .powers import aid_on_offer, usable_powers, use_power
from .preparation import CHANGES, last_changes, reopen_trading
from .search import search, searches
from .tracks import refill_stamina

_REST: Final = Rest()
_HEAL_ALONE: Final[list[Action]] = [Heal()]


def anyone_waiting(ctx: Ctx) -> bool:
    return bool(waiting(ctx))


def take_turn(ctx: Ctx) -> Successors:
    state = ctx.state
    dungeon = state.dungeon
    if ctx.options.dark_master and dungeon.acting:
        dungeon.lull = False
        intervene(ctx, between_turns=True)
    after_a_turn(ctx, "turn")
    if not (due := due_next(ctx)):
        return None
    who = due[0]
    if len(due) > 1:
        chooser = ctx.options.players if ctx.options.dm_playing_order else state.leader
        choice = ctx.ask(chooser, "next_turn", [*map(GoNext, due), *last_changes(ctx, chooser)])
        dungeon.preparing = None
        if not isinstance(choice, GoNext):
            return reopen_trading(ctx, chooser, choice)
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
            _before_a_tick(ctx, accursed, D3.most)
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
        if not wants(ctx, accursed.seat, "stand", Stand()):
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
        dungeon.lull &= accursed.status == "alive"


@frozen
class Act(Effect):
    """One choice of the Accursed whose turn it is."""

    def resolve(self, ctx: Ctx) -> Successors:
        dungeon = ctx.state.dungeon
        turn = dungeon.turn
        assert turn is not None
        accursed = ctx.state.party[turn.seat]
        if accursed.status != "alive" or accursed.prone:
            return None
        leads = turn.seat == ctx.state.leader
        kind, options = _options(ctx, accursed, turn)
        offered = not leads and turn.stage != "before"
        if offered and offer_heart(ctx, "action"):
            kind, options = _options(ctx, accursed, turn)
        heart = heart_uses(ctx) if leads else []
        if not options and heart == _HEAL_ALONE:  # a resurrection could give the turn more to do
            heart = []
        choice = ctx.ask(turn.seat, kind, [*options, *heart, *last_changes(ctx, turn.seat), PASS])
        if choice not in heart:
            dungeon.preparing = None
            if turn.stage == "moving" and choice is not PASS:
                goes_on = choice in moves(ctx, accursed, turn.movement)
                turn.stage = "moving" if goes_on else "between"
        if choice is PASS:
            over = True
        elif isinstance(choice, CHANGES):
            return (*reopen_trading(ctx, turn.seat, choice), self)
        elif turn.stage == "between" and isinstance(choice, Move):
            over = _move_again(ctx, accursed, turn, choice, options)
        else:
            over = False
            _do(ctx, accursed, turn, choice)
            settle(ctx)
        declined = bool(heart) and (choice is PASS or heart == _HEAL_ALONE)
        just_asked = offered and not options and len(ctx.state.living) < len(ctx.state.present)
        dungeon.lull = over and (declined or just_asked)
        return None if over else _ACT


_ACT: Final = (Act(),)
_TURN: Final = (Act(), EndTurn())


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
        steps.insert(0, _REST)
    if threatened(ctx, accursed):
        steps = tumbles(ctx, accursed) + steps
    return "movement" if steps else "attack", powers + steps + actions


def _move_again(
    ctx: Ctx, accursed: Accursed, turn: Turn, move: Move, options: list[Action]
) -> bool:
    """Say whether the move ends the turn: it does if it leaves only aid that was just declined."""
    monsters = ctx.state.dungeon.monsters
    declined, targets = aid_on_offer(ctx, accursed, options), [each.target for each in monsters]
    _do(ctx, accursed, turn, move)
    settle(ctx)
    if turn.stage != "after" or targets != [each.target for each in monsters]:
        return False
    uses = usable_powers(ctx, accursed, turn)
    return all(isinstance(use, Use) and use.card in ctx.content.aids for use in uses) and all(
        each in declined for each in aid_on_offer(ctx, accursed, uses)
    )


def _do(ctx: Ctx, accursed: Accursed, turn: Turn, choice: Action) -> None:
    ctx.state.dungeon.focus = accursed.room
    if isinstance(choice, Use):
        if turn.stage in ("attacking", "moving_again"):
            turn.stage = "after"
        use_power(ctx, accursed, turn, choice.card)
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
            turn.stage = "between" if turn.stage == "moving" else "after"

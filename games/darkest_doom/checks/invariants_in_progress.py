"""What must hold of the turn, battle, check or roll that is going on."""

from typing import Final

from tabletop_engine.core import Scope, invariant, require

from ..aliases import Table
from ..cards import FACES, FATE_DIE, LEVELS, PATTERN_LENGTH, PRIESTESS
from ..state import CREATURE_NAMES, MOST_USES, Arrival, Battle, Check, FateRoll, Side, Turn, Wound

_ONCE_A_TURN: Final = ("blood_step", "temple")
_AMBUSHES: Final = ("pool", "trap", "mosh", "purify", "card")
_FACES: Final = frozenset(FACES)


@invariant("invariant.in-progress")
def nothing_is_left_over_between_actions(table: Table) -> None:
    state = table.state
    if table.result is None and table.asking in ("", "action"):
        is_absorbed = any(each.role == "absorbed" for each in state.guardians)
        face_up = (table.content.leader_card,) if is_absorbed else ()
        require(state.resolving == face_up, "a card was not put away", resolving=state.resolving)
        for each in state.creatures:
            require(
                not (each.target or each.done or each.struck),
                "its activation is over",
                creature=each,
            )


@invariant("invariant.in-progress")
def what_is_in_progress_is_on_the_table(table: Table) -> None:
    scopes = table.state.scopes
    single = [scope.tag for scope in scopes if isinstance(scope, (Turn, Battle, Check, FateRoll))]
    require(len(single) == len(set(single)), "something is in progress twice", scopes=single)
    for scope in scopes if table.result is None else ():
        _check_scope(table, scope)


def _check_scope(table: Table, scope: Scope) -> None:
    match scope:
        case Turn():
            _check_turn(table, scope)
        case Battle(attacker, defender):
            require(attacker.figure != defender.figure, "it fights itself", figure=attacker.figure)
            _check_side(table, attacker)
            _check_side(table, defender)
        case Check(side, purpose, pattern, harm):
            if purpose == "magic_defence":
                fits = harm > 0 and not pattern
            else:
                fits = purpose in _AMBUSHES and not harm and 0 < len(pattern) <= PATTERN_LENGTH
            require(
                fits and side.rolls and _FACES.issuperset(pattern), "no such check", check=scope
            )
            require(not side.extra_dice, "a check adds dice only after its roll", side=side)
            _check_side(table, side)
        case Wound(figure, harm):
            require(harm >= 0 and table.state.figure(figure), "no such Harm", wound=scope)
        case FateRoll(results, quest):
            seats = range(len(table.state.guardians))
            is_rolled = all(seat in seats and n in FATE_DIE.faces for seat, n in results.items())
            require(is_rolled, "no such roll", results=results)
            require(not quest or quest in table.content.quests, "no such Quest", quest=quest)
        case Arrival(figure):
            _require_figure(table, figure)


def _check_turn(table: Table, turn: Turn) -> None:
    state = table.state
    is_due = 0 <= turn.seat < len(state.guardians) and turn.seat not in state.waiting
    require(is_due, "it is not this seat's turn", seat=turn.seat, waiting=state.waiting)
    _require_few_uses(table, turn.used, ("lure", *_ONCE_A_TURN))
    if volley := turn.volley:
        _require_figure(table, volley.figure)
        require(volley.harm < volley.harm_supply, "it should have killed", volley=volley)


def _check_side(table: Table, side: Side) -> None:
    if side.figure != PRIESTESS:
        _require_figure(table, side.figure)
    _require_few_uses(table, side.used)
    if side.rolls:
        has_line = side.card or side.attacks or side.harm_supply or side.level != LEVELS[0]
        require(not has_line, "a player draws no Creature Attack card", side=side)
        require(_FACES.issuperset(side.dice + side.symbols), "no such face", side=side)
        require(side.rolled or not side.dice, "it has yet to roll", side=side)
    else:
        is_drawn = side.card in table.content.creature_attacks and side.level in LEVELS
        require(is_drawn and side.card in table.state.resolving, "no such line", side=side)
        has_dice = side.dice or side.symbols or side.extra_dice or side.used
        require(not has_dice, "only players have dice and Equipment", side=side)


def _require_figure(table: Table, name: str) -> None:
    """A figure may have been killed in what is still going on."""
    is_known = name in CREATURE_NAMES or name in [each.name for each in table.state.guardians]
    require(is_known, "there is no such figure", figure=name)


def _require_few_uses(table: Table, used: tuple[str, ...], besides: tuple[str, ...] = ()) -> None:
    for each in used:
        is_known = each in (
            *table.content.decks["equipment"],
            *table.content.standing_abilities,
            *besides,
        )
        most = 1 if each in _ONCE_A_TURN else MOST_USES
        require(is_known and used.count(each) <= most, "it cannot be used so often", used=used)

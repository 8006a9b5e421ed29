"""The options that are chosen by square, or by a word, and not by number."""

from typing import Final

from tabletop_engine.core import Action, Pick, Square, step

from ... import actions as a
from ...aliases import View
from ...cards import Harmful
from ...cards.words import square_name
from ...queries.aiming import aims, caught
from ...rules.accursed.movement import moves
from ...state import Accursed, Character
from ..names import card_name, figure_called

_MOST_LISTED: Final = 3
"""More figures than this to attack or to pick are named by their squares."""
_LONG_LIST: Final = 8
_BY_NAME: Final = (
    "name",
    "deal",
    "dm_card",
    "dm_quest",
    "dm_second_quest",
    "dm_spawn",
    "dm_special",
)
"""The decisions whose options are no more than names, of which a long list is typed."""
_VERBS: Final = {Pick: "Type one of", a.Give: "Offer", a.Take: "Ask for"}
_HEADINGS: Final = {a.Move: "Move to", a.Tumble: "Tumble to", a.Aim: "Aim at", a.Place: "Squares"}
_SECOND_MOVE: Final = "Give up attacking, and move to"


def mover(view: View) -> Character:
    """The figure that the decision is for."""
    state, decision = view.state, view.decision
    if decision and decision.seat == view.seat and decision.kind in ("dm_move", "dm_attack"):
        figure = figure_called(view, view.about.figure)
        assert figure is not None
        return figure
    if view.seat < len(state.party):
        return state.party[view.seat]
    return state.party[state.dungeon.bearer or 0]


def square_of(view: View, option: Action) -> Square | None:
    """The square that an option names, or on which its target stands."""
    match option:
        case a.Move(dx, dy) | a.Tumble(dx, dy) | a.Aim(dx, dy):
            return step(mover(view).square, (dx, dy))
        case a.Place(number):
            places: a.Places = view.about
            return places.squares[number]
        case a.Attack(id_) | a.Target(id_):
            figure = figure_called(view, id_)
            return figure.square if figure else None
    return None


def is_on_an_ally(view: View, option: Action) -> bool:
    by_accursed = isinstance(option, a.Attack) and view.seat < len(view.state.party)
    return by_accursed and isinstance(view.state.figure(getattr(option, "target", "")), Accursed)


def harms_only_allies(view: View, option: Action) -> bool:
    """Whether it uses a harmful area that can catch no Monster, wherever it is aimed."""
    if not isinstance(option, a.Use):
        return False
    power, me = view.content.powers[option.card], view.state.party[view.seat]
    if power.target != "area" or not any(isinstance(each, Harmful) for each in power.do):
        return False
    areas = (each for each in aims(view, me, power) if isinstance(each, a.Aim))
    return all(isinstance(f, Accursed) for aim in areas for f in caught(view, me, power, aim))


def is_second_move(view: View, option: Action) -> bool:
    turn, me = view.state.dungeon.turn, mover(view)
    if turn is None or not isinstance(me, Accursed) or not isinstance(option, a.Move):
        return False
    paused = turn.stage == "moving"
    return turn.stage == "between" or (paused and option not in moves(view, me, turn.movement))


def weapon_name(view: View, weapon: str) -> str:
    return {"both": "both weapons", "unarmed": "bare hands"}.get(weapon) or card_name(view, weapon)


def typed(view: View) -> dict[str, dict[str, Action]]:
    options, kind = view.legal_actions(), view.decision.kind if view.decision else ""
    figures = [e for e in options if isinstance(e, (a.Attack, a.Target))]
    crowded = sum(not is_on_an_ally(view, each) for each in figures) > _MOST_LISTED
    by_square = kind != "aim" or view.content.powers[view.about.what].target == "area"
    groups: dict[str, dict[str, Action]] = {}
    taken: set[str] = set()

    def add(heading: str, option: Action, *words: str) -> None:
        if word := next((each for each in words if each not in taken), ""):
            taken.add(word)
            groups.setdefault(heading, {})[word] = option

    placed = [(square, each) for each in options if (square := square_of(view, each))]
    weapons = [*dict.fromkeys(each.weapon for each in figures if isinstance(each, a.Attack))]
    for square, option in sorted(placed, key=lambda pair: pair[0][::-1]):
        name = square_name(square)
        if is_on_an_ally(view, option):
            continue
        if type(option) in _HEADINGS and by_square:
            heading = _SECOND_MOVE if is_second_move(view, option) else _HEADINGS[type(option)]
            add(heading, option, name, f"{name}-{option.verb}")
        elif isinstance(option, a.Attack) and crowded:
            suffix = f"/{weapons.index(option.weapon) + 1}" * (option.weapon != weapons[0])
            heading = (
                "Attack"
                if kind == "dm_attack"
                else f"Attack with {weapon_name(view, option.weapon)}"
            )
            add(heading, option, name + suffix)
        elif isinstance(option, a.Target) and crowded and view.state.in_combat:
            add("The figure on", option, name)
    for option in options:
        if is_on_an_ally(view, option) and (target := square_of(view, option)):
            add("Also", option, f"hit-ally-{square_name(target)}")
        elif isinstance(option, a.Use) and harms_only_allies(view, option):
            add("Also", option, f"hit-allies-{option.card.replace('_', '-')}")
        elif isinstance(option, (a.Unequip, a.Trade)) and kind not in ("prepare", "free_hand"):
            add("Also", option, str(option).replace(" ", "-").replace("_", "-"))
        elif type(option) in _VERBS and kind in _BY_NAME and len(options) > _LONG_LIST:
            word = "-".join(str(option).replace("_", " ").split()[1:])
            add(_VERBS[type(option)], option, word, f"{word}-{option.verb}")
    return groups

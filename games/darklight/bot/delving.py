"""The bot in a dungeon."""

from collections.abc import Callable
from typing import Any

from tabletop_engine.core import PASS, Action, Square, chebyshev, step, turned

from .. import actions as a
from ..aliases import View
from ..cards import LOCKPICKS, Consumable, Power, Skill, Spell
from ..queries.aiming import aims, caught
from ..queries.geometry import FAR
from ..queries.shapes import GOAL
from ..queries.sheets import values, wounds_left
from ..queries.table import board, lit_tiles, quest_of, squares_of, tiles_of
from ..rules.accursed.movement import moves
from ..rules.combat import kind_of, weapons_for
from ..state import FACE_DOWN, Accursed, Character, Monster
from ..tools.odds import chance_to_roll
from ..vocabulary.effects.on_characters import Healing
from ..vocabulary.objectives import Bring, Clear, Reach
from .worth import good_of


def me(view: View) -> Accursed:
    return view.state.party[view.seat]


def best(options: list[Any], score: Callable[[Any], Any]) -> Action:
    choice: Action = max(options, key=score)
    return choice


def _effect_on(view: View, power: Power, figure: Character) -> float:
    good = good_of(power.do, values(view, figure)["armour"], figure.wounds)
    if isinstance(figure, Monster):
        return min(-good, wounds_left(view, figure) + 1)
    low = wounds_left(view, figure) <= 6
    if any(isinstance(each, Healing) for each in power.do) and figure.wounds < 4:
        return 0
    return good * (2 if low or good < 0 else 1)


def _aim_worth(view: View, power: Power, aim: Action) -> float:
    if isinstance(aim, a.Aim):
        if power.target == "direction":
            x, y = me(view).square
            ahead = [
                m
                for m in view.state.dungeon.monsters
                if chebyshev(m.square, (x + 2 * aim.dx, y + 2 * aim.dy)) <= 1
            ]
            return 2.0 * len(ahead)
        return sum(_effect_on(view, power, each) for each in caught(view, me(view), power, aim))
    figure = view.state.figure(aim.figure) if isinstance(aim, a.Target) else None
    return _effect_on(view, power, figure) if figure else 0


def _power_worth(view: View, name: str) -> float:
    power, mine = view.content.powers[name], me(view)
    if power.target == "area" and not view.state.in_combat:
        return 0
    worth = max(_aim_worth(view, power, aim) for aim in aims(view, mine, power))
    if isinstance(power, Spell):
        worth *= chance_to_roll(min(4, mine.source), power.cost - values(view, mine)["casting"])
        return worth - (3 if wounds_left(view, mine) <= 2 else 0.5)
    if isinstance(power, Consumable):
        return worth - (7 if power.target == "area" else 3)
    stamina = power.stamina if isinstance(power, Skill) else 0
    return worth - 1.2 * stamina - 2 * (power.id in view.content.items)


def _goals(view: View) -> tuple[Square, ...]:
    """The squares to make for while there is no fight."""
    dungeon, ground, mine = view.state.dungeon, board(view), me(view)
    tasks = quest_of(view).objective
    wanted = [task.site for task in tasks if isinstance(task, (Bring, Clear))]
    carried = [task.site for task in tasks if isinstance(task, Bring)]
    tiles = [
        f.tile for f in dungeon.fixtures if f.what in wanted and (f.tile or f.what not in carried)
    ]
    tiles += [
        c.tile
        for c in dungeon.chests
        if c.what == FACE_DOWN and c.tile in ground.adjoining[mine.room]
    ] * (not quest_of(view).round_limit)
    if tiles:
        return tuple(square for tile in dict.fromkeys(tiles) for square in ground.floors[tile])
    if dungeon.piles and dungeon.revealed is None:
        number = max(dungeon.piles)
        archway = dungeon.layout.archways[number]
        handles = tuple(square for square, doors in ground.handles.items() if number in doors)
        back = turned(archway.facing, 2)
        return handles or tuple(step(square, back) for square in archway.squares)
    if carried:
        return tuple(ground.floors[0])
    return ground.marked(GOAL) if any(isinstance(task, Reach) for task in tasks) else ()


def _shoots(view: View, mine: Accursed) -> bool:
    held = [view.content.items[item] for item in mine.equipped]
    return any("ranged" in each.keywords for each in held) or bool(mine.spells and mine.source)


def _best_move(view: View, steps: list[a.Move]) -> Action:
    mine, ground, monsters = me(view), board(view), view.state.dungeon.monsters
    if monsters:
        foes = tuple(square for each in monsters for square in squares_of(each))
        near = tuple(
            s
            for m in monsters
            for f in squares_of(m)
            for s in (ground.adjacent if m.size == 1 else ground.touching)[f]
        )
        field, lit = ground.distances(near), lit_tiles(view)
        seen = (
            [s for s in foes if lit.intersection(ground.tiles_at[s])] if _shoots(view, mine) else []
        )

        def cost(square: Square) -> int:
            gap = field.get(square, FAR)
            if gap and any(chebyshev(square, s) <= 6 and ground.sees(square, s) for s in seen):
                return -min(gap, 2)
            return gap

    elif goals := _goals(view):
        field = ground.distances(goals)

        def cost(square: Square) -> int:
            return field.get(square, FAR)

    else:
        return PASS
    move = min(steps, key=lambda each: cost(step(mine.square, (each.dx, each.dy))))
    return move if cost(step(mine.square, (move.dx, move.dy))) < cost(mine.square) else PASS


def _ready_to_open(view: View) -> bool:
    """Wait a little for the others, and for Stamina."""
    state, mine = view.state, me(view)
    if state.in_combat or state.dungeon.revealed is not None:
        return False
    if any(not state.dungeon.layout.archways[number].door for number in state.dungeon.piles):
        return False
    together = all(chebyshev(each.square, mine.square) <= 5 for each in state.living)
    return together or state.dungeon.darkness >= 5


def _attack_worth(view: View, attack: a.Attack) -> float:
    target, mine = view.state.figure(attack.target), me(view)
    if not isinstance(target, Monster):
        return -1
    weapons = weapons_for(view, mine, attack.weapon)
    mean = sum(each.damage.mean for each in weapons if each.damage) or 1
    melee = kind_of(view, mine, weapons) == "melee"
    mean += values(view, mine)["strength" if melee else "perception"]
    dealt = max(0.3, mean - values(view, target)["armour"]) * (0.7 if len(weapons) != 1 else 1)
    return min(1.0, dealt / wounds_left(view, target)) + dealt / 100


def _worth_searching(view: View, what: str) -> bool:
    if what == "locked_chest":
        return LOCKPICKS in me(view).belt
    card = view.content.fixtures.get(what)
    if card is not None and card.carried:
        return 0 not in tiles_of(view, me(view))
    return what != "room"


def take_turn(view: View, options: list[Action]) -> Action:
    kinds: dict[type, list[Any]] = {}
    for option in options:
        kinds.setdefault(type(option), []).append(option)
    state, mine = view.state, me(view)
    powers = {each: _power_worth(view, each.card) for each in kinds.get(a.Use, ())}
    if powers and max(powers.values()) > 0.5:
        return best(list(powers), powers.get)
    attacks = {each: _attack_worth(view, each) for each in kinds.get(a.Attack, ())}
    if attacks and max(attacks.values()) > 0:
        return best(list(attacks), attacks.get)
    for each in kinds.get(a.Search, ()):
        if not state.in_combat and _worth_searching(view, each.what):
            return best([each], str)
    if a.Open in kinds and _ready_to_open(view):
        return best(kinds[a.Open], lambda each: each.archway)
    if a.Tumble in kinds and _shoots(view, mine) and not mine.source:
        foes = [square for each in state.dungeon.monsters for square in squares_of(each)]
        return best(
            kinds[a.Tumble],
            lambda t: min(chebyshev(step(mine.square, (t.dx, t.dy)), s) for s in foes),
        )
    tired = a.Rest in kinds and not state.in_combat and not quest_of(view).round_limit
    chest = not state.in_combat and any(
        c.what == FACE_DOWN and c.tile == mine.room for c in state.dungeon.chests
    )
    stays = tired or (chest and a.Search not in kinds) or a.Move not in kinds
    if not stays and (move := _best_move(view, kinds[a.Move])) is not PASS:
        return move
    return a.Rest() if a.Rest in kinds else PASS


def move_first(view: View, options: list[Action]) -> Action:
    """The Attack Phase is on offer too, but is judged only once the Movement Phase is declined."""
    turn = view.state.dungeon.turn
    if turn is not None and turn.stage != "before":
        first = moves(view, me(view), turn.movement)
    else:
        first = [each for each in options if not isinstance(each, (a.Attack, a.Search))]
    choice = take_turn(view, first)
    return take_turn(view, options) if choice is PASS and len(first) < len(options) else choice


def use_heart(view: View, options: list[Action]) -> Action:
    state = view.state
    roll, why = state.dungeon.darkness, view.about
    if isinstance(options[0], a.Resurrect) and (roll >= 3 or len(state.living) == 1):
        return options[0]
    healed = sum(min(roll, each.wounds) for each in state.living)
    target = state.figure(why.figure)
    exposed = state.living if why.what == "volley" else filter(None, [target])
    desperate = roll >= 2 and any(wounds_left(view, each) <= 4 for each in exposed)
    worthwhile = roll >= 4 and healed >= 0.8 * roll * len(state.living)
    return a.Heal() if a.Heal() in options and (desperate or worthwhile) else PASS


def defend(view: View, options: list[Action]) -> Action:
    blow, mine = view.about, me(view)
    have = values(view, mine)
    harm = (blow.least + blow.most) / 2 - have["endurance" if blow.critical else "armour"]
    attacker = view.state.figure(blow.attacker)
    if attacker and blow.kind == "melee" and harm >= min(5, wounds_left(view, mine)):
        for each in options:
            if isinstance(each, a.Tumble):
                square = step(mine.square, (each.dx, each.dy))
                if all(chebyshev(square, s) > 1 for s in squares_of(attacker)):
                    return each
    return a.Evade() if harm >= 1.5 else PASS


def aim(view: View, options: list[Action]) -> Action:
    power = view.content.powers[view.about.what]
    return best(options, lambda each: _aim_worth(view, power, each))


def spend_source(view: View, options: list[Action]) -> Action:
    needed = view.content.spells[view.about.what].cost - values(view, me(view))["casting"]
    return options[
        next((n for n in range(len(options)) if chance_to_roll(n + 1, needed) > 0.75), -1)
    ]


def next_turn(view: View, options: list[Action]) -> Action:
    """Those nearest the goal go first, so that they do not block the others."""
    state = view.state
    if view.seat >= len(state.party) or state.in_combat:
        return options[0]
    field = board(view).distances(_goals(view))
    squares = {a.GoNext(each.id): each.square for each in state.party}
    turns = [each for each in options if each in squares]
    return best(turns, lambda each: -field.get(squares[each], FAR))


ANSWERS: dict[str, Callable[[View, list[Action]], Action]] = {
    "movement": move_first,
    "attack": take_turn,
    "end_of_turn": take_turn,
    "heart": use_heart,
    "defend": defend,
    "target": aim,
    "aim": aim,
    "source": spend_source,
    "next_turn": next_turn,
    "explore": lambda view, options: options[-1],
    "light": lambda view, options: options[-1],
    "reroll": lambda view, options: options[view.about.what != "miss"],
}

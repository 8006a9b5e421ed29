"""The chance to win from a position, for search: to survive, times to be in time.

Each is a logistic function of a few signs, of which the chief is the exact chance to survive a
`Gauntlet` like the rest of this game. A sign has two weights, one for when the Boss is at hand and
one for the start of the game, and progress slides from one to the other. More of a sign is always
better, so only a constant may be negative. The weights are fitted to the heuristic bot's games by
`tests/games/light_in_the_dark/fit_evaluation.py`.
"""

from collections.abc import Iterator, Mapping
from math import exp, log
from typing import Final, TypeAlias

from ..aliases import Position
from ..bot.worth import STEPS_PER_CARD, cards_to_boss, item_worth, spare_moves, way_on
from ..queries.table import advantage, board, distances, rounds_left, strength_rounds, totals
from ..rules.endings import VICTORY
from ..state import PLAYER, Combat, MoveAction
from .gauntlet import Gauntlet, chance_after, chance_to_survive
from .odds import wound_odds

SURVIVAL: Final = {
    "constant": (0.655, 1.917),
    "gauntlet": (0.891, 0.508),
    "threats": (0.056, 0.762),
    "items": (0.023, 0.134),
    "modifier": (0.079, 0.0),
    "final_modifier": (0.0, 0.78),
    "steps": (0.088, 0.0),
}
PUNCTUALITY: Final = {
    "constant": (0.489, 0.069),
    "spare_moves": (0.964, 0.191),
    "rounds_left": (0.065, 0.861),
    "speed": (1.029, 0.0),
    "boss_in_reach": (0.941, 0.023),
}

Signs: TypeAlias = dict[str, float]
_STEPS_IF_CUT_OFF: Final = 8
_FIGHTS_PER_CARD: Final = 0.8
_MOST_FIGHTS: Final = 20
_PACE: Final = 0.75
"""The rounds that the rest of a game takes, as a share of the bot's cautious estimate."""
_FADE: Final = 0.6
"""How much less an Enemy counts for each round that it needs to arrive."""


def evaluate(at: Position) -> list[float]:
    """In a campaign, the share of its games that the player can expect to win."""
    state, combat = at.state, at.state.find(Combat)
    if not state.layout:
        chance = 0.5
    elif combat and combat.enemy == state.boss:
        chance = _boss_fight(at, combat)
    else:
        far, survival, punctuality = signs(at)
        chance = _logistic(SURVIVAL, survival, far) * _logistic(PUNCTUALITY, punctuality, far)
    if not at.options.campaign:
        return [chance]
    games, won = len(at.content.ladder), sum(each.ending == VICTORY for each in state.records)
    return [(won + chance + 0.5 * (games - len(state.records) - 1)) / games]


def traits(at: Position) -> Iterator[tuple[int, str]]:
    """Labels for the reports of simulations: the Hero of the last game."""
    if at.state.hero.sheet:
        yield PLAYER, at.state.hero.sheet


def _logistic(weights: Mapping[str, tuple[float, float]], values: Signs, far: float) -> float:
    score = sum(values[name] * (a + (b - a) * far) for name, (a, b) in weights.items())
    return 1 / (1 + exp(-max(-30, min(30, score))))


def _log_odds(chance: float) -> float:
    return log((chance + 0.005) / (1.005 - chance))


def _either_side(amount: float) -> tuple[tuple[int, float], ...]:
    """The whole numbers around `amount`, each with its share."""
    whole = int(amount)
    return (whole, 1 + whole - amount), (whole + 1, amount - whole)


def _items(at: Position) -> float:
    return sum(item_worth(at, held) for held in at.state.hero.items if held.uses)


def _health_after_the_dice(at: Position, combat: Combat) -> tuple[int, int]:
    """The Hero's and the Enemy's. A Hero who is still being asked may yet be saved."""
    health = at.state.hero.health
    if not (combat.black and combat.health):
        return health, combat.health
    hero, enemy = totals(at)
    return max(1, health - (hero < enemy)), combat.health - (hero >= enemy)


def _boss_fight(at: Position, combat: Combat) -> float:
    health, left = _health_after_the_dice(at, combat)
    if not left:
        return 1.0
    lead, spread = advantage(at, combat.space), _either_side(health + 0.6 * _items(at))
    return min(1.0, sum(share * sum(wound_odds(lead, left, whole)) for whole, share in spread))


def signs(at: Position) -> tuple[float, Signs, Signs]:
    """How far off the Boss is, from 0 to 1, and the signs of survival and of being in time."""
    state, content = at.state, at.content
    hero, move = state.hero, state.find(MoveAction)
    steps = way_on(at).get(hero.space, _STEPS_IF_CUT_OFF)
    cards, rounds = cards_to_boss(at), rounds_left(at)
    spare = spare_moves(at, steps)
    if move and not state.find(Combat):
        spare += max(0, hero.speed - move.spent) / hero.speed
    needed = (
        max(0, at.content.numbers.move_actions * rounds + state.moves_left - spare)
        / at.content.numbers.move_actions
    )
    finish = state.round + _PACE * needed - state.moves_left / at.content.numbers.move_actions + 1
    doubt = 1 + needed / 2
    icons = [
        min(1, max(0, 0.5 + (finish - due) / doubt))
        for due in strength_rounds(at)
        if due > state.round
    ]
    final_modifier = min(at.content.numbers.strength_modifiers, state.modifier + sum(icons))
    fights = min(_MOST_FIGHTS, _FIGHTS_PER_CARD * cards)
    survival = {
        "constant": 1.0,
        **_fights(at, fights, final_modifier),
        "items": _items(at),
        "modifier": -state.modifier,
        "final_modifier": -final_modifier,
        "steps": -min(steps, 12),
    }
    punctuality = {
        "constant": 1.0,
        "spare_moves": min(spare, 20),
        "rounds_left": log(1 + rounds),
        "speed": hero.speed,
        "boss_in_reach": bool(state.boss) and steps <= content.figures[state.boss].speed,
    }
    return min(1, (cards + steps / STEPS_PER_CARD) / len(content.terrain)), survival, punctuality


def _fights(at: Position, fights: float, final_modifier: float) -> Signs:
    """The gauntlet ahead, with any combat in progress, and what Enemies nearby add to it."""
    state, content = at.state, at.content
    hero, combat = state.hero, state.find(Combat)
    arms = sum(content.items[held.card].strength for held in hero.items)
    health, left = _health_after_the_dice(at, combat) if combat else (hero.health, 0)
    ground, strength = board(at).strength, hero.strength

    def first(run: Gauntlet, count: int, enemy: str, left: int, space: str) -> float:
        bonus = state.modifier + ground[space]
        return chance_after(run, count, health, strength, enemy, left, bonus)

    runs, chance, counts = {}, 0.0, _either_side(fights)
    for modifier, share in _either_side(final_modifier):
        run = Gauntlet(content, hero.sheet, arms, state.modifier, modifier, state.boss)
        runs[modifier] = run
        for count, part in counts:
            if not share * part:
                continue
            if combat:
                ahead = first(run, count, combat.enemy, left, combat.space)
            else:
                ahead = chance_to_survive(run, count, health, strength)
            chance += share * part * ahead
    run, count = runs[round(final_modifier)], round(fights)
    usual = _log_odds(chance_to_survive(run, count, health, strength))
    steps, threats = distances(at, hero.space), 0.0
    for space, enemy in state.enemies.items():
        if space in steps and enemy != state.boss and not (combat and combat.space == space):
            card = content.enemies[enemy]
            change = _log_odds(first(run, count, enemy, card.health, space)) - usual
            if change < 0:
                threats += _FADE ** ((steps[space] - 1) / (card.speed + 1)) * change
    return {"gauntlet": _log_odds(chance), "threats": threats}

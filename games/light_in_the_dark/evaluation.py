"""The chance to win from a position, for search: to survive, times to be in time.

Each is a logistic function of a few signs. A sign has two weights, one for when the Boss is at hand
and one for the start of the game, and progress slides from one to the other. More of a sign is
always better, so no weight but a constant is negative, and search cannot profit from a quirk. They
are fitted to the heuristic bot's games by `tests/games/light_in_the_dark/fit_evaluation.py`.
"""

from collections.abc import Mapping
from functools import lru_cache
from math import exp, log
from typing import Final

from .bot import cards_to_boss, item_worth, spare_moves, way_on
from .odds import chance_to_hit, wound_odds
from .queries import advantage, distances, hero_bonus, rounds_left, strength_rounds, totals
from .scoring import VICTORY
from .state import MAX_MODIFIER, MOVE_ACTIONS, At, Combat, MoveAction
from .tracks import room

SURVIVAL: Final = {
    "constant": (-2.743, -0.132),
    "log_health": (0.807, 0.205),
    "lead": (0.429, 0.262),
    "ongoing_strength": (0.0, 0.259),
    "strength_icons_to_come": (0.616, 0.196),
    "items": (0.0, 0.0),
    "speed": (0.0, 0.0),
    "cut_off": (0.0, 0.0),
    "boss_fight": (0.562, 0.0),
    "wounds_near": (0.0, 0.577),
    "death_near": (0.0, 0.053),
    "health_near": (0.049, 0.009),
    "strength_near": (0.768, 0.932),
}
PUNCTUALITY: Final = {
    "constant": (0.489, 0.069),
    "spare_moves": (0.964, 0.191),
    "rounds_left": (0.065, 0.861),
    "speed": (1.029, 0.0),
    "boss_in_reach": (0.941, 0.023),
}

Signs = dict[str, float]
_STEPS_PER_CARD: Final = 4.5
_STEPS_IF_CUT_OFF: Final = 8


def evaluate(at: At) -> list[float]:
    """In a campaign, the share of its games that the player can expect to win."""
    state, chance = at.state, 0.5
    if state.layout:
        far, chance, survival, punctuality = signs(at)
        if survival:
            chance *= _logistic(SURVIVAL, survival, far) * _logistic(PUNCTUALITY, punctuality, far)
    if not at.options.campaign:
        return [chance]
    games, won = len(at.content.ladder), sum(each.ending == VICTORY for each in state.records)
    return [(won + chance + 0.5 * (games - len(state.records) - 1)) / games]


def _logistic(weights: Mapping[str, tuple[float, float]], values: Signs, far: float) -> float:
    score = sum([values[name] * (a + (b - a) * far) for name, (a, b) in weights.items()])
    return 1 / (1 + exp(-max(-30, min(30, score))))


def signs(at: At) -> tuple[float, float, Signs, Signs]:
    """How far off the Boss is, from 0 to 1; the chance to survive any combat in progress; and the
    signs of survival and of being in time, as they should stand after that combat. A combat with
    the Boss settles the game, so there are no signs then."""
    state, content = at.state, at.content
    hero, combat, move = state.hero, state.find(Combat), state.find(MoveAction)
    steps = way_on(at).get(hero.space)
    cut_off, steps = steps is None, _STEPS_IF_CUT_OFF if steps is None else steps
    far = min(1, (cards_to_boss(at) + steps / _STEPS_PER_CARD) / len(content.terrain))
    spare = spare_moves(at, steps)
    if move and not combat:
        spare += max(0, hero.speed - move.spent) / hero.speed
    needed = max(0, MOVE_ACTIONS * rounds_left(at) + state.moves_left - spare) / MOVE_ACTIONS
    stronger = sum(
        [min(1, max(0, 1.5 * needed + state.round + 1 - due)) for due in strength_rounds(at)]
    )
    stronger = max(0, min(MAX_MODIFIER, stronger) - state.modifier)

    tools = sum([item_worth(at, held) for held in hero.items if held.uses])
    this_fight, wounds = _this_fight(at, combat, int(tools / 2 + 0.5)) if combat else (1.0, 0.0)
    if combat and combat.enemy == state.boss and combat.space in state.enemies:
        return far, this_fight, {}, {}
    gained = _reward(at, combat.enemy) if combat and combat.space in state.enemies else ""
    health = max(1, hero.health + (gained == "health") - wounds)
    arms = sum([content.items[held.card].strength for held in hero.items])
    lead = hero.strength + (gained == "strength") + arms - state.modifier
    survival = {
        "constant": 1.0,
        "log_health": log(health),
        "lead": lead,
        "ongoing_strength": arms,
        "strength_icons_to_come": -stronger,
        "items": tools,
        "speed": hero.speed + (gained == "speed"),
        "cut_off": -(cut_off and not hero.herbs),
        "boss_fight": _boss_fight(at, health + tools / 2, gained == "strength"),
        **_enemies(at, combat, health),
    }
    punctuality = {
        "constant": 1.0,
        "spare_moves": min(spare, 20),
        "rounds_left": log(1 + rounds_left(at)),
        "speed": hero.speed,
        "boss_in_reach": bool(state.boss) and steps <= content.figures[state.boss].speed,
    }
    return far, this_fight, survival, punctuality


def _this_fight(at: At, combat: Combat, saves: int) -> tuple[float, float]:
    """The chance to win it, and the Health that winning should cost."""
    health, enemy_health, lost = at.state.hero.health + saves, combat.health, 0
    if combat.space not in at.state.enemies:
        return 1.0, 0.0
    if combat.black:
        hero, enemy = totals(at)
        enemy_health, lost = enemy_health - (hero >= enemy), hero < enemy
    if enemy_health < 1:
        return 1.0, 0.0
    odds = wound_odds(advantage(at, combat.space), enemy_health, max(1, health - lost))
    chance = sum(odds)
    return chance, lost + sum([wounds * p for wounds, p in enumerate(odds)]) / max(chance, 1e-9)


def _reward(at: At, enemy: str) -> str:
    """The stat that defeating `enemy` should raise."""
    card = at.content.enemies.get(enemy)
    return next((stat for stat in reversed(card.reward) if room(at, stat)), "") if card else ""


def _enemies(at: At, combat: Combat | None, health: float) -> Signs:
    """The dangers and rewards on the map, each weighed by how soon its Enemy can arrive."""
    state, figures = at.state, at.content.figures
    steps = distances(at, state.hero.space)
    found = dict.fromkeys(("wounds_near", "death_near", "health_near", "strength_near"), 0.0)
    for space, enemy in state.enemies.items():
        if space in steps and enemy != state.boss and not (combat and combat.space == space):
            figure = figures[enemy]
            soon = 0.6 ** ((steps[space] - 1) / (figure.speed + 1))
            lead = advantage(at, space)
            death = 1 - _chance_to_win(lead, figure.health, health)
            wounds = figure.health * (1 / max(0.05, chance_to_hit(lead)) - 1)
            found["wounds_near"] -= soon * min(wounds, health)
            found["death_near"] -= soon * death
            if (name := f"{_reward(at, enemy)}_near") in found:
                found[name] += soon * (1 - death)
    return found


def _boss_fight(at: At, health: float, extra_strength: int) -> float:
    """The log-odds of beating the Boss as things stand, or on average any that may yet come."""
    state, content = at.state, at.content
    ground = state.modifier + content.terrain[content.boss_terrain].strength - extra_strength
    bosses = [state.boss] if state.boss else list(content.bosses)
    chance = 0.0
    for boss in bosses:
        figure = content.figures[boss]
        lead = hero_bonus(at, boss) - figure.strength - ground
        chance += _chance_to_win(lead, figure.health, health) / len(bosses)
    return log((chance + 0.005) / (1.005 - chance))


def _chance_to_win(lead: int, enemy_health: int, health: float) -> float:
    """Health need not be whole."""
    whole = int(health)
    low, high = _exactly(lead, enemy_health, whole), _exactly(lead, enemy_health, whole + 1)
    return low + (high - low) * (health - whole)


@lru_cache(maxsize=4096)
def _exactly(lead: int, enemy_health: int, health: int) -> float:
    return sum(wound_odds(lead, enemy_health, health))

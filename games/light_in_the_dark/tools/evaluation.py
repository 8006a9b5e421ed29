"""The chance to win from a position, and the signs that it is learned from.

The chief sign is the exact chance to survive a `Gauntlet` like the rest of this game.
"""

from collections.abc import Iterator
from math import log
from pathlib import Path
from typing import Final, TypeAlias

from tabletop_engine.core import LearnedValue, Planning, log_odds

from ..aliases import Position, Table
from ..bot.weights import Weights
from ..bot.worth import STEPS_PER_CARD, cards_to_boss, item_worth, spare_moves
from ..cards import Content
from ..options import Options
from ..queries.table import (
    advantage,
    board,
    distances,
    rounds_left,
    strength_rounds,
    totals,
    way_on,
)
from ..rules.endings import VICTORY
from ..state import PLAYER, Combat, MoveAction, State
from .gauntlet import MOST_FIGHTS, Gauntlet, chance_after, chance_to_survive, gauntlet_ahead
from .observation import encode
from .odds import wound_odds

Signs: TypeAlias = dict[str, float]
_USUAL: Final = Weights()
_STEPS_IF_CUT_OFF: Final = 8
_FIGHTS_PER_CARD: Final = 0.8
_PACE: Final = 0.75
"""The rounds that the rest of a game takes, as a share of the bot's cautious estimate."""
_FADE: Final = 0.6
"""How much less an Enemy counts for each round that it needs to arrive."""


def evaluate(at: Table) -> list[float]:
    """In a campaign, the share of its games that the player can expect to win."""
    state, (chance,) = at.state, VALUE.chances(at, 1)
    if not at.options.campaign:
        return [chance]
    games, won = len(at.content.ladder), sum(each.ending == VICTORY for each in state.records)
    return [(won + chance + 0.5 * (games - len(state.records) - 1)) / games]


def traits(at: Position) -> Iterator[tuple[int, str]]:
    """Labels for the reports of simulations: the Hero of the last game."""
    if at.state.hero.sheet:
        yield PLAYER, at.state.hero.sheet


def _either_side(amount: float) -> tuple[tuple[int, float], ...]:
    """The whole numbers around `amount`, each with its share."""
    whole = int(amount)
    return (whole, 1 + whole - amount), (whole + 1, amount - whole)


def _items(at: Position) -> float:
    return sum(item_worth(at, _USUAL, held) for held in at.state.hero.items if held.uses)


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


def signs(at: Position, seat: int) -> Signs:
    """Of surviving, and of being in time."""
    state, content = at.state, at.content
    hero, move, combat = state.hero, state.find(MoveAction), state.find(Combat)
    if not state.layout:
        return {"setting up": 1}
    if combat and combat.enemy == state.boss:
        return {"fighting the Boss": 1, "Boss fight": log_odds(_boss_fight(at, combat))}
    steps = way_on(at).get(hero.space, _STEPS_IF_CUT_OFF)
    cards, rounds = cards_to_boss(at), rounds_left(at)
    spare = spare_moves(at, steps)
    if move and not combat:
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
    fights = min(MOST_FIGHTS, _FIGHTS_PER_CARD * cards)
    far = min(1, (cards + steps / STEPS_PER_CARD) / len(content.terrain))
    found = {
        **_fights(at, fights, final_modifier),
        "items": _items(at),
        "final modifier": final_modifier,
        "steps": min(steps, 12),
        "spare moves": max(-10, min(spare, 30)),
        "lateness": max(0, min(10, 5 - spare)),
        "time left": log(1 + rounds),
        "Boss in reach": bool(state.boss) and steps <= content.figures[state.boss].speed,
    }
    # What a sign means at the start of a game, and with the Boss at hand, may differ.
    return {"far": far, **found, **{f"early {name}": far * each for name, each in found.items()}}


def _fights(at: Position, fights: float, final_modifier: float) -> Signs:
    """The gauntlet ahead, with any combat in progress, and what Enemies nearby add to it."""
    state, content = at.state, at.content
    hero, combat = state.hero, state.find(Combat)
    health, left = _health_after_the_dice(at, combat) if combat else (hero.health, 0)
    ground, strength = board(at).strength, hero.strength

    def first(run: Gauntlet, count: int, enemy: str, left: int, space: str) -> float:
        bonus = state.modifier + ground[space]
        return chance_after(run, count, health, strength, enemy, left, bonus)

    runs, chance, counts = {}, 0.0, _either_side(fights)
    for modifier, share in _either_side(final_modifier):
        run = runs[modifier] = gauntlet_ahead(at, modifier)
        for count, part in counts:
            if not share * part:
                continue
            if combat:
                ahead = first(run, count, combat.enemy, left, combat.space)
            else:
                ahead = chance_to_survive(run, count, health, strength)
            chance += share * part * ahead
    run, count = runs[round(final_modifier)], round(fights)
    usual = log_odds(chance_to_survive(run, count, health, strength))
    steps, threats = distances(at, hero.space), 0.0
    for space, enemy in state.enemies.items():
        if space in steps and enemy != state.boss and not (combat and combat.space == space):
            card = content.enemies[enemy]
            change = log_odds(first(run, count, enemy, card.health, space)) - usual
            if change < 0:
                threats += _FADE ** ((steps[space] - 1) / (card.speed + 1)) * change
    return {"gauntlet": log_odds(chance), "threats": threats}


VALUE: Final = LearnedValue(Path(__file__).parent / "value.json", encode, signs)
PLANNING: Final[Planning[State, Content, Options]] = Planning(
    turn=lambda state: (len(state.records), state.round),
    matters=("move", "contact", "before_roll", "reward", "lose_stat", "discard"),
    close_call=2.6,
    width=3,
    iterations=160,
    by_stakes=True,
    signs=signs,
)

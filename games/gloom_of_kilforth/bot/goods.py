"""The vocabulary of cards as amounts of goods. Each good is the name of a weight: its price."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Final, NamedTuple, TypeAlias

from tabletop_engine.core import Modifier, modified_by

from ..cards import ATTRIBUTES, CardAbility, Content
from ..vocabulary import conditions, costs
from ..vocabulary.effects import flow, on_cards, on_dice, on_heroes, on_world
from .weights import Weights

Goods: TypeAlias = Iterator[tuple[str, float]]

FOE_HIT: Final = 1 / 3
POOLS: Final = (*ATTRIBUTES, "dice", "battle_dice")
_USUAL_VALUE: Final = 4
_EACH_TIME: Final[dict[type, tuple[str, float]]] = {
    on_cards.DrawLoot: ("loot", 1),
    on_cards.DiscardLoot: ("loot", -1),
    on_cards.GainReward: ("rumour", 1),
    on_cards.KeepThis: ("spare_rumour", 1),
    on_cards.DiscardRumour: ("rumour", -1),
    on_cards.PlayReward: ("asset", 1),
    on_cards.GainSkill: ("asset", 1),
    on_cards.SacrificeAsset: ("asset", -1),
    on_cards.VeilAsset: ("veil", -1),
    on_cards.Unveil: ("typed_action", 1),
    on_dice.RaiseDie: ("die", 2),
    on_dice.SeizeSurprise: ("die", 1),
    on_heroes.BecomeHidden: ("hiding", 1),
    on_heroes.Expose: ("hiding", -1),
    on_heroes.Relocate: ("relocation", 1),
    on_world.RemoveObstacle: ("obstacle", 1),
    on_world.LiftGloom: ("gloom", 1),
    on_world.SpreadGloom: ("gloom", -1),
    on_world.PlacePlot: ("plot", -1),
    on_world.Hunt: ("other", 1),
    on_world.Prowl: ("other", 0),
    costs.Veil: ("veil", -1),
    costs.Sacrifice: ("other", 0),  # its price is that of the card, which only the holder knows
    costs.PayAsset: ("asset", -1),
    costs.PayRumour: ("rumour", -1),
    costs.PayLoot: ("loot", -1),
}
_PER_POINT: Final[dict[str, tuple[str, float]]] = {
    **dict.fromkeys(POOLS, ("die", 1)),
    "foe_dice": ("hp", -FOE_HIT),
    "foe_surprise": ("hp", -FOE_HIT),
    "foe_health": ("success", -1),
    "target": ("success", -1),
    "foe_sneak": ("die", -1),
    "gloom_loss": ("hp", -1),
    "rest_healing": ("healing", 1),
    "market_anywhere": ("typed_action", 1),
}


def scaled(goods: Iterable[tuple[str, float]], share: float) -> Goods:
    return ((good, share * amount) for good, amount in goods)


def price_of(weights: Weights, goods: Iterable[tuple[str, float]]) -> float:
    return float(sum(getattr(weights, good) * amount for good, amount in goods))


def usual_worth(weights: Weights, clauses: Iterable[object]) -> float:
    """Of outcomes and costs, in no position in particular."""
    return price_of(weights, goods_of(weights, clauses))


def goods_of(weights: Weights, clauses: Iterable[object]) -> Goods:
    for clause in clauses:
        yield from _goods(weights, clause)


def _goods(weights: Weights, clause: object) -> Goods:
    match clause:
        case on_heroes.Gain(track, amount):
            yield track, amount
        case on_heroes.Lose(track, amount):
            yield "action" if track == "ap" else track, -amount
        case on_heroes.Heal(amount):
            yield "healing", amount
        case on_heroes.GainAp(action, amount):
            yield "typed_action" if action else "action", amount
        case on_heroes.ChangeMaxHealth(amount):
            yield "max_hp", amount
        case on_heroes.Grant(value, add, until):
            rolls = weights.rolls if until in ("engagement", "day") else 1
            yield from scaled([_PER_POINT[value]], add * rolls)
        case on_dice.Reroll(dice):
            yield "die", dice
        case on_dice.AddSuccess(amount) | on_dice.WoundFoe(amount):
            yield "success", amount
        case on_dice.Bolster(_, amount) | on_world.HealAncient(amount):
            yield "success", -amount
        case on_world.PlaceObstacles(amount):
            yield "obstacle", -amount
        case on_world.Defeat():
            yield "encounter", weights.sometimes
        case flow.Each(do):
            yield from goods_of(weights, do)
        case flow.Choose(options):
            ways = [(*option.costs, *option.do) for option in options]
            yield from goods_of(weights, max(ways, key=lambda way: usual_worth(weights, way)))
        case flow.MakeTest(_, successes, passed, failed):
            chance = 1 / (1 + successes**2 / 3)
            yield from scaled(goods_of(weights, passed), chance)
            yield from scaled(goods_of(weights, failed), 1 - chance)
        case flow.PayX(each):
            yield from goods_of(weights, (costs.PayGold(), *each))
        case costs.PayGold(amount):
            yield "gold", -amount
        case costs.PayHp(amount):
            yield "hp", -amount
        case costs.SpendAp(amount):
            yield "action", -amount
        case _:
            yield _EACH_TIME.get(type(clause), ("other", -1 if hasattr(clause, "pay") else 1))


def change_by(modifier: Modifier) -> int:
    return modified_by(_USUAL_VALUE, [("", modifier)]) - _USUAL_VALUE


def is_spent(ability: CardAbility) -> bool:
    """Whether it can be used only once in a game."""
    once = ability.limit is not None and ability.limit.per == "game"
    return once or costs.Sacrifice() in ability.costs


class Traits(NamedTuple):
    """What a card does for the hero who has it in play."""

    lasting: tuple[tuple[str, float], ...]
    """Changes to `POOLS` and "foe_dice". Then "hits" and "guard", the successes and the HP that it
    adds to a battle once, and "round_hits" and "round_guard", which it adds to each round."""
    daily: float
    """The worth of the rest, for each Day."""
    once: float


_ONCE: Final = ("enters_play", "leaves_play", "revealed")
_SELDOM: Final = ("chapter", "hero_defeated")
_EACH_ROUND: Final = ("round_start", "before_roll", "after_roll", "tested")
_IN_BATTLE: Final = (*_EACH_ROUND, "any_time", "engagement", "battle_start", "hp_lost")
_AS_TRAITS: Final = {
    "success": ("hits", 1),
    "die": ("hits", FOE_HIT),
    "hp": ("guard", 1),
    "healing": ("guard", 1),
}


def _holds_at_the_end(condition: object) -> bool:
    """In the battle with an Ancient."""
    return isinstance(condition, conditions.SkillLevel) or condition == conditions.Testing("fight")


@lru_cache(maxsize=4096)
def traits_of(content: Content, weights: Weights, card: str) -> Traits:
    face = content.cards[card]
    lasting: list[tuple[str, float]] = [*face.bonus.items()]
    daily = once = 0.0
    for modifier in face.modifiers:
        is_sure = all(map(_holds_at_the_end, modifier.conditions))
        if is_sure and modifier.value in (*POOLS, "foe_dice"):
            lasting.append((modifier.value, change_by(modifier)))
        else:
            share = weights.daily_use if is_sure else weights.sometimes
            daily += share * change_by(modifier) * price_of(weights, [_PER_POINT[modifier.value]])
    for ability in face.abilities:
        goods = [*goods_of(weights, (*ability.costs, *ability.do))]
        worth = price_of(weights, goods) - weights.action * (ability.when == "action")
        worth += weights.action * (ability.replaces == "move")
        if ability.is_chosen and worth <= 0:
            continue
        is_sure = all(map(_holds_at_the_end, ability.conditions))
        worth *= 1 if is_sure else weights.sometimes
        if is_spent(ability) or ability.when in _ONCE:
            once += worth * weights.thrift if ability.is_chosen else worth
        else:
            daily += worth * (weights.sometimes if ability.when in _SELDOM else weights.daily_use)
        if is_sure and ability.when in _IN_BATTLE:
            lasting += _in_battle(ability, goods)
    return Traits(tuple(lasting), daily, once)


def _in_battle(ability: CardAbility, goods: list[tuple[str, float]]) -> Goods:
    is_limited = ability.limit or is_spent(ability) or costs.Veil() in ability.costs
    each_round = ability.when in _EACH_ROUND and not is_limited
    for good, amount in goods:
        if good in _AS_TRAITS:
            trait, share = _AS_TRAITS[good]
            yield "round_" * each_round + trait, share * amount

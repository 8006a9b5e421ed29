"""What outcomes and costs are worth to the party, by what they do."""

from collections.abc import Iterable, Mapping
from math import comb
from typing import Final, NamedTuple

from tabletop_engine.core import Cost, Dice, Outcome

from ..cards import STATS, Content, Power, Stat
from ..state import Character
from ..tools.odds import chance_to_roll
from ..vocabulary import costs
from ..vocabulary.effects import flow
from ..vocabulary.effects import on_campaign as road
from ..vocabulary.effects import on_characters as on
from ..vocabulary.effects import on_world as world
from .blows import harm_of, spread_of
from .weights import Weights

_WEIGHT_OF_VALUE: Final = {
    "armour": "armour", "endurance": "endurance", "health": "health", "evasion": "evasion",
    "source": "channelling", "melee_attacks": "attack", "ranged_attacks": "attack",
    "melee_hit": "to_hit", "ranged_hit": "to_hit",
} | dict.fromkeys(
    ("fire_resistance", "poison_resistance", "belt", "initiative", "immune_ignited",
     "immune_poisoned", "immune_prone"), "minor_value",
)  # fmt: skip
_WEIGHT_OF_TRACK: Final = {"souls": "soul", "crowns": "crown", "consumables": "treasure"}
_PLAIN: Final[dict[type, tuple[str, float]]] = {
    on.Hardship: ("hardship", -1), on.MendInjury: ("hardship", 1), road.Sleep: ("hardship", 1),
    on.Treasure: ("treasure", 1), on.Supply: ("treasure", 0.5), on.LoseItem: ("treasure", -1),
    road.Acquire: ("treasure", 0.5), road.Forfeit: ("treasure", -1), road.Shop: ("treasure", 0),
    road.LevelUp: ("level", 1), road.LearnSpell: ("learning", 1),
    road.LearnMiracle: ("learning", 1), road.EndDay: ("day", 0), road.Expel: ("day", -1),
    world.Spawn: ("encounter", -1), world.Summon: ("encounter", -0.5),
    world.Hatch: ("encounter", -0.3), world.ReleaseBoulder: ("encounter", -0.5),
    world.PlaceChest: ("treasure", 1), world.PlaceEvent: ("darkness", -1),
    world.PlaceDoor: ("darkness", -1), world.AdvanceDarkness: ("darkness", -1),
    world.PlaceSite: ("darkness", 0), world.Remove: ("darkness", 0.5),
}  # fmt: skip
"""The outcomes that have no amount: the weight that each is measured in, and how much of it."""
_MOST_DICE: Final = 30
"""A roll of more dice is judged by its mean."""


class Subject(NamedTuple):
    """Whoever an outcome acts on: a figure, or the usual one of its side."""

    have: Mapping[str, float]
    wounds: float
    hostile: bool
    threat: float = 0
    figure: Character | None = None

    @property
    def left(self) -> float:
        return self.have["health"] - self.wounds


def bonus_worth(weights: Weights, bonus: Mapping[Stat, int]) -> float:
    names = _WEIGHT_OF_VALUE
    return sum(getattr(weights, names.get(s, "other_value")) * add for s, add in bonus.items())


def chance_of_sixes(dice: int, least: int) -> float:
    dice = min(dice, _MOST_DICE)
    return sum(comb(dice, n) * 5 ** (dice - n) for n in range(least, dice + 1)) / float(6**dice)


def _chance_of_total(dice: Dice, least: int) -> float:
    if dice.sides == 6 and 0 < dice.count <= _MOST_DICE:
        return chance_to_roll(dice.count, least - dice.plus)
    return min(1.0, max(0.0, (dice.most - least + 1) / (dice.most - dice.least + 1)))


class Appraiser:
    """Judges cards for a usual fight. `Judge` does so for the table at hand."""

    def __init__(self, content: Content, weights: Weights, sheet: str) -> None:
        self.content, self.weights, self.sheet = content, weights, sheet

    @property
    def user(self) -> Subject:
        have: dict[str, float] = dict.fromkeys(STATS, 0)
        have.update(self.content.accursed[self.sheet].values.items())
        have["armour"] += have["endurance"]
        return Subject(have, min(self.weights.usual_wounds, have["health"] / 2), hostile=False)

    @property
    def usual_monster(self) -> Subject:
        weights = self.weights
        have = {"health": weights.usual_health, "armour": weights.usual_armour}
        return Subject(dict.fromkeys(STATS, 0.0) | have, 0, True, weights.usual_threat)

    def worth(self, do: Iterable[Outcome], who: Subject) -> float:
        return sum(self.line_worth(each, who) for each in do)

    def usual_worth(self, power: Power) -> float:
        """Of one use, before its cost."""
        weights = self.weights
        if power.target == "direction":
            boulder = self.content.measures.boulder_damage
            rolled = self.damage_worth(self.usual_monster, boulder.mean, spread_of(boulder))
            return rolled + self.worth(power.do, self.user)
        if power.target in ("self", "ally"):
            return self.worth(power.do, self.user)
        caught = 1 + weights.crowding * (power.area**2 - 1) * (power.target == "area")
        worth = self.worth(power.do, self.usual_monster)
        if power.target == "area" and power.hits == "characters":
            worth = max(worth, self.worth(power.do, self.user))
        return worth * caught * (weights.demons if power.hits == "demons" else 1)

    def price(self, asked: Iterable[Cost]) -> float:
        total = 0.0
        for each in asked:
            if isinstance(each, costs.Pay):
                total += self.track_worth(each.track) * each.amount.mean * each.times
            elif isinstance(each, costs.HandOver):
                total += self.weights.treasure
            else:
                total += self.weights.unknown_cost
        return total

    def track_worth(self, track: str) -> float:
        return float(getattr(self.weights, _WEIGHT_OF_TRACK.get(track, track)))

    def wounds_worth(self, who: Subject, mean: float, spread: float = 0) -> float:
        weights, left = self.weights, max(1, who.left)
        wounds, kills = harm_of(mean, spread, left)
        if not who.hostile:
            return -wounds - weights.life * kills
        share = weights.kill_share * kills + (1 - weights.kill_share) * wounds / left
        return weights.monster_wound * wounds + weights.threat_rounds * who.threat * share

    def damage_worth(self, who: Subject, mean: float, spread: float) -> float:
        return self.wounds_worth(who, mean - who.have["armour"], spread)

    def healing_worth(self, who: Subject, amount: Dice) -> float:
        healed = harm_of(amount.mean, spread_of(amount), who.wounds).wounds
        return -self.wounds_worth(who, healed) if who.hostile else healed

    def option_worth(self, option: flow.Option, who: Subject) -> float:
        return self.worth(option.do, who) - self.price(option.costs)

    def among(self, group: str) -> list[Subject]:
        if group.endswith("monsters"):
            return [self.usual_monster] * (3 if group == "seen_monsters" else 1)
        return [self.user] * (3 if group in ("party", "tile") else 1)

    def chance_that(self, line: flow.If, who: Subject) -> float:
        return 0.5

    def span(self, until: str) -> float:
        """How much of a usual fight a change lasts for."""
        weights = self.weights
        return {"turn": weights.brief, "round": weights.brief, "fight": 1}.get(
            until, weights.lasting
        )

    def line_worth(self, line: Outcome, who: Subject) -> float:
        weights, side = self.weights, -1 if who.hostile else 1
        called_for = 1 if who.figure else weights.seldom
        match line:
            case on.Wounds(amount):
                return self.wounds_worth(who, amount.mean, spread_of(amount))
            case on.Damage(amount, plus):
                mean = amount.mean + (self.user.have[plus] if plus else 0)
                return self.damage_worth(who, mean, spread_of(amount))
            case on.Healing(amount):
                return self.healing_worth(who, amount)
            case on.Raise(amount):
                return called_for * (weights.raising + amount.mean)
            case on.Afflict(condition, points):
                return self._affliction_worth(who, condition, points)
            case on.Cure(what):
                ill = {"poison": weights.poison, "fire": weights.ignited, "prone": weights.prone}
                return side * called_for * ill.get(what, weights.hardship)
            case on.Modify(stat, add, until):
                stays = min(1.0, who.left / (2 * weights.usual_health)) if who.hostile else 1
                return side * stays * self.span(until) * bonus_worth(weights, {stat: add})
            case on.Push():
                return -side * weights.push
            case on.Insanity(amount):
                return -weights.insanity * amount.mean
            case on.Calm(amount):
                return called_for * weights.insanity * amount.mean
            case on.Gain(track, amount, times):
                return self.track_worth(track) * amount.mean * times
            case on.Lose(track, amount, times):
                return -self.track_worth(track) * amount.mean * times
            case world.HeartUses(uses):
                return weights.heart * uses
            case road.Days(add):
                return -weights.day * add
            case road.Dread(rolls, steps):
                return -weights.darkness * (rolls + steps) / 6
            case road.Reputation(change):
                return weights.reputation * change
        if plain := _PLAIN.get(type(line)):
            return float(getattr(weights, plain[0]) * plain[1])
        return self._flow_worth(line, who)

    def _affliction_worth(self, who: Subject, condition: str, points: int) -> float:
        weights = self.weights
        if who.have[f"immune_{condition}"] > 0:
            return 0
        if condition == "prone":
            if who.figure and who.figure.prone:
                return 0
            return weights.floored * who.threat if who.hostile else -weights.prone
        if condition == "ignited" and who.figure and who.figure.fire:
            return 0
        wounds = weights.ignited if condition == "ignited" else weights.poison * points
        return self.wounds_worth(who, wounds, wounds / 3)

    def _flow_worth(self, line: Outcome, who: Subject) -> float:
        def either(chance: float, then: Iterable[Outcome], otherwise: Iterable[Outcome]) -> float:
            return chance * self.worth(then, who) + (1 - chance) * self.worth(otherwise, who)

        match line:
            case flow.Each(group, do):
                return sum(self.worth(do, each) for each in self.among(group))
            case flow.Test(attribute, level, passed, failed, each_six):
                dice = int(who.have[attribute])
                sixes = dice / 6 * self.worth(each_six, who)
                return sixes + either(chance_of_sixes(dice, level), passed, failed)
            case flow.Chance(needs, passed, failed, rolled):
                return either(_chance_of_total(rolled, needs), passed, failed)
            case flow.If(_, then, otherwise):
                return either(self.chance_that(line, who), then, otherwise)
            case flow.Choose(options):
                return max((self.option_worth(each, who) for each in options), default=0)
            case flow.Later(_, do):
                return self.worth(do, who._replace(figure=None))
        return self.weights.unknown

"""The bot's attacks, Powers and defence, and its use of the Cursed Heart."""

from collections import defaultdict
from typing import Final

from tabletop_engine.core import PASS, Action, Square, block, chebyshev, step

from .. import actions as a
from ..cards import MAX_AREA, Consumable, Item, Miracle, Power, Skill, Spell
from ..queries.aiming import aims, area_of
from ..queries.sheets import halved, values, wounds_left
from ..queries.table import adjacent_accursed, board, range_between, squares_of
from ..rules.combat import damage_bonus, kind_of, number_to_hit, strike_of, weapons_for
from ..rules.rolls import D3
from ..state import Accursed, Character, Monster
from ..tools.odds import chance_to_hit
from .blows import harm_of, spread_of
from .judge import Judge, Scores
from .worth import can_help_allies, casting_worth, use_worth

_BLOCKS: Final = [block((0, 0), width) for width in range(MAX_AREA + 2)]
_MOST_SOURCE: Final = 8
"""More dice than this are never worth their Burn."""


def strike_worth(judge: Judge, target: Character, kind: str, weapon: str) -> float:
    view, me, who = judge.view, judge.me, judge.subject(target)
    cards = weapons_for(view, me, weapon)
    dice = [card.damage for card in cards if card.damage] or [D3]
    mean = sum(each.mean for each in dice) + damage_bonus(view, me, kind)
    hit = judge.damage_worth(who, mean, spread_of(*dice))
    critical = judge.damage_worth(who, mean + sum(each.most - each.mean for each in dice), 0)
    hit += sum(judge.worth(card.on_wound, who) for card in cards if card.on_wound)
    return (
        chance_to_hit(number_to_hit(view, me, target, kind, weapon)) - 1 / 6
    ) * hit + critical / 6


def attack_worth(judge: Judge, attack: a.Attack) -> float:
    view, target = judge.view, judge.view.state.figure(attack.target)
    if not isinstance(target, Monster):
        return -judge.weights.life
    kind = kind_of(view, judge.me, weapons_for(view, judge.me, attack.weapon))
    return max(judge.weights.monster_wound / 6, strike_worth(judge, target, kind, attack.weapon))


def _effect_on(judge: Judge, power: Power, figure: Character) -> float:
    judge.source = power.id
    return judge.worth(power.do, judge.subject(figure))


def _areas(judge: Judge, power: Power) -> dict[Square, float]:
    """By the square that it is aimed at, what an area would do if no wall were in the way."""
    view, me, back = judge.view, judge.me, power.area // 2
    figures: list[Character] = [
        each
        for each in view.state.dungeon.monsters
        if power.hits != "demons" or "demon" in judge.content.monsters[each.kind].keywords
    ]
    figures += view.state.living if power.hits == "characters" else []
    tally = defaultdict[Square, float](float)
    for figure in figures:
        if range_between(me, figure) <= power.range + power.area:
            worth, (x, y) = _effect_on(judge, power, figure), figure.square
            for dx, dy in _BLOCKS[power.area + figure.size - 1]:
                tally[x - back + dx, y - back + dy] += worth
    return tally


def _aim_worth(judge: Judge, power: Power, aim: a.Aim | a.Target) -> float:
    """For a Power that is not aimed at an area."""
    state = judge.view.state
    if isinstance(aim, a.Target):
        figure = state.figure(aim.figure)
        return _effect_on(judge, power, figure) if figure else 0
    ahead, boulder = step(judge.me.square, (2 * aim.dx, 2 * aim.dy)), judge.content.measures
    figures: list[Character] = [*state.dungeon.monsters, *state.living]
    mean, spread = boulder.boulder_damage.mean, spread_of(boulder.boulder_damage)
    struck = [judge.subject(each) for each in figures if chebyshev(each.square, ahead) <= 1]
    rolled = sum(judge.damage_worth(each, mean, spread) for each in struck)
    return rolled + _effect_on(judge, power, judge.me)


def _best_effect(judge: Judge, power: Power) -> float:
    view, me = judge.view, judge.me
    if power.target != "area":
        return max((_aim_worth(judge, power, aim) for aim in aims(view, me, power)), default=0)
    if not (
        view.state.in_combat or can_help_allies(view.content, me.sheet, power.id, judge.weights)
    ):
        return 0
    tally, ground = _areas(judge, power), board(view).ground
    for square in sorted(tally, key=tally.__getitem__, reverse=True):
        if tally[square] <= 0:
            break
        if (square in ground or not power.area % 2) and area_of(view, me, power, square):
            return tally[square]
    return 0


def power_worth(judge: Judge, name: str) -> float:
    """Of using it now at its best, less what that costs."""
    power, me, weights = judge.content.powers[name], judge.me, judge.weights
    effect, price = _best_effect(judge, power), judge.price(power.costs)
    if isinstance(power, Spell):
        if effect <= 0:
            return effect - price - weights.source
        dice = range(1, min(me.source, _MOST_SOURCE) + 1)
        return max(casting_worth(judge, power, effect, n) for n in dice) - price
    if isinstance(power, Miracle):
        full = me.faith >= 2 * judge.user.have["charisma"]
        price += power.cost * (weights.spare_faith if full else weights.faith)
    elif isinstance(power, Skill):
        price += power.stamina * weights.stamina
    elif isinstance(power, Consumable) or (isinstance(power, Item) and not power.reusable):
        keep = weights.keep
        if judge.is_last_fight:  # the fewer Monsters are left, the fewer better chances will come
            left = len(judge.view.state.dungeon.monsters) / weights.long_fight
            keep = weights.keep_at_the_end * min(1.0, left)
        usual = max(0.0, use_worth(judge.content, me.sheet, name, weights))
        price += min(keep * usual, weights.heart * keep)
    return effect - price


def aim(judge: Judge, options: list[a.Aim | a.Target]) -> Scores:
    power, here = judge.content.powers[judge.view.about.what], judge.me.square
    if power.target != "area":
        return {each: _aim_worth(judge, power, each) for each in options}
    tally = _areas(judge, power)
    return {e: tally[step(here, (e.dx, e.dy))] for e in options if isinstance(e, a.Aim)}


def spend_source(judge: Judge, options: list[a.Spend]) -> Scores:
    spell = judge.content.spells[judge.view.about.what]
    effect = _best_effect(judge, spell)
    return {each: casting_worth(judge, spell, effect, each.source) for each in options}


def defend(judge: Judge, options: list[Action]) -> Scores:
    view, me, weights, who = judge.view, judge.me, judge.weights, judge.user
    blow, attacker = view.about, view.state.figure(view.about.attacker)
    mean = (blow.least + blow.most) / 2 - who.have["endurance" if blow.critical else "armour"]
    spread = (blow.most - blow.least) / 3
    whole = judge.wounds_worth(who, mean, spread)
    evaded = judge.wounds_worth(who, mean - halved(int(who.have["evasion"])), spread)
    price = weights.tumble * judge.content.numbers.tumble_cost

    def score(option: Action) -> float:
        if not isinstance(option, a.Tumble):
            return 0 if option is PASS else evaded - whole - weights.stamina
        ground, square = board(view), step(me.square, (option.dx, option.dy))
        if attacker is None:
            return -price
        clear = not any(ground.sees(each, square) for each in squares_of(attacker))
        if blow.kind == "melee":
            clear = square not in ground.beside[attacker.square, attacker.size]
        foes = sum(square in ground.beside[m.square, m.size] for m in view.state.dungeon.monsters)
        return -whole * clear - price - weights.exposure * foes

    return {each: score(each) for each in options}


def _chance_to_die(judge: Judge, accursed: Accursed, left: int, volley: bool) -> float:
    """From the attack that is about to be made."""
    view, kind = judge.view, "ranged" if volley else "melee"
    pack = [each for each in view.state.dungeon.monsters if each.kind == view.state.dungeon.acting]
    if not volley:
        pack = [each for each in pack if accursed in adjacent_accursed(view, each)]
    if not pack:
        return float(left <= judge.content.numbers.poison_wounds * accursed.poison + accursed.fire)
    strike = strike_of(view, pack[0], kind)
    mean = strike.damage.mean + damage_bonus(view, pack[0], kind) - values(view, accursed)["armour"]
    hits = chance_to_hit(number_to_hit(view, pack[0], accursed, kind))
    if volley:
        shots = len(pack) * values(view, pack[0])["ranged_attacks"]
        hits *= shots / len(view.state.living)
    return min(1.0, hits) * harm_of(mean * max(1.0, hits), spread_of(strike.damage) + 1, left).kills


def heart_worth(judge: Judge, use: a.Heal | a.Resurrect) -> float:
    """Of a Use now, less that of keeping it."""
    view, weights, state = judge.view, judge.weights, judge.view.state
    roll, living, why = state.dungeon.darkness, state.living, view.about
    keep = weights.heart_at_the_end if judge.is_last_fight else weights.heart
    keep *= (len(living) + 1) / 5 if isinstance(use, a.Heal) else 1
    if isinstance(use, a.Resurrect):
        alone = weights.life * (len(living) == 1)
        safe = 0 if state.in_combat else weights.raising
        return weights.raising + roll + safe + alone - keep
    worth = float(sum(min(roll, each.wounds) for each in living))
    if isinstance(why, a.Concerning) and why.what in ("attack", "hit", "volley", "conditions"):
        volley, life = why.what == "volley", weights.life * (1 + (len(living) == 1))
        for each in living:
            if each.wounds and (volley or each.id == why.figure):
                left = wounds_left(view, each)
                worth += life * _chance_to_die(judge, each, left, volley)
                worth -= life * _chance_to_die(judge, each, left + min(roll, each.wounds), volley)
    return worth - keep

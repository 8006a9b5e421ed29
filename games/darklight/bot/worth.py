"""What a card is worth having: an item, a Consumable, a Spell, a Skill or a Dashboard."""

from collections import defaultdict
from functools import lru_cache

from ..aliases import Position
from ..cards import Content, Item, Skill, Spell, Trait
from ..rules.accursed.items import can_equip, in_the_way
from ..state import Accursed
from ..tools.odds import chance_to_roll
from .outcomes import Appraiser, bonus_worth
from .weights import USUAL, Weights


@lru_cache(maxsize=4096)
def use_worth(content: Content, sheet: str, power: str, weights: Weights) -> float:
    """Of one use in a usual fight, less the costs that the card lists."""
    appraiser, card = Appraiser(content, weights, sheet), content.powers[power]
    return appraiser.usual_worth(card) - appraiser.price(card.costs)


@lru_cache(maxsize=1024)
def can_help_allies(content: Content, sheet: str, power: str, weights: Weights) -> bool:
    appraiser = Appraiser(content, weights, sheet)
    return appraiser.worth(content.powers[power].do, appraiser.user) >= 0


def _rules_worth(content: Content, sheet: str, card: Item | Skill, weights: Weights) -> float:
    appraiser = Appraiser(content, weights, sheet)
    lasting = appraiser.worth(card.on_wound, appraiser.usual_monster)
    lasting += appraiser.worth(card.on_kill + card.each_round, appraiser.user)
    price = weights.stamina * card.stamina if isinstance(card, Skill) else 0
    use = max(0.0, use_worth(content, sheet, card.id, weights) - price)
    again = isinstance(card, Skill) or card.reusable
    worth = weights.uses * lasting + use * (weights.uses if again else weights.brief)
    return worth + bonus_worth(weights, card.bonus)


def skill_worth(content: Content, sheet: str, skill: str, weights: Weights) -> float:
    return _rules_worth(content, sheet, content.skills[skill], weights)


def injury_worth(content: Content, sheet: str, injury: Trait, weights: Weights) -> float:
    appraiser = Appraiser(content, weights, sheet)
    lasting = weights.uses * appraiser.worth(injury.each_round, appraiser.user)
    return lasting + bonus_worth(weights, injury.bonus)


@lru_cache(maxsize=2048)
def item_worth(content: Content, sheet: str, item: str, weights: Weights = USUAL) -> float:
    card, dashboard = content.items[item], content.accursed[sheet]
    worth = _rules_worth(content, sheet, card, weights) + weights.light * ("light" in card.keywords)
    if card.damage:
        attacks = dashboard.values.get("ranged_attacks" if card.range else "melee_attacks", 0)
        worth += (card.damage.mean + weights.to_hit * card.to_hit) * (attacks + card.extra_attacks)
    if dashboard.spells:
        worth += weights.catalyst * ("catalyst" in card.keywords)
        worth -= weights.casting_in_armour * any(k.endswith("_armour") for k in card.keywords)
    return worth


def gain_from(at: Position, accursed: Accursed, item: str, weights: Weights) -> float:
    """How much better off an Accursed would be with an item Equipped."""
    content = at.content
    if not can_equip(at, accursed, item) or item in accursed.equipped:
        return 0
    card, held = content.items[item], in_the_way(at, accursed, item)
    lost = [item_worth(content, accursed.sheet, each, weights) for each in held]
    one_of_two = len(lost) == 2 and "two_hands" not in card.keywords
    worth = item_worth(content, accursed.sheet, item, weights)
    return worth - (min(lost) if one_of_two else sum(lost))


@lru_cache(maxsize=64)
def _burn_odds(dice: int) -> dict[int, float]:
    """The chance of each level of Source Burn, which is how many dice repeat another."""
    faces = {0: 1.0}
    for _ in range(dice):
        after = defaultdict[int, float](float)
        for seen, chance in faces.items():
            after[seen] += chance * seen / 6
            after[seen + 1] += chance * (6 - seen) / 6
        faces = after
    return {dice - seen: chance for seen, chance in faces.items() if chance and dice > seen}


def casting_worth(appraiser: Appraiser, spell: Spell, effect: float, dice: int) -> float:
    """Of casting with so many dice a Spell whose effect is worth `effect`."""
    caster, chart = appraiser.user, appraiser.content.burns[spell.branch].entries
    burns = sum(
        chance * appraiser.worth(chart[min(level, len(chart)) - 1].do, caster)
        for level, chance in _burn_odds(dice).items()
    )
    works = chance_to_roll(dice, spell.cost - int(caster.have["casting"]))
    return works * effect + burns - appraiser.weights.source * dice


@lru_cache(maxsize=1024)
def _spell_worth(content: Content, sheet: str, name: str, weights: Weights) -> float:
    appraiser, effect = Appraiser(content, weights, sheet), use_worth(content, sheet, name, weights)
    most = max(1, (int(appraiser.user.have["mind"]) + 1) // 2)
    spell = content.spells[name]
    return max(casting_worth(appraiser, spell, effect, n) for n in range(1, min(most, 6) + 1))


def learning_worth(content: Content, accursed: Accursed, name: str, weights: Weights) -> float:
    """Spells share one pool of Source, so a Spell counts for what it adds to the best of its
    kind: those for Monsters, or those for the party."""

    def kind(spell: str) -> bool:
        return content.spells[spell].target in ("self", "ally")

    known = [each for each in accursed.spells if kind(each) == kind(name)]
    best = max((_spell_worth(content, accursed.sheet, each, weights) for each in known), default=0)
    worth = _spell_worth(content, accursed.sheet, name, weights)
    return max(worth - best, weights.seldom * worth) if worth > 0 else worth

"""What a set of cards makes of a hero's rolls. It is rough, but quick to look up for any place."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import Final, NamedTuple, TypeAlias

from tabletop_engine.core import Modifier, Outcome, modified

from ..aliases import Position
from ..cards import NECROMANCER, RELIC, CardAbility, Content, Mode, Tactic
from ..state import Hero
from ..tools.odds import chance_to_reach
from ..vocabulary import conditions
from ..vocabulary.effects import on_dice
from ..vocabulary.effects.on_cards import Deactivate, ExhaustThis
from ..vocabulary.effects.on_heroes import Search

Cards: TypeAlias = tuple[str, ...]
USUAL_TARGET: Final = 5
_AS_MANY_AS_IT_TAKES: Final = 20
_TRUE_OF_SLAYING: Final = (conditions.AgainstNecromancer, conditions.Attacking)


class Holding(NamedTuple):
    ready: Cards
    active: Cards
    """On the hero."""


def holding_of(at: Position, hero: Hero) -> Holding:
    state, ready, active = at.state, hero.powers + hero.items, Cards()
    if state.active:
        mine = (hero.sheet, hero.location)
        active = tuple(c for c, on in state.active.items() if on.target in mine)
    if spent := state.exhausted:
        ready = tuple(card for card in ready if card not in spent)
        active = tuple(card for card in active if card not in spent)
    return Holding(ready, active)


class Kit(NamedTuple):
    """Its fields from `fight_dice` on are what is added to the values of those names."""

    fight: tuple[int, int] = (1, 0)
    """The best tactic's dice, and what it adds to one of them."""
    elude: tuple[int, int] = (1, 0)
    searches: tuple[int, ...] = (1,)
    """The dice of each way to search. With 0 it needs no roll."""
    fight_dice: int = 0
    attack_dice: int = 0
    elude_dice: int = 0
    search_dice: int = 0
    all_dice: int = 0
    highest_fight_die: int = 0
    search_cards: int = 0
    search_difficulty: int = 0

    def chance(self, mode: Mode, target: int | None, attacks: bool = False) -> float:
        if target is None:
            return 0.0
        if mode == "elude":
            (dice, bonus), more, highest = self.elude, self.elude_dice, 0
        else:
            (dice, bonus), highest = self.fight, self.highest_fight_die
            more = self.fight_dice + self.attack_dice * attacks
        return chance_to_reach(max(1, dice + more + self.all_dice), target, highest, bonus)


_ADDED: Final = Kit._fields[Kit._fields.index("fight_dice") :]


def change_by(modifier: Modifier) -> int:
    """What it adds to an ordinary figure of its kind."""
    is_figure = modifier.value in ("search_difficulty", "might", "default_grace")
    base = 4 if is_figure else int(modifier.value.endswith(("_dice", "_cards")))
    return modified(base, [modifier]) - base


def is_endless(ability: CardAbility) -> bool:
    """Whether nothing stops it from being used again at once."""
    ends = any(isinstance(each, (Deactivate, ExhaustThis)) for each in ability.do)
    return not (ability.costs or ability.limit or ends)


def _parts(
    content: Content, holding: Holding
) -> tuple[list[Modifier], list[CardAbility], list[Tactic]]:
    cards = [content.power_cards.get(card) or content.items[card] for card in holding.ready]
    active = [content.power_cards[card] for card in holding.active]
    return (
        [m for card in cards for m in card.modifiers + getattr(card, "shared_modifiers", ())]
        + [m for card in active for m in card.active_modifiers],
        [a for card in cards for a in card.abilities]
        + [a for card in active for a in card.active_abilities],
        [t for card in cards for t in getattr(card, "tactics", ())],
    )


def _helps(abilities: list[CardAbility], purpose: str) -> Iterator[tuple[CardAbility, Outcome]]:
    for ability in abilities:
        rolls = [each.to for each in ability.conditions if isinstance(each, conditions.Rolling)]
        if ability.when in ("before_roll", "after_roll") and rolls in ([], [purpose]):
            yield from ((ability, outcome) for outcome in ability.do)


def _best(tactics: list[Tactic], mode: Mode) -> tuple[int, int]:
    ways = [(max(1, t.dice), t.first_die + t.highest_die) for t in tactics if t.mode == mode]
    return max([(1, 0), *ways], key=lambda way: chance_to_reach(way[0], USUAL_TARGET, 0, way[1]))


@lru_cache(maxsize=2**13)
def kit_of(content: Content, holding: Holding) -> Kit:
    modifiers, abilities, tactics = _parts(content, holding)
    added = Counter[str]()
    for modifier in modifiers:
        added[modifier.value] += 0 if modifier.conditions else change_by(modifier)
    for purpose in ("fight", "elude", "search"):
        for ability, outcome in _helps(abilities, purpose):
            if isinstance(outcome, on_dice.AddDice) and not ability.costs:
                added[f"{purpose}_dice"] += outcome.count
            elif isinstance(outcome, on_dice.AddToHighestDie) and purpose == "fight":
                added["highest_fight_die"] += outcome.amount
    actions = [each for ability in abilities if ability.when == "action" for each in ability.do]
    searches = (1, *[each.dice for each in actions if isinstance(each, Search)])
    return Kit(
        _best(tactics, "fight"), _best(tactics, "elude"), searches, *(added[v] for v in _ADDED)
    )


@lru_cache(maxsize=2**12)
def added_by(content: Content, blights: Cards) -> Counter[str]:
    added = Counter[str]()
    for blight in blights:
        for modifier in content.blights[blight].modifiers:
            added[modifier.value] += change_by(modifier)
    return added


def among(content: Content, kit: Kit, blights: Cards) -> Kit:
    """What is left of `kit` where these blights are felt."""
    if not (added := added_by(content, blights)):
        return kit
    kept = Kit() if added["no_bonuses"] > 0 else kit
    ways = Kit() if added["no_tactics"] > 0 else kit
    return Kit(ways.fight, ways.elude, kit.searches, *(getattr(kept, v) + added[v] for v in _ADDED))


class Slaying(NamedTuple):
    chance: float
    face: int
    """The least that a saved die must show. It is above 6 for a hero who cannot use one."""


@lru_cache(maxsize=2**13)
def slaying_with(content: Content, holding: Holding) -> Slaying:
    """One fight with the Necromancer, with a relic and all that can be thrown in."""
    if (strength := content.monsters[NECROMANCER].strength) is None:
        return Slaying(0.0, 7)
    ready = (*[card for card in holding.ready if card != RELIC], RELIC)
    modifiers, abilities, tactics = _parts(content, Holding(ready, holding.active))
    added, tries, can_save = Counter[str](), 1, False
    for modifier in modifiers:
        if all(isinstance(each, _TRUE_OF_SLAYING) for each in modifier.conditions):
            added[modifier.value] += change_by(modifier)
    dice, highest = added["fight_dice"] + added["all_dice"], added["highest_fight_die"]
    for ability, outcome in _helps(abilities, "fight"):
        match outcome:
            case on_dice.AddDice(count):
                dice += count * (_AS_MANY_AS_IT_TAKES if is_endless(ability) else 1)
            case on_dice.AddToHighestDie(amount):
                highest += amount
            case on_dice.Reroll():
                tries += 1
            case on_dice.TurnToSuccess():
                return Slaying(1.0, 7)
            case on_dice.UseSavedDice():
                can_save = True
    chance = max(
        chance_to_reach(max(1, way.dice + dice), strength, highest + way.highest_die, way.first_die)
        for way in (Tactic(mode="fight", dice=1), *tactics)
        if way.mode == "fight"
    )
    return Slaying(1 - (1 - chance) ** tries, strength - highest if can_save else 7)

"""The chance that an option succeeds."""

from collections.abc import Sequence
from copy import copy
from operator import itemgetter

from tabletop_engine.core import PASS, Action, Decision, find_all

from ..actions import Attack, Concede, Elude, Fight, Pray, Search, Use
from ..aliases import Position, Table, View
from ..cards import NECROMANCER, RELIC, CardAbility, Tactic
from ..queries.reach import total
from ..queries.table import dice_for, might, search_difficulty, targets
from ..rules.combat import approaches, target_number
from ..state import Combat, Hero, Roll
from ..vocabulary.effects import on_dice, on_heroes
from .offered import ability_behind


def chance_to_reach(dice: int, target: int, highest_die: int = 0, first_die: int = 0) -> float:
    """The chance of at least one success."""

    def miss(bonus: int) -> float:
        return min(1.0, max(0.0, (target - bonus - 1) / 6))

    return 1 - miss(highest_die + first_die) * miss(highest_die) ** (dice - 1)


def _during(at: Position, combat: Combat) -> Table:
    """The position with `combat` in progress: modifiers ask what it is against."""
    state = copy(at.state)
    state.scopes = [*state.scopes, combat]
    return Table(state, at.content, at.options)


def chance_with(at: Position, hero: Hero, combat: Combat, tactic: Tactic) -> float:
    """With the hero's own relic, but nothing else that is chosen at the roll."""
    target = target_number(at, combat, tactic.mode)
    dice = dice_for(at, hero, tactic.mode, tactic.dice + combat.extra_dice)
    highest = tactic.highest_die
    if tactic.mode == "fight":
        highest += total(at, hero, "highest_fight_die") + (RELIC in hero.items)
    return chance_to_reach(dice, target, highest, tactic.first_die)


def best_attack(at: Position, hero: Hero, target: str, extra_dice: int = 0) -> tuple[float, str]:
    """The best chance of an attack, and the card whose tactic gives it, if it takes one."""
    monster, blights = (target, ()) if target == NECROMANCER else ("", (target,))
    combat = Combat(hero.seat, monster, blights, attacker=True, extra_dice=extra_dice)
    at = _during(at, combat)
    ways = approaches(at, hero, combat).values()
    chances = [(chance_with(at, hero, combat, tactic), card) for card, tactic in ways]
    return max(chances, key=itemgetter(0), default=(0.0, ""))


def chance_to_beat(at: Position, hero: Hero, target: str) -> float:
    """The chance that an attack on a blight or the Necromancer wins, with the best tactic."""
    return best_attack(at, hero, target)[0]


def attack_on_two(at: Position, hero: Hero, ability: CardAbility) -> tuple[float, str] | None:
    """If it attacks two blights, `best_attack` on the weakest: the chance to beat one or both."""
    blights = at.state.blights[hero.location]
    for outcome in ability.do:
        if isinstance(outcome, on_heroes.AttackTwoBlights) and blights:
            weakest = min(blights, key=lambda blight: might(at, hero.location, blight))
            return best_attack(at, hero, weakest, outcome.extra_dice)
    return None


def search_by(
    at: Position, hero: Hero, ability: CardAbility, target: str
) -> tuple[int, int] | None:
    """If it searches, the dice and the difficulty. With no dice it cannot fail."""
    place = target if target in at.content.locations else hero.location
    if at.content.locations[place].search_difficulty is None:
        return None
    for outcome in ability.do:
        if isinstance(outcome, on_heroes.Search):
            dice = outcome.dice and dice_for(at, hero, "search", outcome.dice, place)
            return dice, search_difficulty(at, hero, place)
    return None


def _pool(at: Position, hero: Hero, roll: Roll) -> int | None:
    """The dice that it will have. `None` if that hangs on where a search from afar is made."""
    places, cards = [""], [at.content.power_cards.get(card) for card in hero.powers + hero.items]
    if roll.purpose == "search" and any(
        ability.target == "searchable" for ability in find_all(CardAbility, cards)
    ):
        places += targets(at, hero, "searchable")
    pools = {dice_for(at, hero, roll.purpose, roll.count, place) for place in places}
    return pools.pop() if len(pools) == 1 else None


def _chance_of_the_roll(view: View, outcomes: Sequence[object]) -> float | None:
    """That the roll in progress ends with a success, after these outcomes and no others."""
    roll = copy(view.state.current(Roll))
    hero, is_made, to_roll, before = view.state.heroes[roll.seat], bool(roll.dice), 0, copy(roll)
    for outcome in outcomes:
        match outcome:
            case on_dice.AddDice(count) if not roll.predicted:
                to_roll += count
            case on_dice.AddToHighestDie(amount):
                roll.highest_die += amount
            case on_dice.Reroll():
                to_roll, roll.dice = to_roll + len(roll.dice), ()
            case on_dice.TurnToSuccess():
                roll.rescued = True
            case on_dice.UseSavedDice():
                to_roll, roll.dice, is_made = 0, hero.saved_dice, True
    if not roll.target or (outcomes and not to_roll and roll == before):
        return None
    if view.decision is not None and view.decision.kind == "before_roll":
        roll.highest_die += total(view, hero, "highest_fight_die") * (roll.purpose == "fight")
        roll.each_die += total(view, hero, "each_prayer_die") * (roll.purpose == "pray")
    if not is_made:
        roll.count += to_roll
        if (pool := _pool(view, hero, roll)) is None:
            return None
        to_roll = pool
    if roll.rescued or (roll.dice and roll.successes(roll.target)):
        return 1.0
    if not to_roll:
        return 0.0
    first_die = 0 if roll.dice else roll.first_die
    return chance_to_reach(to_roll, roll.target - roll.each_die, roll.highest_die, first_die)


def _chance_of_a_use(view: View, decision: Decision, use: Use) -> float | None:
    hero, ability = view.state.heroes[view.seat], ability_behind(view.content, decision, use)
    if ability is None or not ability.do:
        return None
    if search := search_by(view, hero, ability, use.detail):
        return chance_to_reach(*search) if search[0] else 1.0
    if attack := attack_on_two(view, hero, ability):
        return attack[0]
    is_at_a_roll = decision.kind in ("before_roll", "after_roll")
    return _chance_of_the_roll(view, ability.do) if is_at_a_roll else None


def chance_of(view: View, action: Action) -> float | None:
    decision = view.decision
    assert decision is not None
    if isinstance(action, Use):
        return _chance_of_a_use(view, decision, action)
    if action is PASS and decision.kind == "before_roll":
        return _chance_of_the_roll(view, ())
    if decision.kind not in ("action", "combat"):
        return None
    hero = view.state.heroes[view.seat]
    match action:
        case Attack(target):
            return chance_to_beat(view, hero, target)
        case Search():
            return chance_to_reach(dice_for(view, hero, "search"), search_difficulty(view, hero))
        case Pray():
            numbers = view.content.numbers
            target_face = numbers.prayer_target - total(view, hero, "each_prayer_die")
            return chance_to_reach(dice_for(view, hero, "pray", numbers.prayer_dice), target_face)
        case Fight() | Elude():
            combat = view.state.current(Combat)
            return chance_with(view, hero, combat, approaches(view, hero, combat)[action][1])
        case Concede():
            return 0.0
    return None

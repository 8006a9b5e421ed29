"""The chance that an option succeeds."""

from copy import copy

from tabletop_engine.core import Action

from ..actions import Attack, Concede, Elude, Fight, Pray, Search
from ..aliases import Position, Table, View
from ..cards import NECROMANCER, RELIC, Tactic
from ..queries.reach import total
from ..queries.table import dice_for, search_difficulty
from ..rules.combat import approaches, target_number
from ..state import Combat, Hero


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


def chance_to_beat(at: Position, hero: Hero, target: str) -> float:
    """The chance that an attack on a blight or the Necromancer wins, with the best tactic."""
    monster, blights = (target, ()) if target == NECROMANCER else ("", (target,))
    combat = Combat(hero.seat, monster, blights, attacker=True)
    at = _during(at, combat)
    tactics = [tactic for _, tactic in approaches(at, hero, combat).values()]
    return max((chance_with(at, hero, combat, tactic) for tactic in tactics), default=0.0)


def chance_of(view: View, action: Action) -> float | None:
    if view.decision is None or view.decision.kind not in ("action", "combat"):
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

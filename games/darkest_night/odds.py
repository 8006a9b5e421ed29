"""The chance that an option succeeds."""

from tabletop_engine.core import Action, Decision, View

from .action_step import PRAYER_DICE, PRAYER_TARGET
from .actions import Attack, Concede, Elude, Fight, Pray, Search
from .cards import NECROMANCER, RELIC, Tactic
from .combat import approaches, target_number
from .queries import dice_for, search_difficulty
from .reach import total
from .state import At, Combat, Hero, State


def chance_to_reach(dice: int, target: int, highest_die: int = 0, first_die: int = 0) -> float:
    """The chance of at least one success."""

    def miss(bonus: int) -> float:
        return min(1.0, max(0.0, (target - bonus - 1) / 6))

    return 1 - miss(highest_die + first_die) * miss(highest_die) ** (dice - 1)


def tactic_chance(at: At, hero: Hero, combat: Combat, tactic: Tactic) -> float:
    """With the hero's own relic, but nothing else that is chosen at the roll."""
    target = target_number(at, combat, tactic.mode)
    if target is None:
        return 0.0
    scopes = at.state.scopes
    scopes.append(combat)  # modifiers ask what the combat is against
    dice = dice_for(at, hero, tactic.mode, tactic.dice + combat.extra_dice)
    highest = tactic.highest_die
    if tactic.mode == "fight":
        highest += total(at, hero, "highest_fight_die") + (RELIC in hero.items)
    scopes.pop()
    return chance_to_reach(dice, target, highest, tactic.first_die)


def attack_chance(at: At, hero: Hero, target: str) -> float:
    """With the best tactic that the hero could use."""
    monster, blights = (target, ()) if target == NECROMANCER else ("", (target,))
    combat = Combat(hero.seat, monster, blights, attacker=True)
    scopes = at.state.scopes
    scopes.append(combat)
    tactics = [tactic for _, tactic in approaches(at, hero, combat).values()]
    scopes.pop()
    return max(tactic_chance(at, hero, combat, tactic) for tactic in tactics)


def chance_of(view: View[State], action: Action) -> float | None:
    """The chance that a pending option succeeds, if it leads straight to a roll."""
    decision: Decision | None = view.decision
    if decision is None or decision.kind not in ("action", "combat"):
        return None
    hero = view.state.heroes[decision.seat]
    match action:
        case Attack(target):
            return attack_chance(view, hero, target)
        case Search():
            return chance_to_reach(dice_for(view, hero, "search"), search_difficulty(view, hero))
        case Pray():
            target_face = PRAYER_TARGET - total(view, hero, "each_prayer_die")
            return chance_to_reach(dice_for(view, hero, "pray", PRAYER_DICE), target_face)
        case Fight() | Elude():
            combat = view.state.current(Combat)
            return tactic_chance(view, hero, combat, approaches(view, hero, combat)[action][1])
        case Concede():
            return 0.0
    return None

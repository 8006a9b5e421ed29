"""When a free move is worth a question. Nothing here is a rule.

Selling Souls rides along with every choice in a Settlement. The Heart rides along with the Group
Leader's own turn, and gets a question at the last moment before each thing that a Use could change:

- harm that might kill someone who is hurt. If it cannot kill, healing afterwards is never worse;
- a Darkness Roll, after which a Use may heal less;
- whatever may restore a Use, which a full Heart would lose;
- any turn or action while someone is dead.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Final, TypeAlias

from tabletop_engine.core import EVERYONE, Action, Narrowing, Window, find_all

from ..actions import Exchange, Heal, Target
from ..aliases import Position
from ..cards import Do, Harmful, Refill, Spell, Sweeping
from ..queries.aiming import caught
from ..queries.sheets import values, wounds_left
from ..queries.table import heart_size, sees, someone_is_dead
from ..state import WHEEL, Accursed, Character, Monster
from .accursed.trading import can_exchange
from .combat import damage_bonus, strike_of
from .harm import POISON_WOUNDS
from .moments import OWN_TURN, CardSetOff, MonsterAttack, PowerUse
from .rolls import D3, ONE_D6

AtStake: TypeAlias = Sequence[Accursed] | None
"""Those whose healing cannot wait. `None` means that not even a resurrection is pressing."""


def _may_ask(at: Position, seat: int, moment: str, facts: Any) -> bool:
    if moment not in _AT_STAKE:
        return can_exchange(at, seat)
    if not at.state.dungeon.heart:
        return False
    at_stake = _AT_STAKE[moment](at, facts)
    return at_stake is not None and (someone_is_dead(at) or any(each.wounds for each in at_stake))


def _worth_offering(at: Position, window: Window, legal: Sequence[Action]) -> Sequence[Action]:
    if window.moment in _AT_STAKE:
        return legal
    if window.moment == OWN_TURN:
        # With nothing left to do healing can wait, but a resurrection may give the turn more to do.
        return legal if window.facts or list(legal) != [Heal()] else ()
    return [each for each in legal if isinstance(each, Exchange)]


NARROWING: Final = Narrowing(may_ask=_may_ask, worth_offering=_worth_offering)


def _everyone(at: Position, facts: None) -> AtStake:
    return at.state.living


def _nobody(at: Position, facts: None) -> AtStake:
    return ()


def _the_victim(at: Position, victim: Accursed) -> AtStake:
    return [victim]


def _before_a_turn(at: Position, facts: None) -> AtStake:
    return None if at.state.dungeon.lull else ()


def _before_an_action(at: Position, facts: None) -> AtStake:
    """A turn's first action directly follows the question before the turn."""
    turn = at.state.dungeon.turn
    return None if turn is None or turn.stage == "before" else ()


def _before_the_darkness_roll(at: Position, facts: None) -> AtStake:
    """A Use can wait if no roll makes it worth less, and it is not keeping the Heart full."""
    dungeon, living = at.state.dungeon, at.state.living
    if dungeon.lull:
        return None
    if _marker_may_waste_a_use(at) or any(each.boons for each in living):
        return living
    return [each for each in living if min(each.wounds, dungeon.darkness) > 1]


def _before_exploring(at: Position, facts: None) -> AtStake:
    return at.state.living if _marker_may_waste_a_use(at) else ()


def _marker_may_waste_a_use(at: Position) -> bool:
    """Whether a Darkness Roll or an Explore could restore a Use to a Heart that is full."""
    marker = at.state.dungeon.marker
    may_come_round = marker.seen_by != EVERYONE or marker.value == WHEEL
    return (may_come_round or at.content.rooms_refill) and _heart_is_full(at)


def _heart_is_full(at: Position) -> bool:
    return at.state.dungeon.heart == heart_size(at)


def _before_a_new_room(at: Position, do: Do) -> AtStake:
    return at.state.living if any(find_all(Harmful, do)) else None


def _before_a_card(at: Position, card: CardSetOff) -> AtStake:
    wastes_a_use = _heart_is_full(at) and any(find_all(Refill, card.do))
    return at.state.living if wastes_a_use or any(find_all(Sweeping, card.do)) else [card.by]


def _before_fire(at: Position, burning: Accursed) -> AtStake:
    return [burning] if D3.most >= wounds_left(at, burning) else ()


def _before_poison(at: Position, poisoned: Accursed) -> AtStake:
    return [poisoned] if POISON_WOUNDS * poisoned.poison >= wounds_left(at, poisoned) else ()


def _before_an_attack(at: Position, target: Character) -> AtStake:
    """An Accursed's attack endangers an ally that it is aimed at, or all if its target bursts."""
    if isinstance(target, Accursed):
        return [target]
    return at.state.living if _bursts(at, target) else None


def _bursts(at: Position, monster: Monster) -> bool:
    return bool(at.content.monsters[monster.kind].on_death)


def _before_a_monster_attack(at: Position, attack: MonsterAttack) -> AtStake:
    return [attack.target] if _could_kill(at, [attack.monster], attack.target, attack.kind) else ()


def _before_a_volley(at: Position, pack: Sequence[Monster]) -> AtStake:
    shots = [monster for monster in pack for _ in range(values(at, monster)["ranged_attacks"])]
    return [
        each
        for each in at.state.living
        if _could_kill(
            at, (shooter for shooter in shots if sees(at, shooter, each)), each, "ranged"
        )
    ]


def _could_kill(at: Position, attackers: Iterable[Monster], target: Accursed, kind: str) -> bool:
    """Whether a Critical Hit from each of `attackers` might kill an Accursed who is hurt."""
    if not target.wounds:
        return False
    have, most = values(at, target), 0
    for monster in attackers:
        strike = strike_of(at, monster, kind)
        if any(find_all(Harmful, strike.on_wound)):
            return True
        damage = strike.damage.most + damage_bonus(at, monster, kind)
        if at.options.hard_mode:
            damage += ONE_D6.most
        most += max(0, damage - min(have["armour"], have["endurance"]))
    return most >= wounds_left(at, target)


def _before_a_power(at: Position, use: PowerUse) -> AtStake:
    """Those whom a Power, or the Source Burn that its dice can bring, might kill."""
    if use.power.id in at.content.refills or _may_harm_anyone(at, use):
        return at.state.living
    have = values(at, use.user)
    burn = _worst_burn(at, use)
    harm = sum(each.most(have) for each in at.content.harms.get(use.power.id, ()))
    struck = _struck_by(at, use) if harm else []
    return [
        each
        for each in at.state.living
        if burn + (harm if each.id in struck else 0) >= wounds_left(at, each)
    ] or None


def _may_harm_anyone(at: Position, use: PowerUse) -> bool:
    """A Boulder may, and so may a Monster that bursts, or harm inside another outcome."""
    harms = at.content.harms.get(use.power.id, ())
    return (
        use.power.target == "direction"
        or (bool(harms) and any(_bursts(at, each) for each in at.state.dungeon.monsters))
        or len(harms) > sum(isinstance(outcome, Harmful) for outcome in use.power.do)
    )


def _worst_burn(at: Position, use: PowerUse) -> int:
    """Each Source die after the first can raise the Burn by one level."""
    if not isinstance(use.power, Spell):
        return 0
    have = values(at, use.user)
    levels = at.content.burn_harms[use.power.branch][: use.source_dice - 1]
    return max((sum(harm.most(have) for harm in level) for level in levels), default=0)


def _struck_by(at: Position, use: PowerUse) -> list[str]:
    if isinstance(use.aim, Target):
        return [use.aim.figure]
    return [each.id for each in caught(at, use.user, use.power, use.aim)]


_AT_STAKE: Final[dict[str, Callable[[Position, Any], AtStake]]] = {
    "explore": _before_exploring,
    "new_room": _before_a_new_room,
    "events": _everyone,
    "preparation": _nobody,
    "turn": _before_a_turn,
    "fire": _before_fire,
    "poison": _before_poison,
    "action": _before_an_action,
    "door": _before_a_card,
    "feature": _before_a_card,
    "search": _before_a_card,
    "attack": _before_an_attack,
    "power": _before_a_power,
    "monster_attack": _before_a_monster_attack,
    "special_attack": _the_victim,
    "volley": _before_a_volley,
    "test": _the_victim,
    "darkness_roll": _before_the_darkness_roll,
}
"""For each `Moment`, given its facts."""

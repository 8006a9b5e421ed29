"""When a free move is worth a question. Nothing here is a rule.

A free move rides along with each choice that its seat has anyway. It gets a question of its own at
the last moment before anything after which it would lead to another table. For the Heart that is:

- every moment while someone is dead;
- a change to an Accursed's Wounds, unless it cannot kill and no Use could heal them past 0;
- the loss of Health that an item or a Boon gives, from one who would die without it;
- a Darkness Roll, after which a Use heals by another amount;
- a change to its Uses, which a full Heart would lose.

For selling Souls it is a line of a card that counts or takes Souls or Crowns, or that may kill.
"""

from collections.abc import Callable, Sequence
from typing import Any, Final

from tabletop_engine.core import EVERYONE, Action, Window, find_all

from ..actions import Heal, Target
from ..aliases import Position
from ..cards import Do, Harmful, Spell, touched_by
from ..queries.aiming import caught
from ..queries.sheets import card_and_perks, values, wounds_left
from ..queries.table import (
    board,
    heart_size,
    items_owned,
    lit_tiles,
    seen_accursed,
    someone_is_dead,
    squares_of,
    tiles_of,
)
from ..state import WHEEL, Accursed, Character, Monster, Turn
from .accursed.heart import heart_uses
from .accursed.trading import can_exchange
from .combat import most_wounds, strike_of
from .moments import EXCHANGE, OWN_TURN, CardLine, MonsterAttack, PowerUse, Shortcuts
from .rolls import D3
from .turn_order import due_next


def _may_ask(at: Position, seat: int, moment: str, facts: Any) -> object:
    if moment == EXCHANGE:
        return can_exchange(at, seat) and {"money", "harm"} & {*touched_by([facts.outcome])}
    if moment not in _HEALING_CANNOT_WAIT:
        return True
    if at.state.dungeon.lull and moment in ("turn", "darkness_roll"):
        return False
    hurt = False
    for each in at.state.party:
        if each.status == "dead":
            return True
        hurt = hurt or each.wounds > 0
    return hurt and _HEALING_CANNOT_WAIT[moment](at, facts)


def _worth_offering(at: Position, window: Window, legal: Sequence[Action]) -> Sequence[Action]:
    """With nothing left to do healing can wait, but a resurrection may give the turn more to do."""
    is_idle = window.moment == OWN_TURN and not window.facts
    return () if is_idle and list(legal) == [Heal()] else legal


def _asked_next(at: Position) -> int | None:
    """The seat whose question follows the trading window, if nothing can come between the two."""
    state = at.state
    if someone_is_dead(at) or not (due := due_next(at)):
        return None
    if len(due) > 1:
        return None if at.options.dm_playing_order else state.leader
    first = state.figure(due[0])
    if not isinstance(first, Accursed) or first.fire or first.poison or first.prone:
        return None
    owned = items_owned(at)  # one that changes Initiative could put somebody else first
    return first.seat if at.content.initiative_items.isdisjoint(owned) else None


def _has_declined(at: Position, turn: Turn, options: Sequence[Action]) -> bool:
    if turn.seat != at.state.leader:
        return not options and someone_is_dead(at)
    uses = heart_uses(at)
    return bool(options if uses == [Heal()] else uses)


def _light_matters(at: Position, accursed: Accursed) -> bool:
    """Whether turning it would light a character, or leave one in the dark."""
    tiles_at = board(at).tiles_at
    one_way, other_way = (lit_tiles(at, (accursed.seat, r)) for r in tiles_of(at, accursed))
    characters: list[Character] = [*at.state.dungeon.monsters, *at.state.present]
    return any(
        one_way.isdisjoint(tiles_at[square]) != other_way.isdisjoint(tiles_at[square])
        for each in characters
        for square in squares_of(each)
    )


NARROWING: Final = Shortcuts(
    may_ask=_may_ask,
    worth_offering=_worth_offering,
    tidy=lambda state: setattr(state.dungeon, "focus", 0),
    asked_next=_asked_next,
    has_declined=_has_declined,
    light_matters=_light_matters,
)


def _always(at: Position, facts: Any) -> bool:
    return True


def _never(at: Position, facts: Any) -> bool:
    return False


def _before_harm(at: Position, victim: Accursed, most: int) -> bool:
    """Healing before or after comes to the same if all of it counts, and the harm cannot kill."""
    dungeon = at.state.dungeon
    return victim.wounds < dungeon.heart * dungeon.darkness or most >= wounds_left(at, victim)


def _before_poison(at: Position, poisoned: Accursed) -> bool:
    return _before_harm(at, poisoned, at.content.numbers.poison_wounds * poisoned.poison)


def _lives_on_loan(at: Position, accursed: Accursed) -> bool:
    """Whether they would die without the Health that their Boons and Equipped items give."""
    lent = [boon.add for boon in accursed.boons if boon.stat == "health"]
    lent += [at.content.items[item].bonus.get("health", 0) for item in accursed.equipped]
    return any(lent) and sum(max(0, each) for each in lent) >= wounds_left(at, accursed)


def _anyone_lives_on_loan(at: Position, facts: None = None) -> bool:
    return any(each.wounds and _lives_on_loan(at, each) for each in at.state.living)


def _before_the_marker_moves(at: Position, facts: None) -> bool:
    marker = at.state.dungeon.marker
    return (marker.seen_by != EVERYONE or marker.value == WHEEL) and _heart_is_full(at)


def _before_exploring(at: Position, facts: None) -> bool:
    return _before_the_marker_moves(at, None) or (at.content.rooms_refill and _heart_is_full(at))


def _heart_is_full(at: Position) -> bool:
    return at.state.dungeon.heart == heart_size(at)


def _before_a_new_room(at: Position, do: Do) -> bool:
    return any(find_all(Harmful, do))


def _before_a_line(at: Position, line: CardLine) -> bool:
    stakes, target = touched_by([line.outcome]), at.state.figure(line.on.target)
    if "heart" in stakes:
        return True
    if not isinstance(target, Accursed):
        return False
    if "madness" in stakes and all(
        a.wounds < target.wounds for a in at.state.living if a != target
    ):
        return True  # if they are lost for good, there may be nobody left to heal
    return "harm" in stakes or "healing" in stakes or _lives_on_loan(at, target)


def _before_an_attack(at: Position, target: Character) -> bool:
    """An Accursed's attack endangers an ally that it is aimed at, or all if its target bursts."""
    return isinstance(target, Accursed) or _bursts(at, target)


def _bursts(at: Position, monster: Monster) -> bool:
    return any(each.on_death for each in card_and_perks(at, monster))


def _before_a_monster_attack(at: Position, attack: MonsterAttack) -> bool:
    monster, target, kind = attack
    strike, wounds = strike_of(at, monster, kind), most_wounds(at, monster, target, kind)
    on_wound = [strike.on_wound, *(at.content.perks[each].on_wound for each in monster.perks)]
    return _before_harm(at, target, wounds) or any(find_all(Harmful, on_wound))


def _before_a_volley(at: Position, pack: Sequence[Monster]) -> bool:
    return any(seen_accursed(at, each) for each in pack)


def _before_a_power(at: Position, use: PowerUse) -> bool:
    """Each line of it has a moment too. One that may kill is also asked about before its cost."""
    if use.power.costs or use.power.id in at.content.refills or _may_harm_anyone(at, use):
        return True
    have = values(at, use.user)
    burn = _worst_burn(at, use)
    harm = sum(each.most(at.content, have) for each in at.content.harms.get(use.power.id, ()))
    struck = _struck_by(at, use) if harm else []
    return _lives_on_loan(at, use.user) or any(
        each.wounds and burn + (harm if each.id in struck else 0) >= wounds_left(at, each)
        for each in at.state.living
    )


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
    return max((sum(harm.most(at.content, have) for harm in level) for level in levels), default=0)


def _struck_by(at: Position, use: PowerUse) -> list[str]:
    if isinstance(use.aim, Target):
        return [use.aim.figure]
    return [each.id for each in caught(at, use.user, use.power, use.aim)]


_HEALING_CANNOT_WAIT: Final[dict[str, Callable[[Position, Any], object]]] = {
    "explore": _before_exploring,
    "new_room": _before_a_new_room,
    "marker": _before_the_marker_moves,
    "encounter": _never,
    "spawn": _never,
    "events": _always,
    "boulder": lambda at, victim: isinstance(victim, Accursed),
    "card": _before_a_line,
    "preparation": _anyone_lives_on_loan,
    "turn": _never,
    "fire": lambda at, burning: _before_harm(at, burning, D3.most),
    "poison": _before_poison,
    "action": _never,
    "door": _always,
    "feature": _always,
    "search": _always,
    "escape": lambda at, leaving: leaving.wounds,
    "attack": _before_an_attack,
    "power": _before_a_power,
    "turn_end": _lives_on_loan,
    "monster_attack": _before_a_monster_attack,
    "special_attack": _always,
    "volley": _before_a_volley,
    "hit": _before_a_monster_attack,
    "test": _always,
    "rewards": _anyone_lives_on_loan,
    "darkness_roll": _always,
}
"""For each `Moment`, given its facts, while someone is hurt and nobody is dead."""

"""What a player's cards could add to a battle or a check."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Final, NamedTuple

from tabletop_engine.core import Binding, Condition, Outcome

from ..aliases import Position
from ..cards import BATTLE_MOMENTS, FACES, FREE, CardAbility, Content, Equipment, Face, Price, Time
from ..queries.dice import ambush_dice, difficulty, unmatched
from ..queries.guardians import BLACK_FEATHERS_MANA, has_ability
from ..queries.hands import supplies_in_hand, top_card
from ..state import MOST_USES, Guardian
from ..tools.odds import chance_to_match
from ..vocabulary.conditions import Against, Role
from ..vocabulary.costs import Pay
from ..vocabulary.effects.branching import Either, Provided
from ..vocabulary.effects.on_dice import (
    AddDice,
    AddSymbols,
    ChangeFoe,
    Prevent,
    RerollDice,
    TurnDice,
)

ON_DICE: Final = (AddDice, AddSymbols, ChangeFoe, Prevent, RerollDice, TurnDice)
IN_BATTLE: Final = (*BATTLE_MOMENTS, "harm")
_PATTERNS_SAMPLED: Final = 8


class Arms(NamedTuple):
    """What one use of a card adds, on average."""

    swords: float = 0.0
    shields: float = 0.0
    dice: float = 0.0
    """More tries at the symbols of an Ambush check."""
    chosen: float = 0.0
    """Dice of such a check that are turned to the face that it needs."""


NO_ARMS: Final = Arms()


def hitting_faces(time: Time) -> tuple[Face, ...]:
    return ("sword", "priestess", time)


def arms_of(do: Iterable[Outcome], time: Time) -> Arms:
    return Arms(*map(sum, zip(NO_ARMS, *(_arms(each, time) for each in do), strict=True)))


def _arms(outcome: Outcome, time: Time) -> Arms:
    hitting = hitting_faces(time)
    match outcome:
        case AddSymbols(symbols):
            return Arms(sum(map(symbols.count, hitting)), symbols.count("shield"))
        case AddDice(count):
            return Arms(count * len(hitting) / len(FACES), count / len(FACES), count)
        case RerollDice(count):  # about half of them had hit already
            return Arms(count * len(hitting) / len(FACES) / 2, 0, count)
        case TurnDice(faces, count):
            hit = any(face in hitting for face in faces)
            parry = "shield" in faces and not hit
            return Arms(count * hit, count * parry, 0, count * len(set(faces)) / len(FACES))
        case ChangeFoe(attacks, harm_supply):
            return Arms(-harm_supply, -attacks)
        case Prevent(amount):
            return Arms(0, amount)
        case Either():
            return max(arms_of(outcome.first, time), arms_of(outcome.second, time), key=sum)
        case Provided():
            return min(arms_of(outcome.do, time), arms_of(outcome.otherwise, time), key=sum)
    return NO_ARMS


@lru_cache(maxsize=32)
def armoury(content: Content, time: Time) -> dict[str, Arms]:
    """Of each card and standing ability that adds any."""
    found = {card: arms_of(ability.do, time) for card, ability in content.abilities.items()}
    return {card: arms for card, arms in found.items() if any(arms)}


def prices_of(ability: CardAbility) -> list[Price]:
    return [cost.price for cost in ability.costs if isinstance(cost, Pay)]


def uses_of(at: Position, me: Guardian, card: str, decay: int) -> int:
    """How many are left for the battle or check in progress, or else for the next."""
    ability, most = at.content.abilities[card], min(decay, MOST_USES)
    if ability.limit is None:
        return most
    return min(most, ability.limit.times - ability.times_used(at.state, Binding(me.seat, card)))


def at_hand(at: Position, me: Guardian) -> Iterator[tuple[str, int, Price]]:
    """Each source of an ability, with its Decay and the price of playing it."""
    content = at.content
    for worn in me.equipment:
        yield worn.card, worn.decay, FREE
    for card in supplies_in_hand(me):
        if (supply := content.supplies.get(card)) and not isinstance(supply, Equipment):
            yield card, 1, supply.cost
    if standing := content.standing_abilities:
        for source in (me.sheet, content.spectre_card.id if me.spectre else ""):
            if source in standing:
                yield source, 1, FREE


def _holds_in_an_attack(at: Position, on: Binding, condition: Condition, foe: str) -> bool:
    if isinstance(condition, Role):
        return condition.role == "attacker"
    return condition.kind == foe if isinstance(condition, Against) else condition.holds(at, on)


def reserves(at: Position, me: Guardian, foe: str = "creature") -> tuple[float, float]:
    """The hits and parries that a player could add in an attack on a "creature" or "guardian"."""
    content, time = at.content, at.state.time
    known, spent = armoury(content, time), []
    swords = shields = 0.0
    mana, coins, urns = me.mana, me.coins, me.relics.count("urn")
    for card, decay, cost in at_hand(at, me):
        if card not in known or (ability := content.abilities[card]).when not in IN_BATTLE:
            continue
        if ability.conditions:
            on = Binding(me.seat, card)
            if not all(_holds_in_an_attack(at, on, each, foe) for each in ability.conditions):
                continue
        for _ in range(uses_of(at, me, card, decay)):
            left = mana, coins, urns
            for price in (cost, *prices_of(ability)) if ability.costs else (cost,):
                left = left[0] - price.mana, left[1] - price.coins, left[2] - price.urns
            if min(left) >= 0:
                mana, coins, urns = left
                swords += max(0, known[card].swords)
                shields += max(0, known[card].shields)
                spent.append(card)
    if has_ability(at, me, "black_feathers"):
        shields += mana // BLACK_FEATHERS_MANA
    faces = [content.faces.get(card) for card in supplies_in_hand(me) if card not in spent]
    misses = me.melee / 2
    turned = min(misses, sum(map(faces.count, hitting_faces(time))))
    return swords + turned, shields + min(misses - turned, faces.count("shield"))


def chance_to_pass(at: Position, me: Guardian) -> float:
    """An Ambush check, with all the Crimsonfate Powers and Equipment that a player has."""
    content, level = at.content, difficulty(at)
    known, more, chosen = armoury(content, at.state.time), 0.0, 0.0
    for card, decay, _ in at_hand(at, me):
        if card in known and content.abilities[card].when == "ambush":
            uses = uses_of(at, me, card, decay)
            more += known[card].dice * uses
            chosen += known[card].chosen * uses
    dice = ambush_dice(at, level)
    if dice + more < level:
        return 0.0
    dice += max(0, min(int(more), MOST_USES))
    hand, top = tuple(supplies_in_hand(me)), top_card(at, "contamination")
    return _chance_with(content, hand, top, level, dice, int(chosen))


@lru_cache(maxsize=1024)
def _chance_with(
    content: Content, hand: tuple[str, ...], top: str | None, level: int, dice: int, chosen: int
) -> float:
    spare = [content.faces[card] for card in hand if card in content.faces]
    cards = [top] if top else content.decks["contamination"][:_PATTERNS_SAMPLED]
    needs = [unmatched(content.contamination[card].symbols[:level], spare) for card in cards]
    return sum(chance_to_match(tuple(each), dice, chosen) for each in needs) / len(cards)

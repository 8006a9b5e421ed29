"""When the order of effects that happen together is worth a question."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Final

from tabletop_engine.core import Due

from ...actions import Resolve
from ...aliases import Position
from ...cards import Content, Moment
from ...queries.abilities import uses_at
from ...queries.reach import exhausted_powers
from ...state import Hero
from ..movement import TRAVEL_SECRECY
from ..outcomes import bearing_on_secrecy
from .touches import index_of

_HIDE, _PRAYER = Resolve("hide"), Resolve("prayer")
_KNOCK_ON_MOMENTS: Final[tuple[Moment, ...]] = (
    "blight_created", "blight_destroyed", "location_clear",
)  # fmt: skip


def worth_ordering(at: Position, seat: int, moment: str, due: Sequence[Due]) -> Sequence[Due]:
    if len(due) < 2:
        return due
    hero, names = at.state.heroes[seat], [each.name for each in due]
    if _HIDE in names:
        return due if _refresh_bears_on_hiding(at, hero) else due[:1]
    if _PRAYER in names:
        return due if _refresh_bears_on_praying(at, hero) else due[:1]
    bearings = [bearing_on_secrecy(each.facts) for each in due]
    if "lost" not in bearings or "matters" in bearings:
        return due
    if _could_answer_a_loss_of_secrecy(at, hero) or (moment and uses_at(at, hero, moment)):
        return due
    return [due[bearings.index("lost")]]  # it is the same whenever it is taken


def _refresh_bears_on_hiding(at: Position, hero: Hero) -> bool:
    state, hiding, most = at.state, at.content.triggers["hide"], index_of(at.content).most
    held = hero.powers + hero.items
    spendable = [most[card] for card in held if "spent" in most[card]]
    if not spendable and not state.exhausted:
        return False
    if hero.secrecy < TRAVEL_SECRECY and any({"secrecy", "anything"} & each for each in spendable):
        return True
    on_hero = [
        card for card, on in state.active.items() if on.target in (hero.sheet, hero.location)
    ]
    is_set_off = hiding.own.is_on_any(held) or hiding.active.is_on_any(on_hero)
    is_set_off = is_set_off or hiding.blights.is_on_any(state.blights[hero.location])
    may_gain = any({"grace", "anything"} & each for each in spendable)
    return is_set_off and bool(may_gain or exhausted_powers(at, hero))


def _refresh_bears_on_praying(at: Position, hero: Hero) -> bool:
    cards, exhausted = at.content.power_cards, exhausted_powers(at, hero)
    if any(cards[card].is_more_than_a_tactic_or_action for card in exhausted):
        return True
    # A power that is used on the roll is left exhausted only if the refresh came first.
    indexes = (at.content.offers[moment].own for moment in ("before_roll", "after_roll"))
    on_the_roll = [entry for index in indexes for entry in index.among(hero.powers)]
    return bool(exhausted) and any(ability.costs for _, ability in on_the_roll)


def _could_answer_a_loss_of_secrecy(at: Position, hero: Hero) -> bool:
    """By a waiver, by a card that might bring one, or by one that another effect sets free."""
    state, content, most = at.state, at.content, index_of(at.content).most
    at_hand = [*hero.powers, *state.stored]
    at_hand += [item for each in state.heroes_at(hero.location) for item in each.items]
    waivers, answers = content.modifiers["waive_secrecy"], {"anything", "secrecy_loss"}
    if content.modifiers["no_bonuses"].blights.is_on_any(state.blights[hero.location]):
        answers.add("secrecy")
    return (
        waivers.own.is_on_any(at_hand)
        or any(answers & most[card] for card in (*at_hand, *state.active))
        or _reaches_secrecy_from_afar(content)
    )


@lru_cache(maxsize=32)
def _reaches_secrecy_from_afar(content: Content) -> bool:
    """Whether an effect that leaves Secrecy alone could set off, or end, one that does not."""
    waivers = content.modifiers["waive_secrecy"]
    return waivers.cards != waivers.own.cards or any(
        ability.when in _KNOCK_ON_MOMENTS and bearing_on_secrecy(ability.do) == "matters"
        for _, card, ability in content.all_abilities()
    )

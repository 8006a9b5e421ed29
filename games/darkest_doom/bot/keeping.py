"""What a card is worth to draw, to keep or to wear."""

from functools import lru_cache
from math import log
from typing import Final, NamedTuple

from tabletop_engine.core import Binding, Outcome

from ..aliases import Position
from ..cards import STATS, Content, Equipment, GuardianSheet, Price
from ..queries.dice import difficulty
from ..queries.guardians import amount_held, free_slots
from ..queries.hands import top_card
from ..state import MOST_USES, Guardian, HeldAchievement
from ..vocabulary.conditions import Against, Role
from .arms import ON_DICE, Arms, armoury, prices_of
from .outcomes import LATER, do_worth
from .weights import Weights
from .worth import hope, is_near_mosh, price_worth

_USUAL_DEEDS: Final = frozenset(
    ("quest", "declared_quest", "ambush_passed", "pool_removed", "alliance", "crimsonfate", "equip")
)


def arms_worth(
    at: Position, w: Weights, me: Guardian, arms: Arms, when: str, *, is_spare: bool = False
) -> float:
    """A use `is_spare` if a limit keeps it out of the one battle with the Priestess."""
    if when == "ambush":
        worth = arms.dice * w.check_die + arms.chosen * w.chosen_die
        return worth * (w.mosh_gear if is_near_mosh(at, me) else 1)
    if when == "magic_defence":
        return arms.shields * w.shield * w.seldom
    hoped = 0.0 if is_spare else hope(at, w, me)
    swords = arms.swords * (w.sword + w.hope * hoped)
    return swords + arms.shields * (w.shield + w.shield_hope * hoped)


class _Outline(NamedTuple):
    """What can be told of an ability without a position."""

    when: str
    besides_dice: tuple[Outcome, ...]
    prices: list[Price]
    seldom: int
    situational: int
    """How many of its requirements are seldom met, and how many are met now and then."""


@lru_cache(maxsize=16)
def _outlines(content: Content) -> dict[str, _Outline]:
    """The bot means to be the attacker, and of Creatures."""
    found = {}
    for card, ability in content.abilities.items():
        needs = [c for c in ability.conditions if c not in (Role("attacker"), Against("creature"))]
        seldom = sum(isinstance(each, (Role, Against)) for each in needs)
        found[card] = _Outline(
            ability.when,
            tuple(each for each in ability.do if not isinstance(each, ON_DICE)),
            prices_of(ability),
            seldom + (ability.when == "trap"),
            len(needs) - seldom + bool(ability.target),
        )
    return found


def use_worth(
    at: Position, w: Weights, me: Guardian, card: str, *, is_spare: bool = False
) -> float:
    """Of one use of its ability, some time."""
    when, do, prices, seldom, situational = _outlines(at.content)[card]
    worth = do_worth(at, w, do, Binding(me.seat, card, LATER)) if do else 0.0
    if arms := armoury(at.content, at.state.time).get(card):
        worth += arms_worth(at, w, me, arms, when, is_spare=is_spare)
    for price in prices:
        worth -= price_worth(at, w, me, price) + w.ap * price.ap
    return worth * w.seldom**seldom * w.situational**situational if worth > 0 else 0.0


def worn_worth(at: Position, w: Weights, me: Guardian, card: str) -> float:
    """Of what fills a slot, or of an Equipment card that is new."""
    supply = at.content.supplies.get(card)
    if not isinstance(supply, Equipment):
        return w.lantern * me.spectre
    decay = next((each.decay for each in me.equipment if each.card == card), supply.decay)
    uses, limit = min(decay, MOST_USES), supply.ability.limit
    if limit is None or uses <= limit.times:
        return use_worth(at, w, me, card) * uses
    spare = 0 if limit.per == "game" else uses - limit.times
    worth = use_worth(at, w, me, card) * limit.times
    return worth + use_worth(at, w, me, card, is_spare=True) * spare


def play_worth(at: Position, w: Weights, me: Guardian, card: str) -> float:
    """Of playing a Supplies card some time, after its price and whatever must make room for it."""
    supply = at.content.supplies[card]
    cost = supply.cost
    if isinstance(supply, Equipment):
        worth = worn_worth(at, w, me, card)
        if free_slots(me) <= 0:
            worth -= min([worn_worth(at, w, me, each.card) for each in me.equipment], default=worth)
    else:
        worth = use_worth(at, w, me, card)
    worth = max(0.0, worth - price_worth(at, w, me, cost) - w.ap * cost.ap)
    is_stuck = cost.urns > me.relics.count("urn") or cost.mana > me.witchcraft
    return worth * (w.seldom if is_stuck else w.situational if cost.coins > me.coins else 1)


def face_worth(at: Position, w: Weights, me: Guardian, card: str) -> float:
    """Of its Crimsonfate Power, beside the other cards in hand."""
    faces = at.content.faces
    face = faces[card]
    alike = [faces.get(each.card) for each in me.hand.items if each.card != card].count(face)
    if not is_near_mosh(at, me):
        return w.face * w.same_face**alike
    top = top_card(at, "contamination")
    shown = at.content.contamination[top].symbols[: difficulty(at)] if top else ()
    return w.mosh_face * w.same_face**alike + w.shown_face * (shown.count(face) > alike)


def keep_worth(at: Position, w: Weights, me: Guardian, card: str) -> float:
    """Of having a Supplies card in hand."""
    return play_worth(at, w, me, card) + face_worth(at, w, me, card)


def achievement_worth(at: Position, w: Weights, me: Guardian, held: HeldAchievement) -> float:
    """Of its better line, by how likely that is to be met soon."""
    lines, best = at.content.achievements[held.card].lines, 0.0
    for number, needs, count, is_deed in at.content.requirements[held.card]:
        done = held.deeds.count(needs) if is_deed else amount_held(at, me, needs)
        chance = min(1, w.likely if needs in _USUAL_DEEDS else w.unlikely) ** max(0, count - done)
        reward = do_worth(at, w, lines[number - 1].reward, Binding(me.seat, held.card, LATER))
        best = max(best, chance * reward)
    return best


def sheet_worth(at: Position, w: Weights, me: Guardian, sheet: GuardianSheet) -> float:
    worth = sum(getattr(w, stat) * log(getattr(sheet, stat)) for stat in STATS)
    if sheet.power:
        worth += use_worth(at, w, me, sheet.id) * at.content.numbers.rounds
    return float(worth + getattr(w, sheet.ability, 0))

"""The checks that content must pass, and which of its cards can fire."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Final, get_args

from attrs import fields

from tabletop_engine.core import (
    Cost,
    Described,
    card_of,
    choices,
    find_all,
    found_on_cards,
    hidden_twins,
    shared_ids,
    too_few,
    unknown_names,
    unknown_periods,
    unknown_values,
    without_any,
)

from ..cards import (
    CITY,
    REWARD_ICONS,
    REWARD_TYPES,
    TERRAINS,
    UNIQUE_KEYWORDS,
    CardAbility,
    Clause,
    Content,
    Encounter,
    Loot,
    Value,
    card_with,
    clauses,
)
from ..options import MAX_HEROES
from ..queries.geometry import SQUARES
from ..queries.table import can_match
from ..rules.engagement import ROUND
from ..rules.trading import GOLD, RUMOUR
from ..vocabulary.costs import PayHp
from ..vocabulary.effects.flow import Choose, MakeTest, Option
from ..vocabulary.effects.on_cards import KeepThis
from ..vocabulary.effects.on_heroes import ChangeMaxHealth, Heal, Lose
from ..vocabulary.effects.on_world import LiftGloom, SpreadGloom
from .dead_text import dead_text

_SECTIONS: Final = tuple(
    field.name for field in fields(Content) if field.name not in ("sagas", "numbers")
)
_RESERVED: Final = (GOLD, RUMOUR)
PERIODS: Final = ("game", "day", "daylight", "night", "turn", "engagement", ROUND, "roll")
_MAX_NESTED: Final = 50
"""How often an ability may go off inside itself, well short of Python's limit on recursion."""

_NIGHTLY: Final = ("gloom_falls", "night")
_IN_A_TEST: Final = ("before_roll", "after_roll", "tested")
_IN_BATTLE: Final = ("any_time", "engagement", "trap", "battle_start", "round_start", *_IN_A_TEST)
_IN_A_DAY: Final = (*_IN_BATTLE, "action", "confront", "moved", "victory", "camp", "break_camp")
_HELD: Final = (*_IN_A_DAY, "hp_lost", "chapter")
_ASSET: Final = (*_HELD, "enters_play", "leaves_play")
_ON_MAP: Final = (
    *_IN_A_DAY, *_NIGHTLY, "hero_defeated", "revealed", "enters_play", "leaves_play", "trophy"
)  # fmt: skip
_MOMENTS: Final = {
    **dict.fromkeys(("races", "classes", "loot"), _HELD),
    "rewards": _ASSET,
    "totems": without_any(_ASSET, "chapter"),
    **dict.fromkeys(("ancients", "plots"), _IN_BATTLE),
    "skills": (*_HELD, "enters_play"),
    "spent_loot": ("revealed",),
    "locations": _HELD,
    "sagas": (*without_any(_HELD, "chapter"), "leaves_play"),
    "finales": ("any_time", *_IN_A_TEST),
    "ancient_abilities": (*_IN_BATTLE, *_NIGHTLY),
    "event": ("revealed", *_IN_A_TEST),
    "weather": (*_HELD, *_NIGHTLY, "hero_defeated", "revealed"),
    "stranger": _ON_MAP,
    "enemy": without_any(_ON_MAP, "action", "confront"),
    **dict.fromkeys(
        ("place", "quest"), without_any(_ON_MAP, "engagement", "battle_start", "round_start")
    ),
}
"""When abilities work, by sort of card."""


def cards_that_fire(content: Content) -> list[str]:
    """The cards with abilities, and gold Loot. Bonuses and modifiers work without firing."""
    able = [card_of(source) for source, face in content.faces() if face.abilities]
    return [*dict.fromkeys(able), *[token.id for token in content.loot.values() if token.gold]]


def check_content(content: Content) -> Iterator[str]:
    problems = [
        *shared_ids(content, *_SECTIONS, *["sagas"] * bool(content.chapters), reserved=_RESERVED),
        *unknown_values(content, get_args(Value)),
    ]
    parts = [*found_on_cards(Described, content)]
    yield from problems or (
        *_check_counts(content),
        *_check_cards(content),
        *_check_choices(parts),
        *_check_abilities(content),
        *_check_keywords(content, parts),
        *_check_sagas(content),
        *unknown_periods(content, PERIODS),
    )


def _check_counts(content: Content) -> Iterator[str]:
    cities = [place.id for place in content.locations.values() if place.terrain == "city"]
    if len(content.locations) != len(SQUARES) or cities != [CITY]:
        yield f"locations: there must be {len(SQUARES)}, and {CITY} must be the only city"
    yield from too_few(
        content,
        nights=content.numbers.early_gloom_cards + 1,
        rewards=2 * MAX_HEROES,
        ancient_abilities=len(content.ancients),
    )
    if (content.numbers.days or 0) > len(content.nights):
        yield f"numbers.days: each Day needs a Night card, and there are {len(content.nights)}"


def _check_cards(content: Content) -> Iterator[str]:
    for card in (*content.encounters.values(), *content.nights.values()):
        for problem in _check_encounter(content, card):
            yield f"{_place_of(content, card.id)}: {problem}"
    for reward in content.rewards.values():
        if reward.unique not in UNIQUE_KEYWORDS[reward.kind]:
            known = choices(reward.unique, UNIQUE_KEYWORDS[reward.kind])
            yield f"rewards.{reward.id}.unique: not a keyword of this type. {known}"
    for ancient in content.ancients.values():
        if ancient.location == CITY:
            yield f"ancients.{ancient.id}.location: no card can be put on {CITY}"


def _check_encounter(content: Content, card: Encounter) -> Iterator[str]:
    if card.id in content.encounters and (card.terrain is None or card.kind == "weather"):
        yield "a card of an encounter deck needs a terrain, and cannot be Weather"
    if card.kind in ("enemy", "stranger") and card.health < 1:
        yield "a foe needs health"
    if card.kind in ("event", "weather") and card.map_modifiers:
        yield "it never lies on the map, so give it modifiers and no map_modifiers"
    by_battle = "fight" if card.kind in ("enemy", "stranger") else None
    for attribute in (ability.attribute for ability in card.abilities):
        if attribute and attribute != by_battle and not card.value(attribute):
            yield f"it has no {attribute} with which to earn its trophy"
    if card.kind in ("place", "quest", "stranger") and not any(map(card.value, card.tests)):
        yield "it needs an attribute to be Confronted with"


def _check_choices(parts: Sequence[tuple[str, Described]]) -> Iterator[str]:
    for where, part in parts:
        if isinstance(part, Choose) and all(option.costs for option in part.options):
            yield f"{where}: a choice needs an option with no cost: {part.text}"


def _check_abilities(content: Content) -> Iterator[str]:
    labels: dict[str, list[str]] = {}
    for source, face in content.faces():
        if card_with(source) != card_of(source):  # a copy
            continue
        problems, sort = list[str](), _sort_of(content, card_of(source))
        for ability in face.abilities:
            if ability.is_chosen:
                labels.setdefault(card_of(source), []).append(ability.label)
            problems += _check_ability(content, source, ability)
        for problem in problems or dead_text(content, source, sort):
            yield f"{_place_of(content, source)}: {problem}"
    for card, own in labels.items():
        yield from hidden_twins(_place_of(content, card), own)


def _check_ability(content: Content, source: str, ability: CardAbility) -> Iterator[str]:
    if ability.when == "any_time" and not ability.deed:
        yield "an ability with no trigger must be a Deed"
    if ability.when == "any_time" and not ability.costs and ability.limit is None:
        yield "a free ability could be used for ever. Give it a cost or a limit"
    if ability.when == "revealed" and source in content.rewards:
        yield "a reward is drawn in secret, so it cannot have a Revealed ability"
    elif ability.when not in (moments := _moments_of(content, card_of(source))):
        yield f"{ability.when} never comes for this card. {choices(ability.when, moments)}"
    if ability.when in _NIGHTLY and ability.is_chosen:
        yield "what acts at Night must be compulsory"
    if ability.deed and ability.when in ("camp", "break_camp", "hero_defeated"):
        yield f"no Deed can be made at {ability.when}. Make it optional instead"
    parts = [*find_all(Described, ability)]
    card = content.encounter_cards.get(source)
    is_event = card is not None and card.kind == "event"
    if KeepThis() in parts and not (is_event and ability.when == "revealed"):
        yield "keep_this works only in the Revealed ability of an Event"
    if _sets_off(ability.when, parts) and not _runs_out(ability):
        yield (
            f"it would set itself off at {ability.when} for ever. Give it a cost, or a limit of at "
            f"most {_MAX_NESTED}"
        )
    for part in parts:
        if isinstance(part, (CardAbility, Option)) and _pays_with_a_lost_card(part.costs):
            yield "an earlier cost could take this card away before it is sacrificed or veiled"


def _section_of(content: Content, card: str) -> str:
    return next(name for name in (*_SECTIONS, "sagas") if card in getattr(content, name))


def _place_of(content: Content, source: str) -> str:
    return f"{_section_of(content, card_of(source))}.{source.replace('#', '.')}"


def _sort_of(content: Content, card: str) -> str:
    """Its section, or for an encounter its kind."""
    face = content.cards[card]
    if isinstance(face, Encounter):
        return face.kind
    is_spent = isinstance(face, Loot) and not face.is_held
    return "spent_loot" if is_spent else _section_of(content, card)


def _moments_of(content: Content, card: str) -> tuple[str, ...]:
    """The moments at which the rules look at this card. A defeated hero is in the city."""
    sort = _sort_of(content, card)
    if sort == "event" and not any(find_all(MakeTest, content.cards[card])):
        return ("revealed",)
    return (*_MOMENTS[sort], "hero_defeated") if card == CITY else _MOMENTS[sort]


def _check_keywords(content: Content, parts: Sequence[tuple[str, Described]]) -> Iterator[str]:
    """A keyword that is on no card, and is none of the rules' own, could never match."""
    known = {*content.with_keyword, *REWARD_ICONS, *REWARD_TYPES, *TERRAINS, ""}
    known.update(*UNIQUE_KEYWORDS.values())
    for where, part in parts:
        if isinstance(part, Clause | Encounter):
            named = [part.keyword] if isinstance(part, Clause) else part.weakness
            yield from (f"{where}: {line}" for line in unknown_names("keyword", named, known))


def _sets_off(moment: str, parts: Sequence[Described]) -> bool:
    """Whether an ability's parts can bring about this moment, again and again."""
    kinds = {type(part) for part in parts}
    if moment == "hp_lost":
        loses_hp = any(isinstance(part, Lose) and part.track == "hp" for part in parts)
        return Heal in kinds and (loses_hp or PayHp in kinds or ChangeMaxHealth in kinds)
    if moment == "gloom_falls":
        return LiftGloom in kinds and SpreadGloom in kinds
    return moment in _IN_A_TEST and MakeTest in kinds


def _runs_out(ability: CardAbility) -> bool:
    """Whether something stops an ability that sets itself off."""
    if ability.is_chosen:
        return bool(ability.costs or ability.limit)
    limited = ability.limit is not None and ability.limit.times <= _MAX_NESTED
    return limited or not all(isinstance(cost, Clause) and cost.is_free for cost in ability.costs)


def _pays_with_a_lost_card(costs: Sequence[Cost]) -> bool:
    """Costs are checked together and paid in order. Losing HP can set off a loss of cards."""
    pairs = combinations(clauses(costs), 2)
    return any(first.may_take_a_card and later.needs_its_card for first, later in pairs)


def _check_sagas(content: Content) -> Iterator[str]:
    """Plots are left out, because a game may have none."""
    decked = [card for card in content.terrain_encounters.values() if card.kind in REWARD_ICONS]
    findable = [content.keywords[card.id] for card in (*decked, *content.rewards.values())]
    for saga in content.sagas.values():
        for number, chapter in enumerate(saga.chapters, 1):
            keywords = (*chapter.keywords, chapter.small_party)
            if not can_match(keywords, findable):
                yield (
                    f"sagas.{saga.id}: chapter {number} needs {', '.join(keywords)}, and the "
                    "encounters and rewards do not have a card for each"
                )

"""Every action that can be legal with some content, and the checks that content must pass."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import get_args

from tabletop_engine.core import (
    ADD_ACTIONS,
    Action,
    Cost,
    Described,
    Modifier,
    card_of,
    choices,
    find_all,
)

from . import actions as a
from .board import SQUARES
from .cards import (
    ACTION_TYPES,
    ATTRIBUTES,
    CITY,
    REWARD_ICONS,
    REWARD_TYPES,
    UNIQUE_KEYWORDS,
    CardAbility,
    Content,
    Encounter,
    Value,
)
from .conditions import PayAsset, PayHp, PayLoot, Sacrifice, Veil
from .effects.control import Choose, MakeTest, Option
from .effects.on_cards import KeepThis
from .effects.on_heroes import ChangeMaxHealth, Heal, Lose
from .effects.on_world import LiftGloom, SpreadGloom
from .exchange import GOLD, RUMOUR
from .options import EARLY_GLOOM_CARDS, MAX_HEROES, Options
from .queries import can_meet
from .tracks import ANY


def catalogue(content: Content, options: Options) -> Iterator[Action]:
    yield from (a.Clear(), a.Search(), a.Hide(), a.Rest(), a.LongRest(), a.Market(), a.Regale())
    yield from (a.Camp(), a.Unhide(), a.SurpriseAttack(), a.Evade(), a.Escape(), a.Agree())
    yield from (a.Refuse(), a.TakeGold(), a.DrawLoot(), a.DrawReward(), *ADD_ACTIONS)
    yield from (a.Fate("token"), a.Fate("rumour"), a.Give(RUMOUR))
    for verb in (a.Exchange, a.Team, a.PickSeat, a.Heal):
        yield from map(verb, range(options.players))
    yield from map(a.Spend, (ANY, *ACTION_TYPES))
    yield from map(a.Purchase, REWARD_TYPES)
    yield from map(a.Move, content.locations)
    yield from map(a.Clear, content.plots)
    yield from map(a.Assault, content.ancients)
    yield from map(a.Learn, content.skills)
    yield from (verb(card) for verb in (a.Discover, a.Buy) for card in content.rewards)
    for card in content.encounter_cards.values():
        yield from (a.Confront(card.id, attribute) for attribute in card.tests)
        if card.kind == "stranger":
            yield a.Provoke(card.id)
        if card.kind in ("enemy", "stranger"):
            yield a.Engage(card.id)
        if card.weakness:
            yield a.Overcome(card.id)
    assets = (*content.rewards, *content.totems)
    rumours = (*content.rewards, *content.encounter_cards, *content.plots)
    yield from map(a.Sacrifice, assets)
    yield from map(a.Keep, (*assets, *content.encounter_cards))
    yield from map(a.Sell, (*rumours, *content.totems))
    yield from map(a.Discard, (*rumours, *content.loot))
    yield from (verb(what) for verb in (a.Give, a.Take) for what in (GOLD, *rumours, *content.loot))
    labels = [each.label for choice in find_all(Choose, content) for each in choice.options]
    pickable = (
        *ATTRIBUTES, *REWARD_TYPES, *content.locations, *content.races, *content.classes,
        *content.skills, *assets, *content.encounter_cards, *content.ancients, *labels,
    )  # fmt: skip
    yield from map(a.Pick, pickable)
    yield from content.uses
    for source, face in content.faces():
        if not all(ability.is_chosen for ability in face.abilities):
            yield a.Resolve(card_of(source))


def cards_that_fire(content: Content) -> list[str]:
    """The cards with abilities, and gold Loot. Bonuses and modifiers work without firing."""
    able = [card_of(source) for source, face in content.faces() if face.abilities]
    return [*dict.fromkeys(able), *[token.id for token in content.loot.values() if token.gold]]


def check_content(content: Content) -> Iterator[str]:
    ids = Counter(card for section in content.sections for card in section)
    problems = [f"{card}: two kinds of record have this id" for card, n in ids.items() if n > 1]
    problems += [f"{word}: the rules reserve this id" for word in (GOLD, RUMOUR) if word in ids]
    for modifier in find_all(Modifier, content):
        if modifier.value not in get_args(Value):
            problems.append(
                f"no value {modifier.value!r}. {choices(modifier.value, get_args(Value))}"
            )
    yield from problems or (
        *_check_counts(content),
        *_check_cards(content),
        *_check_abilities(content),
        *_check_sagas(content),
    )


def _check_counts(content: Content) -> Iterator[str]:
    cities = [place.id for place in content.locations.values() if place.terrain == "city"]
    if len(content.locations) != len(SQUARES) or cities != [CITY]:
        yield f"locations: there must be {len(SQUARES)}, and {CITY} must be the only city"
    if len(content.nights) <= EARLY_GLOOM_CARDS:
        yield f"nights: there must be more than {EARLY_GLOOM_CARDS}"
    if len(content.rewards) < 2 * MAX_HEROES:
        yield f"rewards: there must be at least {2 * MAX_HEROES}"
    if len(content.ancient_abilities) < len(content.ancients):
        yield "ancient_abilities: there must be one for each Ancient"


def _check_cards(content: Content) -> Iterator[str]:
    for card in content.encounter_cards.values():
        yield from (f"{card.id}: {problem}" for problem in _encounter_problems(content, card))
    for reward in content.rewards.values():
        if reward.unique not in UNIQUE_KEYWORDS[reward.kind]:
            known = choices(reward.unique, UNIQUE_KEYWORDS[reward.kind])
            yield f"rewards.{reward.id}.unique: not a keyword of this type. {known}"
    for ancient in content.ancients.values():
        if ancient.location == CITY:
            yield f"ancients.{ancient.id}.location: no card can be put on {CITY}"
    for living in (*content.races.values(), *content.ancients.values()):
        if living.health < 1:
            yield f"{living.id}: health must be at least 1"
    yield from (
        f"{each.id}: gold cannot be below 0" for each in content.cards.values() if each.gold < 0
    )
    yield from (
        f"loot.{each.id}: copies cannot be below 0"
        for each in content.loot.values()
        if each.copies < 0
    )


def _encounter_problems(content: Content, card: Encounter) -> Iterator[str]:
    if card.id in content.encounters and (card.terrain is None or card.kind == "weather"):
        yield "a card of an encounter deck needs a terrain, and cannot be Weather"
    if card.kind in ("enemy", "stranger") and card.health < 1:
        yield "a foe needs health"
    if card.kind in ("place", "quest", "stranger") and not any(map(card.value, card.tests)):
        yield "it needs an attribute to be Confronted with"


def _check_abilities(content: Content) -> Iterator[str]:
    for choice in find_all(Choose, content):
        if all(option.costs for option in choice.options):
            yield f"a choice needs an option with no cost: {choice.text}"
    for source, face in content.faces():
        for ability in face.abilities:
            yield from (f"{source}: {each}" for each in _ability_problems(content, source, ability))


def _ability_problems(content: Content, source: str, ability: CardAbility) -> Iterator[str]:
    if ability.is_chosen and content.uses[a.Use(card_of(source), ability.label)][1] is not ability:
        yield "give each optional ability of a card a different label"
    if ability.when == "any_time" and not ability.deed:
        yield "an ability with no trigger must be a Deed"
    if ability.when == "any_time" and not ability.costs and ability.limit is None:
        yield "a free ability could be used for ever. Give it a cost or a limit"
    if ability.when == "revealed" and source in content.rewards:
        yield "a reward is drawn in secret, so it cannot have a Revealed ability"
    on_map = source in content.encounter_cards or source in content.ancient_abilities
    if ability.when in ("night", "gloom_falls") and (ability.is_chosen or not on_map):
        yield "only Ancients, Weather and encounters act at Night, and they must"
    parts = [*find_all(Described, ability)]
    is_event = on_map and getattr(content.cards[source], "kind", "") == "event"
    if KeepThis() in parts and not (is_event and ability.when == "revealed"):
        yield "keep_this works only in the Revealed ability of an Event"
    if _sets_off(ability.when, parts) and not ability.costs and ability.limit is None:
        yield f"it would set itself off at {ability.when} for ever. Give it a cost or a limit"
    for part in parts:
        if isinstance(part, (CardAbility, Option)) and _pays_with_a_lost_card(part.costs):
            yield "an earlier cost could take this card away before it is sacrificed or veiled"
        if getattr(part, "amount", 0) < 0 and not isinstance(part, ChangeMaxHealth):
            yield f"an amount cannot be below 0: {part.text}"


def _sets_off(moment: str, parts: Sequence[Described]) -> bool:
    """Whether an ability's parts can bring about this moment, again and again."""
    kinds = {type(part) for part in parts}
    if moment == "hp_lost":
        loses_hp = any(isinstance(part, Lose) and part.what == "hp" for part in parts)
        return Heal in kinds and (loses_hp or PayHp in kinds or ChangeMaxHealth in kinds)
    if moment == "gloom_falls":
        return LiftGloom in kinds and SpreadGloom in kinds
    return moment in ("before_roll", "after_roll", "tested") and MakeTest in kinds


def _pays_with_a_lost_card(costs: Sequence[Cost]) -> bool:
    """Costs are checked together and paid in order. Losing HP can set off a loss of cards."""
    return any(
        isinstance(first, (Sacrifice, PayAsset, PayLoot, PayHp))
        and isinstance(later, (Sacrifice, Veil))
        for first, later in combinations(costs, 2)
    )


def _check_sagas(content: Content) -> Iterator[str]:
    """Plots are left out, because a game may have none."""
    decked = [card for card in content.encounters.values() if card.kind in REWARD_ICONS]
    findable = [*[card.id for card in decked], *content.rewards]
    for saga in content.sagas.values():
        for number, chapter in enumerate(saga.chapters, 1):
            keywords = (*chapter.keywords, chapter.small_party)
            if not can_meet(content, keywords, findable):
                yield (
                    f"sagas.{saga.id}: chapter {number} needs {', '.join(keywords)}, and the "
                    "encounters and rewards do not have a card for each"
                )

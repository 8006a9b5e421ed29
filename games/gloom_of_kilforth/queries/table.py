"""Questions about a position, for rules and bots alike."""

from collections.abc import Collection, Sequence
from typing import Final, NamedTuple

from attrs import evolve

from tabletop_engine.core import Binding

from ..aliases import Position
from ..cards import NIGHT, Content, Finale
from ..options import Options
from ..state import (
    COMPLETE,
    FINALE,
    Award,
    Engagement,
    Hero,
    Offer,
    Purpose,
    Roll,
    State,
    Turn,
    Victory,
)
from .geometry import board_of
from .reach import attribute, facing, is_blank, modified_value, reaching

SMALL_PARTY: Final = 2
MAX_POOL: Final = 1000
"""The most dice that a pack's figures can add up to."""


def encounters_for(at: Position, hero: Hero) -> list[str]:
    """The encounters at the hero's location, less those that they have evaded."""
    found = at.state.encounters_at(hero.location)
    return [card for card in found if card not in hero.evaded] if hero.evaded else found


def is_enemy(at: Position, hero: Hero, encounter: str) -> bool:
    return encounter in at.content.enemies or encounter in hero.enemy_tokens


def keywords_for(at: Position, hero: Hero, card: str) -> frozenset[str]:
    """A card's keywords. A Stranger with this hero's token is an Enemy in place of a Stranger."""
    keywords = at.content.keywords.get(card, frozenset())
    if "stranger" not in keywords:
        return keywords
    victory = at.state.find(Victory)
    hostile = card in hero.enemy_tokens or (victory is not None and victory.slain == card)
    return keywords - {"stranger"} | {"enemy"} if hostile else keywords


def enemies_at(at: Position, hero: Hero, location: str) -> list[str]:
    """What this hero would have to engage there."""
    found = []
    for card in at.state.encounters_at(location):
        if is_enemy(at, hero, card) and card not in hero.evaded:
            found.append(card)
    return found


def companions(at: Position, hero: Hero) -> list[Hero]:
    """The other heroes at this hero's location, clockwise."""
    if len(at.state.heroes) == 1:
        return []
    others = at.state.clockwise(hero.seat)[1:]
    return [other for other in others if other.location == hero.location]


def still_in(at: Position, seats: Sequence[int]) -> list[int]:
    """Those of a Team who have been neither defeated nor eliminated since."""
    return [seat for seat in seats if not at.state.heroes[seat].is_out]


class _Supposed(NamedTuple):
    state: State
    content: Content
    options: Options


def _in_test(at: Position, hero: Hero, tested: str, purpose: Purpose, against: str) -> Position:
    """The position as it would be during this Test, if any modifier could tell the difference."""
    if not at.content.modifiers_read_the_test:
        return at
    scopes = [*at.state.scopes, Roll(hero.seat, tested, purpose, against, 0)]
    return _Supposed(evolve(at.state, scopes=scopes), at.content, at.options)


def successes_needed(at: Position, hero: Hero, encounter: str, tested: str) -> int:
    """The successes with which a Confront defeats the encounter."""
    printed = at.content.encounter_cards[encounter].value(tested)
    at = _in_test(at, hero, tested, "confront", encounter)
    return max(1, modified_value(at, hero, "target", printed, encounter))


def success_face(at: Position) -> int:
    """The lowest face that is a success for a hero."""
    return 4 if at.options.easy_tests else 5


def successes_of(at: Position, roll: Roll) -> int:
    least, scored = success_face(at), roll.added
    for face in roll.dice:
        if face >= least:
            scored += 1
    return scored


def usable_attributes(at: Position, hero: Hero, tested: str, against: str = "") -> list[str]:
    """`tested`, and whatever the hero may use in its place."""
    usable = [tested]
    for _, swap in reaching(at, hero, at.content.swaps, against):
        if swap.test == tested:
            usable.append(swap.use)
    return usable


def dice_for(
    at: Position, hero: Hero, used: str, against: str = "", purpose: Purpose = "confront"
) -> int:
    """How many dice the hero rolls with this attribute, before Surprise and Team dice."""
    dice = modified_value(at, hero, "dice", attribute(at, hero, used, against), against)
    if purpose == "battle":
        dice = modified_value(at, hero, "battle_dice", dice, against)
    return _pool(dice)


def _pool(dice: int) -> int:
    return max(0, min(MAX_POOL, dice))


def best_dice(
    at: Position, hero: Hero, tested: str, against: str = "", purpose: Purpose = "confront"
) -> int:
    """Like `dice_for`, with the best attribute that the hero may use for the Test."""
    at = _in_test(at, hero, tested, purpose, against)
    usable = usable_attributes(at, hero, tested, against)
    return max([dice_for(at, hero, used, against, purpose) for used in usable])


def foe_dice(at: Position, hero: Hero, foe: str) -> int:
    """How many dice the foe rolls against this hero, before Surprise."""
    card = at.content.ancients.get(foe) or at.content.encounter_cards[foe]
    return _pool(modified_value(at, hero, "foe_dice", card.fight, foe))


def foe_health(at: Position, hero: Hero, foe: str) -> int:
    """The foe's maximum health as a battle with this hero starts."""
    card = at.content.ancients.get(foe) or at.content.encounter_cards[foe]
    return max(1, modified_value(at, hero, "foe_health", card.health, foe))


def foe_sneak(at: Position, hero: Hero, foe: str) -> int:
    """The successes that this hero needs to evade the foe."""
    return modified_value(at, hero, "foe_sneak", at.content.encounter_cards[foe].sneak, foe)


def can_overcome(at: Position, hero: Hero, encounter: str) -> bool:
    """Whether a keyword of the encounter's Weakness is on one of the hero's cards in play."""
    fitting = at.content.overcome_by.get(encounter, ())
    for card in hero.cards:
        if card in fitting and not is_blank(at, card, encounter):
            return True
    return False


def can_evade_unrolled(at: Position, hero: Hero, foe: str) -> bool:
    """In the variant, whether the hero's Sneak is above the foe's."""
    return at.options.auto_evade and attribute(at, hero, "sneak", foe) > foe_sneak(at, hero, foe)


def may_assault(at: Position, hero: Hero) -> bool:
    """Whether the sagas allow this hero to battle an Ancient."""
    if hero.chapter != COMPLETE:
        return False
    return at.options.competitive or all(h.chapter == COMPLETE for h in at.state.clockwise(0))


def still_fights(at: Position, hero: Hero, foe: str) -> bool:
    """Whether nothing has taken the hero or the foe out of the engagement."""
    state, turn = at.state, at.state.current(Turn)
    is_there = state.encounters.get(foe) == hero.location or foe in at.content.ancients
    return is_there and not hero.is_out and (hero.seat == turn.seat or hero.seat in turn.team)


def battles_ancient(at: Position, hero: Hero) -> bool:
    return at.state.find(Engagement) is not None and facing(at, hero) in at.content.ancients


def chapter_cost(at: Position, hero: Hero) -> int:
    """The gold that it costs to Regale the hero's current chapter."""
    numbers = at.content.numbers
    if at.options.scaled_chapter_cost:
        return numbers.scaled_chapter_gold * hero.chapter
    return numbers.chapter_gold


def days_left(at: Position) -> int:
    """Today among them, until its Night card is drawn."""
    cards, days = len(at.state.decks[NIGHT]), at.content.numbers.days
    return cards if days is None else min(cards, days + 1 - at.state.day)


def chapter_keywords(at: Position, hero: Hero, chapter: int = 0) -> tuple[str, ...]:
    """The keywords of a chapter of the hero's saga: by default the current one, if any."""
    number = chapter or hero.chapter
    if number >= FINALE:
        return ()
    card = at.content.sagas[hero.saga].chapters[number - 1]
    return (
        (*card.keywords, card.small_party) if at.options.players <= SMALL_PARTY else card.keywords
    )


def can_meet(at: Position, keywords: Sequence[str], cards: Sequence[str]) -> bool:
    """Whether each keyword can be met by a different one of `cards`."""
    return can_match(keywords, [at.content.keywords.get(card, ()) for card in cards])


def can_match(keywords: Sequence[str], faces: Sequence[Collection[str]]) -> bool:
    """Like `can_meet`, given the keywords on each card."""
    if not keywords:
        return True
    for index, face in enumerate(faces):
        if keywords[0] in face and can_match(keywords[1:], [*faces[:index], *faces[index + 1 :]]):
            return True
    return False


def clashing_assets(at: Position, hero: Hero) -> list[str]:
    """Two of the hero's assets that share a unique keyword, if any do."""
    rewards, first = at.content.rewards, dict[str, str]()
    for asset in hero.assets:
        if asset in rewards and first.setdefault(rewards[asset].unique, asset) != asset:
            return [first[rewards[asset].unique], asset]
    return []


def free_skills(at: Position, hero: Hero, level: int) -> list[str]:
    """The skills of this level and of the hero's types that nobody has taken."""
    kinds = at.content.classes[hero.hero_class].skill_types
    taken = [skill for each in at.state.heroes for skill in each.skills]
    return [
        skill.id
        for skill in at.content.skills.values()
        if skill.level == level and skill.skill_type in kinds and skill.id not in taken
    ]


def skill_level(at: Position, hero: Hero) -> int:
    return max((at.content.skills[skill].level for skill in hero.skills), default=0)


def count_on_map(at: Position, hero: Hero, keyword: str) -> int:
    """A foe that the hero has evaded is left out, but not from what the map does at Night."""
    ignored = () if at.state.phase == "darkness" else hero.evaded
    cards = at.content.with_keyword.get(keyword, frozenset()).intersection(at.state.encounters)
    return len(cards.difference(ignored))


def victory_points(at: Position, hero: Hero) -> int:
    """The hero's gold, and the gold values of their assets."""
    return hero.gold + sum(at.content.cards[asset].gold for asset in hero.assets)


def scores(at: Position) -> list[int]:
    """Each seat's Victory Points; in cooperative play, the collective score for every seat."""
    points = [victory_points(at, hero) for hero in at.state.heroes]
    return points if at.options.competitive else [-(-sum(points) // len(points))] * len(points)


def actor(at: Position, on: Binding) -> Hero:
    return at.state.heroes[on.actor]


def place_of(at: Position, on: Binding) -> str:
    """What "here" means on a card: where it lies or points to, or else where its hero is."""
    state, source = at.state, on.source
    if on.target in at.content.locations:
        return on.target
    if source in state.encounters:
        return state.encounters[source]
    if source in state.revealed and source in at.content.nights and not state.turn:
        return at.content.nights[source].location
    ancient = state.ancient(source)
    return ancient.location if ancient else state.heroes[on.actor].location


def assets_with(at: Position, hero: Hero, keyword: str) -> list[str]:
    return [card for card in hero.assets if not keyword or keyword in at.content.keywords[card]]


def finale_of(at: Position, hero: Hero) -> Finale:
    return at.content.finales[at.content.sagas[hero.saga].finale]


def waits_for_the_party(at: Position, hero: Hero) -> bool:
    """In the variant, whether somebody's absence keeps the hero's Finale from being completed."""
    elsewhere = (each.location != hero.location for each in at.state.clockwise(0))
    return at.options.gather_for_finale and any(elsewhere)


def distance(at: Position, start: str, goal: str) -> int:
    """The fewest Moves, shortcuts included."""
    return board_of(at).routes.distances(start)[goal]


def cards_out(state: State) -> list[str]:
    """Every card and Loot token that is in no deck and no discard pile."""
    cards = [*state.encounters, *state.plots, *state.revealed, *filter(None, [state.weather])]
    for hero in state.heroes:
        cards += (*hero.hand, *hero.assets, *hero.loot)
    for ancient in state.ancients:
        cards += ancient.plots
    for scope in state.scopes:
        if isinstance(scope, Offer):
            cards += (*scope.given.rumours, *scope.taken.rumours)
        elif isinstance(scope, Award):
            cards += scope.card
    return cards

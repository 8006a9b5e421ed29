"""Text on a card that could never take effect where it stands."""

from collections.abc import Iterable, Iterator
from enum import Enum
from typing import Final, TypeAlias

from tabletop_engine.core import Modifier, Tagged, find_all

from ..cards import (
    ATTRIBUTES,
    GLOOM_SIDE,
    CardAbility,
    Clause,
    Content,
    Encounter,
    NightCard,
    Plot,
    RulesCard,
    Side,
    ToDefeat,
    card_with,
)
from ..vocabulary import conditions, costs
from ..vocabulary.base import OnHero
from ..vocabulary.effects import flow, on_cards, on_dice, on_heroes, on_world


class Need(Enum):
    """What a clause cannot do without."""

    TEST = "a Test in progress"
    OPEN_TEST = "a Test that is not yet settled"
    POOL = "a Test whose dice are still to be counted"
    DICE = "dice that can still be changed"
    RESULT = "dice that have been rolled"
    ENGAGEMENT = "an engagement"
    BATTLE = "a battle"
    SURPRISE = "a battle in which Surprise is still to count"
    OPPONENT = "a card that the hero faces"
    FALLING = "a location that is falling into gloom"
    LIGHT = "a location that is not in gloom"
    GLOOM = "a location that is in gloom"
    WILDS = "a location other than Sprawl City"
    VEIL = "a race, class, skill or asset in play"
    SACRIFICE = "an asset in play or a Loot token that is held"
    ON_MAP = "an encounter on the map"
    ANCIENT = "an Ancient's card"
    WAY_OUT = "a hero who is not battling an Ancient"
    PREY = "an encounter where the hero stands"
    STANDING = "a hero who is not defeated"
    AP = "a hero who has not made Camp"
    COVER = "a hero who can still hide"
    HIDDEN = "a hero who can be Hidden"


Needs: TypeAlias = frozenset[Need]
N: Final = Need
_OF_A_TEST: Final = frozenset((N.TEST, N.OPEN_TEST, N.POOL, N.DICE, N.RESULT))
_OF_A_FIGHT: Final = frozenset((N.ENGAGEMENT, N.BATTLE, N.SURPRISE))
_OF_A_HERO: Final = frozenset((N.STANDING, N.AP, N.COVER, N.HIDDEN, N.WAY_OUT, N.PREY))
_USUAL: Final = _OF_A_HERO | {N.LIGHT, N.GLOOM, N.WILDS}
_INSIDE: Final = _USUAL | _OF_A_TEST | _OF_A_FIGHT
"""A Deed or an ability can draw, gain or defeat a card in the middle of a Test or a battle."""
_ANY: Final = _INSIDE | {N.OPPONENT}
_IN_BATTLE: Final = _USUAL - {N.COVER, N.HIDDEN} | _OF_A_FIGHT | {N.OPPONENT}
_IN_A_TEST: Final = _USUAL - {N.COVER} | _OF_A_FIGHT | {N.TEST, N.OPPONENT}
_AT: Final[dict[str, Needs]] = {
    "any_time": _ANY,
    "hp_lost": _ANY,
    "leaves_play": _ANY,
    "victory": _ANY,
    **dict.fromkeys(("revealed", "enters_play", "trophy"), _INSIDE),
    "trap": _USUAL | _OF_A_FIGHT | {N.OPPONENT},
    "confront": _USUAL | {N.OPPONENT},
    "engagement": _USUAL | {N.ENGAGEMENT, N.SURPRISE, N.OPPONENT},
    "battle_start": _IN_BATTLE,
    "round_start": _IN_BATTLE,
    "before_roll": _IN_A_TEST | {N.OPEN_TEST, N.POOL},
    "after_roll": _IN_A_TEST | {N.OPEN_TEST, N.DICE, N.RESULT},
    "tested": _IN_A_TEST | {N.RESULT},
    "hero_defeated": _INSIDE - _OF_A_HERO,
    "camp": _USUAL - {N.AP} | {N.ENGAGEMENT},  # after an Escape
    "night": _USUAL - {N.AP},
    "gloom_falls": _ANY - {N.LIGHT} | {N.FALLING},  # it is against the location
}
"""What each moment can provide, if that is not the `_USUAL`."""

_IN_ANY_TEST: Final = (*ATTRIBUTES, "dice")
_AGAINST_AN_ANCIENT: Final = (*_IN_ANY_TEST, "battle_dice", "foe_dice", "foe_health")
_AGAINST_A_FOE: Final = (*_AGAINST_AN_ANCIENT, "foe_surprise", "foe_sneak")
_READ_AGAINST: Final[dict[str, tuple[str, ...]]] = {
    "enemy": _AGAINST_A_FOE,
    "stranger": (*_AGAINST_A_FOE, "target"),
    "place": (*_IN_ANY_TEST, "target"),
    "quest": (*_IN_ANY_TEST, "target"),
    **dict.fromkeys(("event", "finales", "spent_loot"), _IN_ANY_TEST),
    **dict.fromkeys(("ancients", "ancient_abilities", "plots"), _AGAINST_AN_ANCIENT),
}
"""For each sort of card that counts only for the hero who faces it, the values that are read."""
_AS_READ: Final[dict[str, Needs]] = {
    **dict.fromkeys(_IN_ANY_TEST, _IN_A_TEST),
    "study": _IN_A_TEST | {N.RESULT},
    "target": _IN_A_TEST,
    "battle_dice": _IN_BATTLE | {N.TEST},
    **dict.fromkeys(("foe_dice", "foe_health", "foe_surprise"), _IN_BATTLE),
    "foe_sneak": _USUAL | {N.OPPONENT},
}
"""What a modifier's conditions can find as its value is read, if that is not the `_USUAL`."""

_FIGURES: Final = (*ATTRIBUTES, "health")
_READ_IF_FACED: Final = ("keywords", "immune", "bonus", "modifiers", "swaps")
_NEVER_READ: Final[dict[str, tuple[str, ...]]] = {
    **dict.fromkeys(("locations", "classes", "skills"), ("gold", "immune")),
    **dict.fromkeys(("races", "rewards", "totems"), ("immune",)),
    **dict.fromkeys(("place", "quest"), ("health",)),
    "event": (*_FIGURES, "weakness", "reward", "gold", "immune", "bonus", "modifiers", "swaps"),
    "weather": (*_FIGURES, "weakness", "reward", "gold", "immune"),
    "finales": ("gold",),
    "ancients": ("study", "sneak", "influence"),
    "ancient_abilities": ("gold", "keywords"),
    "loot": ("gold", "immune", "keywords"),
    "spent_loot": _READ_IF_FACED,
}
"""The fields that no rule reads on each sort of card, unless it calls for a Test."""
_AS_IT_COMES: Final = ("revealed", "enters_play")
_OF_A_CONFRONT: Final = ("trap", "confront", "before_roll", "after_roll", "tested")
_HELD: Final = ("races", "classes", "skills", "rewards", "totems")
_ON_THE_MAP: Final = ("enemy", "stranger", "place", "quest")
_OF_AN_ANCIENT: Final = ("ancients", "ancient_abilities", "plots")


def dead_text(content: Content, source: str, sort: str) -> Iterator[str]:
    """On one face of a card, whose `sort` is its section or, for an encounter, its kind."""
    card = content.cards[card_with(source)]
    face: RulesCard | Side = content.chapters.get(source, card)
    if source.endswith(GLOOM_SIDE):
        face, sort = content.locations[card.id].gloom, "gloom"
    kinds = set(map(type, find_all(Clause, card if sort == "locations" else face.abilities)))
    yield from _dead_fields(card, sort, kinds)
    for modifier in face.modifiers:
        yield from _dead_modifier(modifier, sort)
    for modifier in card.map_modifiers if isinstance(card, Encounter) else ():
        yield from _dead_modifier(modifier, "")
    for ability in face.abilities:
        provided = _provided(card, sort, ability, calls_for_a_test=flow.MakeTest in kinds)
        together = [each for each in face.abilities if each.when == ability.when]
        for clause in find_all(Clause, together):
            provided |= _BROUGHT_ABOUT.get(type(clause), frozenset())
        if on_world.Hunt in kinds:  # what it places stays
            provided |= {N.PREY}
        yield from _dead_clauses(ability, provided, provided | _of_others(card, ability.when))
    if isinstance(card, Plot):
        yield from _lacking(find_all(Clause, card.to_defeat), _USUAL, "to defeat a Plot")
        if card.to_defeat.test is None and card.to_defeat.successes != ToDefeat().successes:
            yield "to_defeat has successes, and no test"


def _dead_fields(card: RulesCard, sort: str, clauses: set[type[Clause]]) -> Iterator[str]:
    """A hero faces a card that calls for a Test, and can sell an Event that they keep."""
    read = _READ_IF_FACED * (flow.MakeTest in clauses) + ("gold",) * (on_cards.KeepThis in clauses)
    for field in _NEVER_READ.get(sort, ()):
        if field not in read and getattr(card, field):
            yield f"no rule reads the {field} of such a card. Leave it out"


def _dead_modifier(modifier: Modifier, sort: str) -> Iterator[str]:
    value = modifier.value
    if sort in _READ_AGAINST and value not in _READ_AGAINST[sort]:
        advice = ". Try map_modifiers" if sort in _ON_THE_MAP else ""
        yield f"{value} is never read for a hero who faces this card{advice}"
    if (value, sort) == ("gloom_loss", "locations"):
        yield "gloom_loss is read on the gloom side only"
    if value == "target" and any(find_all(conditions.Passed, modifier)):
        yield "a target cannot depend on the result that it judges"
    provided = _AS_READ.get(value, _USUAL)
    yield from _lacking(find_all(Clause, modifier), provided, f"when {value} is read")


def _provided(card: RulesCard, sort: str, ability: CardAbility, calls_for_a_test: bool) -> Needs:
    """By an ability's moment and by its card. A Test of its own can come at any of its moments."""
    moment = ability.when
    provided, is_in_play = _AT.get(moment, _USUAL), moment != "leaves_play"
    is_in_its_test = calls_for_a_test and moment in ("before_roll", "after_roll", "tested")
    if sort in _HELD and is_in_play:
        provided |= {N.VEIL}
    if sort in ("rewards", "totems", "loot") and is_in_play:
        provided |= {N.SACRIFICE}
    if sort in _ON_THE_MAP:
        if moment not in ("leaves_play", "trophy", "victory"):
            provided |= {N.ON_MAP}
        if moment == "leaves_play":
            provided = _INSIDE
    if (sort, moment) in (("sagas", "leaves_play"), ("totems", "enters_play")):  # in a Regale
        provided -= _ANY - _USUAL
    is_confronted = sort in ("place", "quest") and moment in _OF_A_CONFRONT and not is_in_its_test
    if sort == "finales" or is_confronted:
        provided -= _OF_A_FIGHT
    if sort in _OF_AN_ANCIENT:
        provided |= {N.ANCIENT}
        if moment not in ("night", "gloom_falls") and not is_in_its_test:
            provided -= {N.WAY_OUT, N.PREY, N.SURPRISE, N.COVER, N.HIDDEN}
    if (sort == "enemy" and moment == "trap") or sort == "finales":
        provided -= {N.COVER}
    if _comes_at_night(card, moment):
        provided -= _ANY - _USUAL | {N.AP}
    if _is_about_a_fall(card, moment):
        provided -= {N.LIGHT}
    if sort in ("locations", "gloom"):
        provided -= {N.GLOOM if sort == "locations" else N.LIGHT}
    if moment == "hero_defeated" and N.ON_MAP not in provided:
        provided -= {N.WILDS}
    return provided - {N.HIDDEN} if ability.deed else provided


def _comes_at_night(card: RulesCard, moment: str) -> bool:
    return moment == "night" or (isinstance(card, NightCard) and moment in _AS_IT_COMES)


def _is_about_a_fall(card: RulesCard, moment: str) -> bool:
    """Whether "here" has just fallen into gloom. On Weather it is where the hero stands."""
    names_a_place = isinstance(card, NightCard) and card.kind != "weather"
    return moment == "gloom_falls" or (names_a_place and moment in _AS_IT_COMES)


def _of_others(card: RulesCard, moment: str) -> Needs:
    """What another hero, who stands elsewhere, can provide inside `each`."""
    others = _USUAL - {N.AP} if _comes_at_night(card, moment) else _USUAL
    return others - {N.LIGHT} if _is_about_a_fall(card, moment) else others


def _dead_clauses(ability: CardAbility, provided: Needs, in_each: Needs) -> Iterator[str]:
    where = f"for this card at {ability.when}"
    if ability.replaces and ability.when != "action":
        yield "only an ability at action replaces an Action"
    if ability.attribute and ability.when != "trophy":
        yield "only a trophy is earned with an attribute"
    clauses = [*find_all(Clause, ability)]
    for clause in clauses:
        if isinstance(clause, on_heroes.Grant) and not _is_read_in_time(clause):
            yield f"{clause.value} is not read before the end of the {clause.until}"
    for_others = [each for each in clauses if isinstance(each, flow.Each)]
    anybody = set(map(id, find_all(Clause, for_others)))
    for clause in clauses:
        yield from _lacking([clause], in_each if id(clause) in anybody else provided, where)


_BROUGHT_ABOUT: Final[dict[type, Needs]] = {
    on_world.LiftGloom: frozenset([N.LIGHT]),
    on_world.SpreadGloom: frozenset([N.GLOOM]),
    on_world.Prowl: frozenset([N.LIGHT]),
    on_heroes.Relocate: frozenset([N.LIGHT, N.GLOOM]),
}
"""What an outcome can provide for those that follow it at the same moment."""


def _is_read_in_time(grant: on_heroes.Grant) -> bool:
    if grant.until == "roll":
        return grant.value in (*_IN_ANY_TEST, "battle_dice")
    return grant.until == "day" or grant.value in _AGAINST_A_FOE


def _lacking(clauses: Iterable[Clause], provided: Needs, where: str) -> Iterator[str]:
    for clause in clauses:
        for need in _needs(clause):
            if need not in provided and isinstance(clause, Tagged):
                yield f"{clause.tag} needs {need.value}, and there is none {where}"
                break


_NEEDS: Final[dict[type, Need]] = {
    conditions.Testing: N.TEST,
    conditions.Failed: N.TEST,
    conditions.Passed: N.RESULT,
    conditions.Against: N.OPPONENT,
    conditions.Falls: N.FALLING,
    conditions.Here: N.STANDING,
    conditions.InTerrain: N.STANDING,
    costs.Veil: N.VEIL,
    costs.Sacrifice: N.SACRIFICE,
    costs.PayGold: N.STANDING,
    costs.PayHp: N.STANDING,
    costs.SpendAp: N.AP,
    on_dice.Reroll: N.DICE,
    on_dice.RaiseDie: N.DICE,
    on_dice.AddSuccess: N.OPEN_TEST,
    on_dice.WoundFoe: N.BATTLE,
    on_dice.Bolster: N.BATTLE,
    on_dice.SeizeSurprise: N.SURPRISE,
    on_heroes.GainAp: N.AP,
    on_heroes.BecomeHidden: N.COVER,
    on_heroes.Expose: N.HIDDEN,
    on_heroes.Relocate: N.WAY_OUT,
    on_world.Defeat: N.PREY,  # an Assault needs a location with no encounter
    on_world.Hunt: N.WILDS,
    on_world.PlacePlot: N.WILDS,
    on_world.Prowl: N.ON_MAP,
    on_world.SpreadGloom: N.LIGHT,
    on_world.LiftGloom: N.GLOOM,
    on_world.HealAncient: N.ANCIENT,
}


def _needs(clause: Clause) -> Iterator[Need]:
    if isinstance(clause, OnHero):
        yield N.STANDING
    match clause:
        case on_heroes.Grant(until="roll"):
            yield N.TEST if clause.value == "study" else N.POOL
        case on_heroes.Grant(until="battle_round" | "engagement"):
            yield N.ENGAGEMENT
        case on_heroes.Lose(track="ap"):
            yield N.AP
        case conditions.IsHidden(hidden=True):
            yield N.HIDDEN
        case _ if type(clause) in _NEEDS:
            yield _NEEDS[type(clause)]

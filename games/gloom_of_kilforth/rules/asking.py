"""When a free move is worth a question. Nothing here is a rule.

A Deed can wait for the next window if it touches no `Part` of the table that is at stake until
then. Wherever a hero is asked anyway, all their free moves are among the options.
"""

from collections.abc import Callable, Sequence
from typing import Final

from attrs import evolve

from tabletop_engine.core import Action, Binding, Narrowing, Window

from ..actions import Fate, Team, Unhide, Use
from ..aliases import Position
from ..cards import Part
from ..queries.deeds import open_deeds
from ..queries.occasions import Facts, Occasion, calls_on_fate, card_faced, once_out_of_hiding
from ..queries.reach import reaching
from ..queries.table import battles_ancient, companions, enemies_at, may_assault, successes_of
from ..state import COMPLETE, Engagement, Hero, Process, Roll, State, Turn
from .engagement import ROUND

_NOTHING: Final = Part.NOTHING
"""Most windows end with this, and a member of an enum is slow to look up."""
_IN_A_FIGHT: Final = Part.TABLE & ~(Part.AP | Part.GOLD)
"""All but what serves a later Action. Where saves of format 1 can be waiting, this is at stake."""


def _always(parts: Part) -> Callable[[Position, Hero, str], Part]:
    return lambda at, hero, against: parts


def _after_action(at: Position, hero: Hero, against: str) -> Part:
    """With nobody else up, a Deed can as well open the next turn, unless the turn's end tells."""
    state = at.state
    if at.content.has_limits_per_turn or _others_are_up(state, hero.seat):
        return Part.TABLE
    for card in state.current(Turn).fresh:
        if card in state.encounters and card in at.content.enemies:
            return Part.VALUES
    return _NOTHING


def _before_an_enemy(at: Position, hero: Hero, against: str) -> Part:
    """A foe can switch a card off, and the end of an engagement renews what is limited to one."""
    for use in at.state.uses:
        if use.until in ("engagement", ROUND):
            return Part.TABLE
    deeds = at.content.abilities["any_time"]
    if usual := reaching(at, hero, deeds):
        for foe in enemies_at(at, hero, hero.location):
            if not set(usual) <= set(reaching(at, hero, deeds, foe)):
                return Part.TABLE
    return _NOTHING


def _at_battle_start(at: Position, hero: Hero, against: str) -> Part:
    """The last chance to bring in an ability for this moment, after the Trap and Surprise."""
    starters, traps = at.content.abilities["battle_start"], at.content.abilities["trap"]
    if hero.location in starters.places or reaching(at, hero, traps, against):
        return Part.VALUES
    for other in companions(at, hero):
        if not starters.held.isdisjoint((*other.cards, *other.loot)):
            return Part.VALUES
    return _NOTHING


def _at_confront(at: Position, hero: Hero, against: str) -> Part:
    """The last chance to become Hidden for the Test, if a Trap has come since the Action."""
    is_trapped = reaching(at, hero, at.content.abilities["trap"], against)
    return Part.HIDING if is_trapped and not hero.hidden else _NOTHING


def _before_roll(at: Position, hero: Hero, against: str) -> Part:
    roll = at.state.current(Roll)
    is_trapped = against in at.content.abilities["trap"].on_cards.cards
    follows_harm = roll.purpose == "event" or (is_trapped and roll.purpose == "confront")
    return _IN_A_FIGHT if follows_harm else Part.VALUES


def _after_roll(at: Position, hero: Hero, against: str) -> Part:
    """All that follows from the Test, up to the next window."""
    roll = at.state.current(Roll)
    is_wounded = roll.purpose == "battle" and any(at.state.current(Engagement).wounds)
    has_last_words = against in at.content.abilities["leaves_play"].on_cards.cards
    if is_wounded or has_last_words or roll.purpose == "event":
        return Part.TABLE
    return _IN_A_FIGHT if successes_of(at, roll) < roll.enough else Part.VALUES | Part.FATE


def _before_defeats(at: Position, hero: Hero, against: str) -> Part:
    """A teammate with no HP is about to go, and an ability that defeated a card to go on."""
    for scope in at.state.scopes:
        if type(scope) is Process and scope.name == "ability":
            return Part.TABLE
    for each in at.state.heroes:
        if not (each.hp or each.is_out):
            return Part.VALUES
    return _NOTHING


def _before_a_trophy(at: Position, hero: Hero, encounter: str) -> Part:
    parts = Part.VALUES
    for _, trophy in at.content.abilities["trophy"].on_cards.by_card[encounter]:
        parts |= trophy.touches
    return parts


def _before_pressure(at: Position, hero: Hero, against: str) -> Part:
    return Part.VALUES if at.options.competitive else _NOTHING


def _while_hidden(at: Position, hero: Hero, card: str) -> Part:
    """Before this `card` takes effect, or with none before another's turn or the Gloom step."""
    if card:
        is_heeded = card in at.content.heed_hiding
    else:
        is_heeded = not at.state.scopes and _modifiers_heed_hiding(at, hero, "")
    return Part.HIDING if is_heeded else _NOTHING


def _modifiers_heed_hiding(at: Position, hero: Hero, against: str) -> bool:
    return bool(reaching(at, hero, at.content.modifiers_that_heed_hiding, against))


_AT_STAKE: Final[dict[str, Callable[[Position, Hero, str], Part]]] = {
    "after_action": _after_action,
    "enemy": _before_an_enemy,
    "engagement": _always(_IN_A_FIGHT),
    "battle_start": _at_battle_start,
    "round_start": _always(_IN_A_FIGHT),
    "confront": _at_confront,
    "provoke": _always(Part.VALUES),
    "before_roll": _before_roll,
    "after_roll": _after_roll,
    "skirmish": _before_defeats,
    "loot_step": _always(Part.VALUES | Part.GOLD),
    "rumour_step": _always(Part.VALUES),
    "trophy": _before_a_trophy,
    "victory": _before_defeats,
    "chapter": _before_pressure,
    "stay_hidden": _while_hidden,
    "clear": _always(Part.TABLE),
    "choice": _always(Part.TABLE),
    "market": _always(Part.TABLE),
    "purchase": _always(Part.TABLE),
    "limit": _always(Part.TABLE),
    "stalemate": _always(Part.TABLE),
}
"""What the rules read or change from a moment to the next window, besides its own abilities.
Nothing happens after any other moment until there is another window."""
_MOSTLY_QUIET: Final = frozenset(
    ("after_action", "enemy", "battle_start", "confront", "skirmish", "victory", "stay_hidden")
)
"""Where it is quicker to see that nothing is at stake than that the hero has no Deed."""


def _at_stake(at: Position, hero: Hero, moment: str, facts: Facts) -> Part:
    against, parts = card_faced(facts), Part.MOMENT
    if isinstance(facts, Occasion):
        parts |= _touched_by_abilities(at, facts)
        if moment == "tested" and facts.done:  # no longer the table that was asked about
            parts |= _after_roll(at, hero, against)
    if moment != "after_action" and _is_on_the_hunt(at, hero):
        parts |= Part.VALUES
    if moment in _AT_STAKE:
        parts |= _AT_STAKE[moment](at, hero, against)
    for _, deed in reaching(at, hero, at.content.abilities["any_time"], against):
        if deed.touches & parts:  # another Deed may help to pay for it
            parts |= deed.costs_touch
    return parts


def _is_on_the_hunt(at: Position, hero: Hero) -> bool:
    """An Assault puts aside whatever is in progress, so it and the way to one never wait."""
    return may_assault(at, hero) and not battles_ancient(at, hero)


def _touched_by_abilities(at: Position, occasion: Occasion) -> Part:
    """Those of the moment. One that is ruled out comes back only if the cards change."""
    parts = _NOTHING
    for card, ability in occasion.abilities:
        on = Binding(occasion.hero.seat, card, occasion.against)
        touched = ability.touches if ability.terms.usable(at, on) else ability.terms_touch
        parts |= Part.VALUES | touched
    return parts


def _cannot_wait(at: Position, moves: Sequence[Action], at_stake: Part) -> bool:
    """The abilities that name a moment never can."""
    for move in moves:
        if type(move) is Use:
            touched = at.content.deeds_touch.get(move, Part.MOMENT)
        elif type(move) is Team:
            touched = Part.VALUES
        else:
            touched = Part.TABLE
        if touched & at_stake:
            return True
    return False


def _worth_offering(at: Position, window: Window, legal: Sequence[Action]) -> Sequence[Action]:
    hero, moment, facts = at.state.heroes[window.seat], window.moment, window.facts
    if window.asked_anyway or moment == "action" or type(legal[0]) is Fate:
        return legal
    at_stake = _at_stake(at, hero, moment, facts)
    if legal[-1] is not Unhide():
        return legal if _cannot_wait(at, legal, at_stake) else ()
    if Part.HIDING in at_stake:
        return legal
    if Part.VALUES in at_stake and _modifiers_heed_hiding(at, hero, card_faced(facts)):
        return legal
    return legal if _cannot_wait(at, once_out_of_hiding(at, hero, moment, facts), at_stake) else ()


def _may_ask(at: Position, seat: int, moment: str, facts: Facts) -> bool:
    """A quick test that spares opening most windows."""
    if type(facts) is Occasion or at.content.has_fleeting_deeds:
        return True
    hero = at.state.heroes[seat]
    if hero.chapter == COMPLETE:
        return True
    if moment not in _AT_STAKE:
        return moment == "team_fate"
    against = facts if isinstance(facts, str) else ""
    if moment in _MOSTLY_QUIET:
        return _AT_STAKE[moment](at, hero, against) is not _NOTHING
    if hero.hidden or (moment == "after_roll" and calls_on_fate(at, hero)):
        return True
    return bool(open_deeds(at, hero, moment, against))


def _may_ask_anyone(at: Position, moment: str) -> bool:
    """Given that the moment has no ability for them."""
    if moment in _AT_STAKE or moment == "team_fate" or at.content.has_fleeting_deeds:
        return True
    for hero in at.state.heroes:
        if hero.chapter == COMPLETE:
            return True
    return False


def _others_are_up(state: State, seat: int) -> bool:
    """Whether another hero has a turn to come today."""
    for other in state.heroes:
        if not (other.seat == seat or other.camped or other.eliminated):
            return True
    return False


def _tidy(state: State) -> None:
    """The order of cards and tokens, and the engine's own notes on a turn, a Test or a bonus."""
    for deck in state.decks.values():
        deck.discards.sort()
    state.gloom, state.flipped = tuple(sorted(state.gloom)), tuple(sorted(state.flipped))
    untargeted = [evolve(each, on=Binding(each.on.actor, each.on.source)) for each in state.lasting]
    state.lasting = tuple(sorted(untargeted, key=repr))
    for hero in state.heroes:
        for name in ("assets", "skills", "loot", "veiled", "typed_ap"):
            setattr(hero, name, tuple(sorted(getattr(hero, name))))
    for scope in state.scopes:
        if isinstance(scope, Roll):
            scope.enough = 0
    if turn := state.turn:
        turn.invited = turn.idle_offers = turn.received = ()
        if not _others_are_up(state, turn.seat):  # nothing marks where one turn ends
            turn.acted, turn.fresh = False, ()


NARROWING: Final = Narrowing(
    may_ask=_may_ask, may_ask_anyone=_may_ask_anyone, worth_offering=_worth_offering, tidy=_tidy
)

"""Rulebook 8 and 10: the Confront Action, Strangers who turn Enemy, and the Overcome Deed."""

from tabletop_engine.core import Action, pick_one

from ..actions import Confront
from ..aliases import Ctx, Position
from ..cards import ATTRIBUTES
from ..events import Angered, Overcame
from ..queries.table import is_enemy, successes_needed
from ..state import Attempt, Hero, Turn
from . import rewards, rolls, teams, timing


def confrontations(at: Position, hero: Hero, here: list[str]) -> list[Action]:
    found: list[Action] = []
    for encounter in here:
        if at.content.encounter_cards[encounter].kind == "stranger":
            if not hero.hidden:
                found += at.content.confronts[encounter]
        elif attempt := hero.attempt(encounter):
            found.append(Confront(encounter, attempt.attribute))
        else:
            found += at.content.confronts[encounter]
    return found


def store_successes(hero: Hero, card: str, attribute: str, scored: int) -> int:
    """Add successes to the hero's attempt on a card, and return its total."""
    attempt = Attempt(card, attribute, hero.successes(card) + scored)
    hero.attempts = (*[each for each in hero.attempts if each.card != card], attempt)
    return attempt.successes


def _survives_trap(ctx: Ctx, hero: Hero, encounter: str) -> bool:
    goes_on = timing.trigger(ctx, hero, "trap", encounter)
    return goes_on and timing.trigger(ctx, hero, "confront", encounter)


def confront(ctx: Ctx, hero: Hero, encounter: str, attribute: str) -> None:
    if not _survives_trap(ctx, hero, encounter):
        return
    needed = successes_needed(ctx, hero, encounter, attribute) - hero.successes(encounter)
    scored = rolls.make_test(ctx, hero, attribute, "confront", encounter, needed)
    if scored is not None:
        gathered = store_successes(hero, encounter, attribute, scored)
        if gathered >= successes_needed(ctx, hero, encounter, attribute):
            rewards.claim(ctx, hero, encounter, attribute)
        elif not gathered and ctx.content.encounter_cards[encounter].kind == "stranger":
            _anger(ctx, hero, encounter)
    teams.disband(ctx)


def provoke(ctx: Ctx, hero: Hero, stranger: str) -> None:
    if _survives_trap(ctx, hero, stranger):
        timing.allow_deeds(ctx, hero, "provoke", stranger)
        if ctx.state.encounters.get(stranger) == hero.location:
            _anger(ctx, hero, stranger)


def _anger(ctx: Ctx, hero: Hero, stranger: str) -> None:
    with ctx.event(Angered, hero.seat, stranger):
        hero.enemy_tokens += (stranger,)
        hero.attempts = tuple(each for each in hero.attempts if each.card != stranger)
        ctx.state.current(Turn).provoked = stranger


def overcome(ctx: Ctx, hero: Hero, encounter: str) -> None:
    """The Overcome Deed: defeat an encounter by its Weakness."""
    card = ctx.content.encounter_cards[encounter]
    usable: list[str] = ["fight"] if is_enemy(ctx, hero, encounter) else [*card.tests]
    if any(ability.attribute for ability in card.abilities):  # it matters to Trophies alone
        usable = [attribute for attribute in ATTRIBUTES if card.value(attribute)] or usable
    else:
        del usable[1:]
    attribute = pick_one(ctx, hero.seat, "attribute", usable, encounter)
    with ctx.event(Overcame, hero.seat, encounter):
        rewards.claim(ctx, hero, encounter, attribute)

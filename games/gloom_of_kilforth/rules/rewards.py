"""Rulebook 8: the Loot, Rumour and Trophy steps, and how a Team shares them."""

from collections.abc import Sequence

from tabletop_engine.core import (
    PASS,
    Action,
    Binding,
    Fired,
    Zone,
    decide_once,
    offer,
    without,
    without_any,
)

from ..actions import DrawLoot, DrawReward, Keep, PickSeat, TakeGold, Use
from ..aliases import Ctx
from ..cards import LOOT, CardAbility
from ..events import EncounterDefeated, LootDrawn
from ..queries.deeds import may_use
from ..queries.reach import facing
from ..queries.table import still_in
from ..state import Award, Hero, Process, Victory
from . import defeat, piles, timing
from .cards_in_play import enforce_limits, let_come_out, resolve_card, use_ability
from .gold import share_gold


def clear_attempts_on(ctx: Ctx, encounter: str) -> None:
    """An encounter leaves its location, and the successes and evasions against it go."""
    for hero in ctx.state.heroes:
        if hero.attempts:
            hero.attempts = tuple(each for each in hero.attempts if each.card != encounter)
        if hero.evaded:
            hero.evaded = without_any(hero.evaded, encounter)


def claim(ctx: Ctx, hero: Hero, encounter: str, attribute: str = "") -> None:
    """Defeat an encounter, with `attribute` if one was used."""
    state = ctx.state
    slain = encounter in hero.enemy_tokens
    turn = state.turn
    mates = turn.team if turn and facing(ctx, hero) in ("", encounter) else ()
    with (
        ctx.event(EncounterDefeated, hero.seat, encounter, attribute),
        ctx.scope(Process("reward")),
    ):
        del state.encounters[encounter]
        state.revealed += (encounter,)
        clear_attempts_on(ctx, encounter)
        for each in state.heroes:
            if encounter in each.enemy_tokens:
                each.enemy_tokens = without(each.enemy_tokens, encounter)
        resolve_card(ctx, hero, encounter, "leaves_play")
        _loot_step(ctx, hero, mates, encounter, slain)
        _rumour_step(ctx, hero, mates, encounter, slain)
        _trophy_step(ctx, hero, mates, encounter, attribute)
        with ctx.scope(Victory(encounter if slain else "")):
            timing.trigger(ctx, hero, "victory", encounter)
    enforce_limits(ctx)
    defeat.check_heroes(ctx)


def _loot_step(ctx: Ctx, hero: Hero, mates: Sequence[int], encounter: str, slain: bool) -> None:
    def options() -> Sequence[Action]:
        may_draw = not slain and ctx.state.decks[LOOT].can_draw()
        return (TakeGold(), DrawLoot()) if may_draw else (TakeGold(),)

    if timing.choose(ctx, hero.seat, "loot_step", options, encounter) is TakeGold():
        share_gold(ctx, hero, mates, ctx.content.encounter_cards[encounter].gold)
    else:
        draw_loot(ctx, hero, mates)


def _recipient(ctx: Ctx, hero: Hero, mates: Sequence[int], what: str) -> Hero:
    if not mates:
        return hero
    seats = [*map(PickSeat, (hero.seat, *still_in(ctx, mates)))]
    return ctx.state.heroes[ctx.ask(hero.seat, "share", seats, what).seat]


def draw_loot(ctx: Ctx, hero: Hero, mates: Sequence[int] = ()) -> None:
    """A token is held if it has a Deed. Any other takes effect at once."""
    drawn = piles.reveal(ctx, LOOT)
    if not drawn:
        return
    token = ctx.content.loot[drawn]
    with ctx.event(LootDrawn, hero.seat, drawn):
        if token.is_held:
            holder = _recipient(ctx, hero, mates, drawn)
            holder.loot += (piles.take(ctx, drawn),)
            return
        if token.gold:
            ctx.emit(Fired, drawn)
            share_gold(ctx, hero, mates, token.gold)
        if token.abilities:
            resolve_card(ctx, _recipient(ctx, hero, mates, drawn), drawn, "revealed")
        piles.discard(ctx, piles.take(ctx, drawn))


def _rumour_step(ctx: Ctx, hero: Hero, mates: Sequence[int], encounter: str, slain: bool) -> None:
    deck = ctx.content.encounter_cards[encounter].reward_icon

    def options() -> Sequence[Action]:
        may_draw = not slain and ctx.state.decks[deck].can_draw()
        return (Keep(encounter), DrawReward()) if may_draw else (Keep(encounter),)

    if timing.choose(ctx, hero.seat, "rumour_step", options, encounter) is not DrawReward():
        holder = _recipient(ctx, hero, mates, encounter)
        piles.keep_as_rumour(ctx, holder, piles.take(ctx, encounter))
        return
    piles.discard(ctx, piles.take(ctx, encounter))
    with ctx.scope(Award(Zone(hero.hand.seen_by))) as award:
        piles.deal(ctx, deck, award.card)
        award.card.move_all(_recipient(ctx, hero, mates, deck).hand)


def _trophy_step(
    ctx: Ctx, hero: Hero, mates: Sequence[int], encounter: str, attribute: str
) -> None:
    for _, trophy in ctx.content.abilities["trophy"].on_cards.by_card.get(encounter, ()):
        if trophy.attribute in (None, attribute):
            let_come_out(ctx, [encounter], but=hero)
            while not _settle_trophy(ctx, hero, mates, encounter, trophy):
                pass


def _settle_trophy(
    ctx: Ctx, hero: Hero, mates: Sequence[int], encounter: str, trophy: CardAbility
) -> bool:
    """False if the hero makes a free move first."""
    seats = (hero.seat, *still_in(ctx, mates)) if trophy.is_chosen else (hero.seat,)
    able = [
        seat
        for seat in seats
        if may_use(ctx, ctx.state.heroes[seat], trophy)
        and trophy.usable(ctx, Binding(seat, encounter))
    ]
    is_asked_anyway = trophy.is_chosen and able == [hero.seat]
    if not is_asked_anyway and offer(ctx, hero.seat, "trophy", about="trophy", facts=encounter):
        return False
    if not able:
        return True
    seat = ctx.ask(hero.seat, "share", [*map(PickSeat, able)], "trophy").seat
    use = Use(encounter, trophy.label)
    choice: Action | None = use
    if trophy.is_chosen:
        moment = "trophy" if is_asked_anyway else ""
        choice = decide_once(
            ctx, seat, "trophy", [use], encounter, moment=moment, facts=encounter, last=[PASS]
        )
    if choice is use:
        use_ability(ctx, trophy, Binding(seat, encounter))
    return choice is not None

"""Rulebook, Combat Rewards, and Turns for Round Loot. Also noticing that a Quest is won."""

from typing import Final

from tabletop_engine.core import (
    Binding,
    Concealed,
    Disclosed,
    agrees,
    all_hold,
    only,
    tied_for_least,
    without,
)

from ..actions import Concerning, Declare, PickSeat
from ..aliases import Ctx
from ..events import FightEnded
from ..queries.table import line_up_of, quest_of
from ..state import Accursed
from .accursed.items import deck_of, loot_decks, receive
from .accursed.tracks import change_track
from .dungeon.decks import put_back
from .endings import end_quest
from .harm import apply_new_values, expire
from .moments import just_before
from .rolls import TWO_D6, at_random, roll

CLAIMS: Final = (Declare("need"), Declare("greed"), Declare("pass"))
_PARTY: Final = Binding(0)


def award(ctx: Ctx, deck: str, finder: int | None = None, to: Accursed | None = None) -> None:
    """Draw a Loot or Rare Loot card. It is shared out, unless it goes straight `to` someone."""
    state, cards = ctx.state, loot_decks(ctx.state)[deck]
    if not cards.can_draw():
        return
    item = cards.draw(ctx)
    state.in_hand += (item,)
    just_before(ctx, "rewards")
    if to is None:
        to = (
            _need_or_greed(ctx, item)
            if ctx.options.need_or_greed
            else _round_loot(ctx, item, finder)
        )
    copied = (
        ctx.options.blank_cards
        and "unique" not in ctx.content.items[item].keywords
        and agrees(ctx, to.seat, "copy", Concerning(item))
    )
    state.in_hand = without(state.in_hand, item)
    receive(ctx, to, item)
    if copied and (home := deck_of(ctx, item)) is not None:
        state.copies += (item,)
        home.shuffle(item)
    apply_new_values(ctx, to)


def _round_loot(ctx: Ctx, item: str, finder: int | None) -> Accursed:
    state = ctx.state
    due = [PickSeat(each.seat) for each in tied_for_least(state.present, lambda a: a.round_loot)]
    seat = state.leader if finder is None else finder
    receiver = state.party[ctx.ask(seat, "loot", due, Concerning(item)).seat]
    receiver.round_loot += 1
    return receiver


def _need_or_greed(ctx: Ctx, item: str) -> Accursed:
    party = ctx.state.present
    if len(party) == 1:
        return party[0]
    about, claims = Concerning(item), ctx.state.claims
    for each in party:
        claim = ctx.ask_private(
            each.seat, "need_or_greed", lambda: CLAIMS, about, hidden_answer=True
        )
        claims.append(Concealed(CLAIMS.index(claim), 0, len(CLAIMS) - 1, only(each.seat)))
    made, ctx.state.claims = [claim.value for claim in claims], []
    ctx.emit(Disclosed, ", ".join(CLAIMS[number].claim for number in made))
    return at_random(ctx, [each for each, n in zip(party, made, strict=True) if n == min(made)])


def share_souls(ctx: Ctx, souls: int) -> None:
    """Split Souls evenly. Those left over go one each to random Accursed."""
    party = ctx.state.present
    share, spare = divmod(souls, len(party))
    for each in party:
        change_track(ctx, each, "souls", share)
    for _ in range(spare):
        lucky = at_random(ctx, party)
        change_track(ctx, lucky, "souls", 1)
        party = [each for each in party if each is not lucky]


def check_fight_and_quest(ctx: Ctx) -> None:
    """After anything is resolved: pay for a fight that is over, then see if the Quest is won."""
    dungeon = ctx.state.dungeon
    if dungeon.fighting and not dungeon.monsters:
        _end_fight(ctx)
    if all_hold(quest_of(ctx).objective, ctx, _PARTY):
        if dungeon.fighting:
            _end_fight(ctx)
        end_quest(ctx, "won")


def _end_fight(ctx: Ctx) -> None:
    """Winning the Quest ends a fight too. A card whose Monsters outlive that pays nothing."""
    state, content = ctx.state, ctx.content
    dungeon = state.dungeon
    just_before(ctx, "rewards")
    left = {each.kind for each in dungeon.monsters}
    cards = [card for card in dungeon.fought if left.isdisjoint(line_up_of(ctx, card))]
    dungeon.monsters = []
    if dungeon.turn is not None:
        dungeon.turn.threats = ()
    with ctx.event(FightEnded):
        for card in dict.fromkeys(dungeon.fought):
            put_back(ctx, card)
        spoils, pooled = dungeon.spoils, 0
        dungeon.fighting, dungeon.fought, dungeon.spoils, dungeon.pivot = False, (), (), None
        for each in state.party:
            souls, each.trophies = sum(value for _, value in each.trophies), ()
            if ctx.options.fair_and_square:
                pooled += souls
            else:
                change_track(ctx, each, "souls", souls)
        share_souls(ctx, pooled)
        if ctx.options.hard_mode:
            share_souls(ctx, sum(roll(ctx, TWO_D6) for _ in cards))
        expire(ctx, "fight")
        for deck in (*[icon for card in cards for icon in content.fights[card].rewards], *spoils):
            award(ctx, deck)

"""Rulebook 9 and 10: engagements, alone or in a Team, and the Assault on an Ancient."""

from typing import Final

from attrs import frozen

from tabletop_engine.core import PASS, Effect, Successors, decide_once, pick_one

from ..actions import Escape, Evade, RollToEvade, SurpriseAttack
from ..aliases import Ctx, Position
from ..events import AncientDefeated, Assaulted, Engaged, Escaped, Evaded, Skirmished, Stalemated
from ..queries.geometry import nearest
from ..queries.reach import modified_value
from ..queries.table import (
    best_dice,
    can_evade_unrolled,
    foe_dice,
    foe_health,
    foe_sneak,
    is_enemy,
    still_fights,
    still_in,
)
from ..state import Ancient, Engagement, Hero, Process, Turn
from . import defeat, endings, piles, rewards, rolls, teams, timing, tracks, whereabouts
from .cards_in_play import enforce_limits
from .gold import share_gold

ROUND: Final = "battle_round"
"""The period for which a bonus "until the end of the battle round" lasts."""
MAX_BATTLE_ROUNDS: Final = 1000
MAX_BATTLE_DICE: Final = 40_000
"""A battle may have no decision in it, and the kernel takes a far longer one for a loop."""
_LONG_BATTLE: Final = 5
"""No shorter battle can reach either limit, so its dice need no counting."""


def _leader(at: Position) -> Hero:
    return at.state.heroes[at.state.decider]


def _goes_on(at: Position, engagement: Engagement) -> bool:
    return still_fights(at, _leader(at), engagement.foe)


def _trigger_for_team(ctx: Ctx, turn: Turn, engagement: Engagement, moment: str) -> bool:
    """Let a moment happen to each member, and say whether the engagement goes on."""
    leader, foe = ctx.state.heroes[turn.seat], engagement.foe
    if timing.trigger(ctx, leader, moment, foe) and not turn.team:
        return True
    reached = [leader.seat]
    while moment != "trap" and _goes_on(ctx, engagement):
        waiting = [hero for hero in teams.members(ctx) if hero.seat not in reached]
        if not waiting:
            break
        reached.append(waiting[0].seat)
        timing.trigger(ctx, waiting[0], moment, foe)
    return _goes_on(ctx, engagement)


@frozen
class BeginEngagement(Effect):
    foe: str

    def resolve(self, ctx: Ctx) -> Successors:
        return ctx.hold(Engagement(self.foe), Approach(), Disengage())


def assault_at_once(ctx: Ctx, hero: Hero, ancient: str) -> None:
    """An Assault inside an Action or a Deed, which is put aside until the battle is over."""
    state, turn = ctx.state, ctx.state.current(Turn)
    put_aside, team = state.scopes[1:], turn.team
    state.scopes[1:], turn.team = [Process("assault")] if state.find(Process) else [], ()
    defeat.check_heroes(ctx)
    with ctx.scope(Engagement(ancient)):
        ctx.run((Approach(), Disengage()))
    del state.scopes[1:]
    if hero.is_out:
        while state.revealed:
            piles.discard(ctx, piles.take(ctx, state.revealed[-1]))
        enforce_limits(ctx)
        state.uncorrected = ()  # an older save's effect is abandoned too
        ctx.abort("turn")
    state.scopes += put_aside
    turn.team = tuple(still_in(ctx, team))


@frozen
class Approach(Effect):
    """Stages 1 and 2: Determine Surprise, and the Evasion Opportunity."""

    def resolve(self, ctx: Ctx) -> Successors:
        state, hero = ctx.state, _leader(ctx)
        turn, engagement = state.current(Turn), state.current(Engagement)
        foe = engagement.foe
        ctx.emit(Engaged, hero.seat, foe)
        ancient = state.ancient(foe)
        if ancient:
            _attach_plots(ctx, hero, ancient)
        elif hero.hidden and _avoids_battle(ctx, hero, engagement):
            return None
        engagement.provoked, turn.provoked = bool(ancient) or foe == turn.provoked, ""
        engagement.may_hide = not (engagement.surprise or engagement.provoked)
        goes_on = _trigger_for_team(ctx, turn, engagement, "engagement")
        engagement.may_hide = False
        if not goes_on or (hero.hidden and _avoids_battle(ctx, hero, engagement)):
            return None
        settled = engagement.surprise or engagement.teamed or engagement.provoked
        if not settled and modified_value(ctx, hero, "foe_surprise", foe in turn.fresh, foe):
            engagement.surprise = "foe"
        return StartBattle().resolve(ctx)


def _avoids_battle(ctx: Ctx, hero: Hero, engagement: Engagement) -> bool:
    """A Hidden hero evades the foe, or else is Hidden no longer."""
    foe = engagement.foe
    unrolled = can_evade_unrolled(ctx, hero, foe)
    ways = [SurpriseAttack(), Evade(), *[RollToEvade()] * unrolled]
    choice = decide_once(ctx, hero.seat, "approach", ways, foe, moment="approach")
    if choice is None:  # they came out of hiding
        return False
    attacks = choice is SurpriseAttack()
    if not attacks and ((unrolled and choice is Evade()) or _sneaks_past(ctx, hero, foe)):
        with ctx.event(Evaded, hero.seat, foe):
            hero.evaded += (foe,)
        return True
    whereabouts.unhide(ctx, hero)
    engagement.surprise = "hero" if attacks else "foe"
    return not _goes_on(ctx, engagement)


def _attach_plots(ctx: Ctx, hero: Hero, ancient: Ancient) -> None:
    with ctx.event(Assaulted, hero.seat, ancient.card):
        for plot in list(ctx.state.plots):
            if ctx.content.plots[plot].ancient == ancient.card:
                del ctx.state.plots[plot]
                ancient.plots += (plot,)


def _sneaks_past(ctx: Ctx, hero: Hero, foe: str) -> bool:
    scored = rolls.make_test(ctx, hero, "sneak", "evade", foe, foe_sneak(ctx, hero, foe))
    return scored is not None and scored >= foe_sneak(ctx, hero, foe)


@frozen
class StartBattle(Effect):
    """Stage 3 opens with the Trap, and then whatever happens when a battle starts."""

    def resolve(self, ctx: Ctx) -> Successors:
        turn, engagement = ctx.state.current(Turn), ctx.state.current(Engagement)
        engagement.in_battle = True
        engagement.health = foe_health(ctx, ctx.state.heroes[turn.seat], engagement.foe)
        if ancient := ctx.state.ancient(engagement.foe):
            engagement.damage = ancient.damage
        goes_on = _trigger_for_team(ctx, turn, engagement, "trap") and _trigger_for_team(
            ctx, turn, engagement, "battle_start"
        )
        return BattleRound().resolve(ctx) if goes_on else None


@frozen
class BattleRound(Effect):
    def resolve(self, ctx: Ctx) -> Successors:
        state = ctx.state
        turn, engagement = state.current(Turn), state.current(Engagement)
        engagement.round += 1
        before = _hit_points(ctx, engagement)
        fought = _trigger_for_team(ctx, turn, engagement, "round_start") and _skirmish(
            ctx, engagement
        )
        engagement.surprise, turn.invited = "", ()
        state.expire(ROUND)
        if not fought or _checks_end_it(ctx, engagement):
            return None
        hero = _leader(ctx)
        stuck = _hit_points(ctx, engagement) == before
        if engagement.foe not in ctx.content.ancients and _leaves(ctx, hero, engagement):
            return None
        if _is_stalemate(ctx, engagement, stuck):
            _give_up_the_battle(ctx, hero, engagement)
            return None
        return (self,)


def _leaves(ctx: Ctx, hero: Hero, engagement: Engagement) -> bool:
    """The Escape Option. To escape is to make Camp, so this is the last chance for Deeds."""
    foe = engagement.foe
    choice = None
    while choice is None and _goes_on(ctx, engagement):
        if engagement.teamed:  # perhaps by a Deed just now
            return False
        choice = decide_once(
            ctx, hero.seat, "escape", [Escape()], foe, moment="escape", facts=foe, last=[PASS]
        )
    if isinstance(choice, Escape):
        _escape(ctx, hero)
    return choice is not PASS


def _give_up_the_battle(ctx: Ctx, hero: Hero, engagement: Engagement) -> None:
    timing.allow_deeds(ctx, hero, "stalemate", engagement.foe)
    if _goes_on(ctx, engagement):
        ctx.emit(Stalemated, engagement.foe)
        whereabouts.make_camp(ctx, hero, forced=True)


def _hit_points(at: Position, engagement: Engagement) -> list[int]:
    points = [engagement.damage]
    for hero in at.state.heroes:
        points.append(hero.hp)
    return points


def _is_stalemate(at: Position, engagement: Engagement, stuck: bool) -> bool:
    """Nobody rolls a die, or a pack's figures have dragged the battle on past all reason."""
    if not stuck and engagement.round < _LONG_BATTLE:
        return False
    foe = engagement.foe
    dice = sum(
        foe_dice(at, hero, foe) + best_dice(at, hero, "fight", foe, "battle")
        for hero in teams.members(at)
    )
    endless = engagement.round >= MAX_BATTLE_ROUNDS or engagement.round * dice > MAX_BATTLE_DICE
    return endless or (stuck and not dice)


def _skirmish(ctx: Ctx, engagement: Engagement) -> bool:
    """The foe rolls first, so that the heroes see its dice before their re-rolls and Fate."""
    foe, team = engagement.foe, teams.members(ctx)
    surprised = team[0] if engagement.surprise == "foe" else None
    wounds = []
    for hero in team:
        wounds.append(rolls.foe_test(ctx, hero, foe, hero is surprised))
    engagement.wounds = tuple(wounds)
    _strike(ctx, engagement, team)
    if not _goes_on(ctx, engagement):
        return False
    with ctx.event(Skirmished, foe, engagement.hits, engagement.wounds):
        engagement.checking = True
        engagement.damage += engagement.hits
        hurt = []
        for hero, lost in zip(team, wounds, strict=True):
            if still_fights(ctx, hero, foe) and tracks.remove_hp(ctx, hero, lost):
                hurt.append(hero)
        engagement.hits, engagement.wounds = 0, ()
    for hero in hurt:
        tracks.react_to_loss(ctx, hero)
    timing.allow_deeds(ctx, _leader(ctx), "skirmish", foe)
    return True


def _strike(ctx: Ctx, engagement: Engagement, team: list[Hero]) -> None:
    foe = engagement.foe
    if len(team) > 1 and not engagement.one_by_one:
        left = engagement.health - engagement.damage
        engagement.hits = rolls.make_fight_tests(ctx, team, foe, left)
        return
    for hero in team:
        if still_fights(ctx, hero, foe):
            left = engagement.health - engagement.damage - engagement.hits
            engagement.hits += rolls.make_test(ctx, hero, "fight", "battle", foe, left) or 0
    engagement.one_by_one = False


def _checks_end_it(ctx: Ctx, engagement: Engagement) -> bool:
    """The Foe Defeated Check, and then the Hero Defeated Check."""
    state, leader = ctx.state, _leader(ctx)
    ancient = state.ancient(engagement.foe)
    won = engagement.damage >= engagement.health
    if won and ancient:
        with ctx.event(AncientDefeated, leader.seat, ancient.card):
            ancient.defeated, ancient.location = True, ""
            gold = ctx.content.ancients[ancient.card].gold
            share_gold(ctx, leader, state.current(Turn).team, gold)
    elif won and engagement.foe in state.encounters:
        rewards.claim(ctx, leader, engagement.foe, "fight")
    defeat.check_heroes(ctx, at_its_step=True)
    engagement.checking = False
    if ancient and all(each.defeated for each in state.ancients):
        endings.win(ctx, leader.seat)
    return won or not _goes_on(ctx, engagement)


def _escape(ctx: Ctx, hero: Hero) -> None:
    unsafe = [place for card, place in ctx.state.encounters.items() if is_enemy(ctx, hero, card)]
    safe = nearest(ctx.state.layout, hero.location, barred=unsafe)
    to = pick_one(ctx, hero.seat, "destination", safe, "escape")
    with ctx.event(Escaped, hero.seat, to):
        whereabouts.place(ctx, hero, to)
        whereabouts.make_camp(ctx, hero, forced=True)


@frozen
class Disengage(Effect):
    """The Team disbands. Only an Ancient keeps its damage."""

    def resolve(self, ctx: Ctx) -> None:
        state = ctx.state
        engagement = state.current(Engagement)
        teams.disband(ctx)
        state.expire(ROUND)
        if engagement.in_battle and (ancient := state.ancient(engagement.foe)):
            ancient.damage = engagement.damage
        if not state.clockwise(0):
            endings.end_game(ctx, "eliminated")

"""Rulebook, Wounds and Trophies, and Accursed Death: kills, deaths and being lost for good."""

from tabletop_engine.core import Binding, without_any

from ..aliases import Ctx
from ..cards import Item, Skill
from ..events import Died, Injured, Killed, LostForGood
from ..queries.sheets import card_and_perks, skills_of, values
from ..queries.table import adjacent_accursed
from ..state import Accursed, Lying, Monster
from .accursed.tracks import change_track
from .endings import end_game, end_quest
from .figures import pass_heart, retarget
from .moments import set_off
from .rolls import TWO_D6, at_random, roll


def kill(ctx: Ctx, monster: Monster, by: int | None) -> None:
    state, card = ctx.state, ctx.content.monsters[monster.kind]
    dungeon = state.dungeon
    killer = at_random(ctx, state.living) if by is None else state.party[by]
    with ctx.event(Killed, monster.id, killer.seat):
        dungeon.monsters.remove(monster)
        dungeon.slain += (monster.kind,)
        dungeon.spoils += card.rewards
        if killer.status != "lost":
            killer.trophies += ((monster.kind, values(ctx, monster)["souls"]),)
        if dungeon.turn is not None:
            dungeon.turn.threats = without_any(dungeon.turn.threats, monster.id)
    for each in card_and_perks(ctx, monster):
        for victim in adjacent_accursed(ctx, monster) if each.on_death else ():
            set_off(ctx, each.on_death, Binding(victim.seat, each.id, victim.id))
    if by is not None:
        _after_a_kill(ctx, killer)


def _after_a_kill(ctx: Ctx, accursed: Accursed) -> None:
    cards: list[Item | Skill] = [ctx.content.items[each] for each in accursed.equipped]
    cards += [ctx.content.skills[each] for each in skills_of(ctx, accursed)]
    for card in cards:
        if accursed.status == "alive":
            set_off(ctx, card.on_kill, Binding(accursed.seat, card.id, accursed.id))


def die(ctx: Ctx, accursed: Accursed) -> None:
    with ctx.event(Died, accursed.seat):
        change_track(ctx, accursed, "souls", -accursed.souls)
        accursed.wounds = values(ctx, accursed)["health"]
        result = roll(ctx, TWO_D6)
        injury = next(each.id for each in ctx.content.injuries.values() if each.roll == result)
        accursed.injuries += (injury,)
        ctx.emit(Injured, accursed.seat, injury)
        if len(accursed.injuries) >= ctx.content.numbers.fatal_injuries:
            lose_for_good(ctx, accursed, "injuries")
        else:
            accursed.status = "dead"
            leave_play(ctx, accursed)


def lose_for_good(ctx: Ctx, accursed: Accursed, reason: str) -> None:
    with ctx.event(LostForGood, accursed.seat, reason):
        _write_off(ctx, accursed)
        leave_play(ctx, accursed)


def _write_off(ctx: Ctx, accursed: Accursed) -> None:
    accursed.status = "lost"
    ctx.state.out_of_game += accursed.equipped + accursed.inventory
    accursed.equipped = accursed.inventory = accursed.belt = accursed.trophies = ()
    accursed.souls = accursed.crowns = accursed.faith = accursed.source = accursed.wounds = 0


def leave_play(ctx: Ctx, accursed: Accursed) -> None:
    """What follows when an Accursed dies, is lost or escapes."""
    state = ctx.state
    accursed.fire = accursed.poison = 0
    accursed.prone = False
    if not any(each.status in ("alive", "escaped") for each in state.party):
        for each in state.present:
            _write_off(ctx, each)
        end_game(ctx, "party_lost")
    if state.place == "quest":
        state.dungeon.fixtures += tuple(Lying(accursed.room, each) for each in accursed.carrying)
        accursed.carrying = ()
        retarget(ctx)
        pass_heart(ctx)
        if not state.living:
            end_quest(ctx, "failed")

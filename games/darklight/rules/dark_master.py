"""Rulebook, Roles of a Dark Master, and the Additional Mechanics.

What the Dark Master may do between the stages and turns of a Round, and the clock.
"""

from collections.abc import Callable
from functools import partial
from typing import Final

from tabletop_engine.core import (
    Binding,
    Fired,
    Offers,
    agrees,
    numbered_die,
    only,
    open_window,
    pick_amount,
    pick_one,
)

from ..actions import Concerning, Intervene, PickSeat, Room, Target
from ..aliases import Ctx
from ..cards import ATTRIBUTES
from ..events import StoryHookRolled
from ..queries.table import board, miniatures_left, occupied, seats_of
from ..state import MASTERS_CHOICE, Monster
from .accursed.tracks import refill_stamina
from .dungeon.darkness import advance_marker
from .dungeon.decks import pick_from, place_event
from .figures import pick_square
from .moments import just_before, play_out
from .monsters.commands import command_move
from .monsters.spawning import Spawning, enter, free_of, new_monster, spawn_card
from .rewards import check_fight_and_quest
from .rolls import passes_test

COMBAT_ROUND: Final = 6
QUIET_ROUND: Final = (10, 1800)
"""In seconds: the shortest and the longest."""
MODES: Final = ("ambushing", "prepared")
MAX_REPEATS: Final = 10
"""Of one kind of intervention in a Round."""
MAX_TEST_LEVEL: Final = 10
_LIMITED: Final = ("event", "encounter")


def intervene(ctx: Ctx, between_turns: bool = False) -> None:
    """Events and Encounters may come between any stages or turns; the rest, before Exploration."""

    def offers() -> Offers:
        hows = _open_to_the_master(ctx, between_turns)
        return {Intervene(how): partial(_intervene_by, ctx, how) for how in hows}

    open_window(ctx, ctx.options.players, "dm_intervene", offers)


def _intervene_by(ctx: Ctx, how: str) -> None:
    ctx.state.dungeon.interventions += (how,)
    INTERVENTIONS[how](ctx)
    check_fight_and_quest(ctx)


def _open_to_the_master(ctx: Ctx, between_turns: bool) -> list[str]:
    dungeon, options = ctx.state.dungeon, ctx.options
    done, hows = dungeon.interventions, []
    if sum(map(done.count, _LIMITED)) < options.interventions:
        free_hand = options.total_control or options.dm_darkness
        hows += ["event"] * (free_hand or options.dm_events) + ["encounter"] * free_hand
    if not between_turns:
        possible = {
            "marker": options.dm_darkness,
            "story_hook": bool(ctx.content.story_hooks),
            "test": bool(ctx.content.stakes),
            "introduce": any(miniatures_left(ctx, kind) for kind in ctx.content.monsters),
            "move": bool(dungeon.bystanders),
            "provoke": bool(dungeon.bystanders),
            "calm": any(each.npc for each in dungeon.monsters),
        }
        hows += [how for how, able in possible.items() if able and done.count(how) < MAX_REPEATS]
    return hows


def _tile(ctx: Ctx) -> int:
    tiles = range(len(ctx.state.dungeon.layout.tiles))
    return ctx.ask(ctx.options.players, "dm_tile", [*map(Room, tiles)]).tile


def _event(ctx: Ctx) -> None:
    place_event(ctx, _tile(ctx), MASTERS_CHOICE)


def _encounter(ctx: Ctx) -> None:
    card, tile = "", None
    if ctx.options.total_control:
        card = pick_from(ctx, ctx.state.dungeon.encounter_deck)
        if pick_one(ctx, ctx.options.players, "dm_mode", MODES) == "prepared":
            tile = _tile(ctx)
    spawn_card(ctx, Spawning(tile), card)


def _marker(ctx: Ctx) -> None:
    just_before(ctx, "marker")
    advance_marker(ctx)


def _story_hook(ctx: Ctx) -> None:
    hooks, master = list(ctx.content.story_hooks.values()), only(ctx.options.players)
    face = ctx.roll(1, numbered_die(len(hooks)), seen_by=master)[0]
    ctx.emit(StoryHookRolled, hooks[face - 1].name, master)


def _test(ctx: Ctx) -> None:
    """The Dark Master fixes who, what, the level and both outcomes, and then the dice decide."""
    master, stakes = ctx.options.players, list(ctx.content.stakes)
    seat = ctx.ask(master, "dm_victim", [*map(PickSeat, seats_of(ctx.state.living))]).seat
    accursed = ctx.state.party[seat]
    picked = pick_one(ctx, master, "dm_test", ATTRIBUTES, Concerning("attribute", accursed.id))
    level = pick_amount(ctx, master, "amount", 1, MAX_TEST_LEVEL, "level")
    passed, failed = (
        pick_one(ctx, master, "dm_test", stakes, Concerning(result, accursed.id, level))
        for result in ("passed", "failed")
    )
    just_before(ctx, "test", None, accursed.id)
    attribute = next(each for each in ATTRIBUTES if each == picked)
    stake = ctx.content.stakes[passed if passes_test(ctx, accursed, attribute, level) else failed]
    ctx.state.dungeon.focus = accursed.room
    with ctx.event(Fired, stake.id):
        play_out(ctx, stake.do, Binding(seat, stake.id, accursed.id), under_way=True)


def _introduce(ctx: Ctx) -> None:
    master = ctx.options.players
    kinds = [kind for kind in ctx.content.monsters if miniatures_left(ctx, kind)]
    npc = new_monster(ctx, pick_one(ctx, master, "dm_spawn", kinds))
    if squares := free_of(ctx, board(ctx).floors[_tile(ctx)], npc.size, occupied(ctx)):
        npc.square, npc.npc = pick_square(ctx, master, "dm_square", npc.kind, squares), True
        ctx.state.dungeon.bystanders.append(npc)


def _pick_npc(ctx: Ctx, among: list[Monster]) -> Monster:
    npcs = {Target(each.id): each for each in among if each.npc}
    return npcs[ctx.ask(ctx.options.players, "dm_monster", list(npcs))]


def _provoke(ctx: Ctx) -> None:
    npc = _pick_npc(ctx, ctx.state.dungeon.bystanders)
    ctx.state.dungeon.bystanders.remove(npc)
    enter(ctx, npc)


def _calm(ctx: Ctx) -> None:
    dungeon = ctx.state.dungeon
    npc = _pick_npc(ctx, dungeon.monsters)
    dungeon.monsters.remove(npc)
    dungeon.bystanders.append(npc)
    npc.target = None


INTERVENTIONS: Final[dict[str, Callable[[Ctx], None]]] = {
    "event": _event,
    "encounter": _encounter,
    "marker": _marker,
    "story_hook": _story_hook,
    "test": _test,
    "introduce": _introduce,
    "move": lambda ctx: command_move(ctx, _pick_npc(ctx, ctx.state.dungeon.bystanders)),
    "provoke": _provoke,
    "calm": _calm,
}


def pass_time(ctx: Ctx) -> None:
    state, master = ctx.state, ctx.options.players
    shortest, longest = QUIET_ROUND
    if state.dungeon.saw_combat:
        state.clock += COMBAT_ROUND
    elif agrees(ctx, master, "dm_time"):
        state.clock += pick_amount(ctx, master, "amount", shortest, longest, "seconds")
    else:
        state.clock += ctx.content.measures.quiet_round
    for each in state.party:
        later = tuple(due for due in each.stamina_due if due > state.clock)
        refill_stamina(each, len(each.stamina_due) - len(later))
        each.stamina_due = later

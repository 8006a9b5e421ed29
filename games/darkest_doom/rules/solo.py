"""Rulebook, Bot Guardians Mode. Bots are rules: the solo player settles their ties."""

from tabletop_engine.core import Fired, pick_one, tied_for_least

from ..aliases import Ctx
from ..cards import BotEntry
from ..queries.guardians import allied_citadels, can_ally
from ..queries.seats import decider
from ..queries.zones import temple_of
from ..state import Figure, Guardian, Turn
from .alliances import declare_alliance
from .battle import battle
from .crimsonfate import ambush
from .darkness.filaments import remove_filaments
from .endings import end_game
from .hands import draw_face_up, put_away
from .harm import displace
from .tracks import change_track
from .traps import end_turn_on_traps, spring_traps


def restock(ctx: Ctx, bot: Guardian) -> None:
    change_track(ctx, bot, "fame", len(allied_citadels(ctx, bot)))
    remove_filaments(ctx, temple_of(ctx, bot), bot.acolytes)


def bot_turn(ctx: Ctx, bot: Guardian, turn: Turn) -> None:
    _place(ctx, bot)
    if turn.over:
        return
    card = draw_face_up(ctx, "bot_cards")
    with ctx.event(Fired, card):
        row = ctx.content.bot_cards[card].row(ctx.state.round)
        bot.level = row.level
        _carry_out(ctx, bot, getattr(row, bot.name), turn)
    put_away(ctx, card)
    if not turn.over:
        end_turn_on_traps(ctx, bot)


def _place(ctx: Ctx, bot: Guardian) -> None:
    while True:
        card = draw_face_up(ctx, "wanted")
        put_away(ctx, card)
        zone = ctx.content.wanted[card].zone
        if not ctx.state.figure_at(zone, bot):
            break
    ctx.emit(Fired, card)
    if zone != (came_from := bot.zone):
        displace(ctx, bot, zone)
        spring_traps(ctx, bot, came_from)


def _carry_out(ctx: Ctx, bot: Guardian, entry: BotEntry, turn: Turn) -> None:
    state, building = ctx.state, ctx.content.building
    change_track(ctx, bot, "fame", entry.fame)
    if entry.ally and can_ally(ctx, bot, building["citadel", entry.ally]):
        declare_alliance(ctx, bot, building["citadel", entry.ally])
    if entry.cleanse_citadel:
        remove_filaments(ctx, building["citadel", entry.cleanse_citadel])
    if entry.cleanse_temple:
        remove_filaments(ctx, temple_of(ctx, bot))
    if entry.battle:
        _attack(ctx, bot, entry)
    purifies = entry.purify and state.round >= ctx.content.numbers.purify_round and not turn.over
    if purifies and ambush(ctx, state.guardians[0], "purify", entry.purify):
        end_game(ctx, "bot_priestess", [bot])


def _attack(ctx: Ctx, bot: Guardian, entry: BotEntry) -> None:
    state, steps = ctx.state, ctx.content.board.distances(bot.zone)
    foes: list[Figure] = [*state.creatures] if entry.battle == "creature" else [*state.players]
    in_range = [foe for foe in foes if steps[foe.zone] <= entry.range]
    if nearest := {foe.name: foe for foe in tied_for_least(in_range, lambda foe: steps[foe.zone])}:
        battle(ctx, bot, nearest[pick_one(ctx, decider(bot), "quarry", nearest, bot.name)])

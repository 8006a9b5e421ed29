"""Rulebook, Setup: Player Board."""

from collections.abc import Callable, Sequence

from attrs import frozen

from tabletop_engine.core import Action, Effect, Successors

from ..actions import AtRandom, ChooseColour, ChooseGuardian
from ..aliases import Ctx
from ..cards import COLOURS, FACE_UP_DECKS, GuardianSheet
from ..options import SOLO_COLOUR
from ..queries.seats import decider
from ..queries.zones import temple_of
from ..state import Guardian
from .hands import turn_up
from .quests import draw_quest


def set_up(ctx: Ctx) -> Successors:
    for deck in FACE_UP_DECKS:
        turn_up(ctx, deck)
    return [TakeSeat(guardian.seat) for guardian in ctx.state.guardians]


def take_sheet(guardian: Guardian, sheet: GuardianSheet) -> None:
    guardian.sheet, guardian.melee, guardian.wisdom = sheet.id, sheet.melee, sheet.wisdom
    guardian.mana = guardian.witchcraft = sheet.witchcraft
    guardian.harm_supply = guardian.health = sheet.health


def _pick(
    ctx: Ctx, seat: int, kind: str, verb: Callable[[str], Action], names: Sequence[str]
) -> str:
    if len(names) == 1:
        return names[0]
    options = {verb(name): name for name in names}
    return options.get(ctx.ask(seat, kind, (*options, AtRandom()))) or ctx.pick(names)


@frozen
class TakeSeat(Effect):
    """One player's or Bot's Guardian, colour and first Quest."""

    seat: int

    def resolve(self, ctx: Ctx) -> None:
        options, seat, everyone = ctx.options, self.seat, ctx.state.guardians
        guardian = everyone[seat]
        if guardian.role == "player":
            taken = [each.sheet for each in everyone]
            sheets = options.guardians[seat : seat + 1] or [
                sheet for sheet in ctx.content.guardians if sheet not in taken
            ]
            sheet = _pick(ctx, seat, "guardian", ChooseGuardian, sheets)
            take_sheet(guardian, ctx.content.guardians[sheet])
        guardian.name = _pick(ctx, decider(guardian), "colour", ChooseColour, self._colours(ctx))
        guardian.zone = temple_of(ctx, guardian)
        if guardian.role == "player":
            draw_quest(ctx, guardian)

    def _colours(self, ctx: Ctx) -> Sequence[str]:
        options, seat, everyone = ctx.options, self.seat, ctx.state.guardians
        free = [colour for colour in COLOURS if colour not in [each.name for each in everyone]]
        if seat < len(options.colours):
            return (options.colours[seat],)
        if options.bot_count and seat == 0:
            return (SOLO_COLOUR,)
        # With a Bot for every colour left, there is nothing to choose.
        return free[:1] if options.bot_count and len(everyone) == len(COLOURS) else free

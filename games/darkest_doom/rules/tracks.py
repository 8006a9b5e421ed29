"""Rulebook, Player Board and Coins of Destiny: tracks, White Moths, and changing a Fate Die."""

from tabletop_engine.core import PASS, Action, decide

from ..actions import SpendCoins
from ..aliases import Ctx
from ..cards import FATE_DIE, Track
from ..events import TrackChanged
from ..queries.guardians import maximum
from ..queries.seats import decider
from ..state import FOLLOWER_SPACES, FateRoll, Guardian


def change_track(ctx: Ctx, guardian: Guardian, track: Track, amount: int) -> None:
    """Gain or lose, within the track's limits. Daily Fame has none."""
    if not amount:
        return
    held, most = getattr(guardian, track), maximum(ctx, guardian, track)
    if most is not None and not 0 <= held + amount <= most:
        amount = max(0, min(most, held + amount)) - held
    if amount:
        with ctx.event(TrackChanged, guardian.name, track, amount):
            setattr(guardian, track, held + amount)


def raise_stat(ctx: Ctx, guardian: Guardian, stat: str, amount: int = 1) -> None:
    most = ctx.content.player_board.stat_limit
    setattr(guardian, stat, min(most, getattr(guardian, stat) + amount))


def gain_moth(ctx: Ctx, guardian: Guardian) -> None:
    if guardian.moths < FOLLOWER_SPACES:
        guardian.moths += 1
        if guardian.moths + guardian.acolytes > FOLLOWER_SPACES:
            guardian.acolytes -= 1
            ctx.state.lost_acolytes += 1


def spend_coins(ctx: Ctx, guardian: Guardian, roll: FateRoll) -> None:
    """Rulebook, Coins of Destiny: each moves the player's own Fate Die by 1."""
    result = roll.results[guardian.seat]

    def options() -> list[Action]:
        changes = [face - result for face in FATE_DIE.faces]
        return [*[SpendCoins(n) for n in changes if 0 < abs(n) <= guardian.coins], PASS]

    if roll.quest:  # the Quest's Fame may have met an Order Achievement that pays Coins
        choice = decide(ctx, guardian.seat, "coins", options, moment="coins")
    else:
        choice = ctx.ask(decider(guardian), "coins", options())
    if isinstance(choice, SpendCoins):
        change_track(ctx, guardian, "coins", -abs(choice.change))
        roll.results[guardian.seat] += choice.change

"""Rulebook, Player Board and Coins of Destiny: tracks, White Moths, and changing a Fate Die."""

from tabletop_engine.core import PASS, Action

from ..actions import SpendCoins
from ..aliases import Ctx
from ..cards import FATE_DIE, Track
from ..events import TrackChanged
from ..queries.guardians import maximum
from ..queries.seats import decider
from ..state import FOLLOWER_SPACES, FateRoll, Guardian


def change_track(ctx: Ctx, guardian: Guardian, track: Track, amount: int) -> None:
    """Gain or lose, within the track's limits. Daily Fame has none."""
    if amount:
        with ctx.event(TrackChanged, guardian.name, track, amount):
            value, most = getattr(guardian, track) + amount, maximum(ctx, guardian, track)
            if most is not None and not 0 <= value <= most:
                value = 0 if value < 0 else most
            setattr(guardian, track, value)


def gain_moth(ctx: Ctx, guardian: Guardian) -> None:
    if guardian.moths < FOLLOWER_SPACES:
        guardian.moths += 1
        if guardian.moths + guardian.acolytes > FOLLOWER_SPACES:
            guardian.acolytes -= 1
            ctx.state.lost_acolytes += 1


def spend_coins(ctx: Ctx, guardian: Guardian, roll: FateRoll) -> None:
    """Rulebook, Coins of Destiny: each moves the player's own Fate Die by 1."""
    result, coins = roll.results[guardian.seat], guardian.coins
    if not coins:
        return
    options: list[Action] = [
        SpendCoins(face - result) for face in FATE_DIE.faces if 0 < abs(face - result) <= coins
    ]
    choice = ctx.ask(decider(guardian), "coins", (*options, PASS))
    if isinstance(choice, SpendCoins):
        change_track(ctx, guardian, "coins", -abs(choice.change))
        roll.results[guardian.seat] += choice.change

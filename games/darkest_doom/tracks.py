"""The player board: tracks, Relics, Equipment slots, White Moths, and deeds for Achievements."""

from tabletop_engine.core import PASS, Action, without

from .actions import GiveUp, SpendCoins
from .cards import FATE_DIE, SPECTRE, Deed, Relic, Track
from .events import Changed, RelicGained
from .queries import decider
from .state import (
    FOLLOWER_SPACES,
    MAX_COINS,
    MAX_RELICS,
    At,
    Ctx,
    Equipped,
    FateRoll,
    Guardian,
    HeldAchievement,
)


def maximum(at: At, guardian: Guardian, track: Track) -> int | None:
    if track == "fame":
        return None
    if track == "coins":
        return MAX_COINS
    if track == "ap":
        return at.content.tracks.action_points
    return guardian.witchcraft if track == "mana" else guardian.health


def change(ctx: Ctx, guardian: Guardian, track: Track, amount: int) -> None:
    """Gain or lose, within the track's limits. Daily Fame has none."""
    if amount:
        with ctx.event(Changed, guardian.name, track, amount):
            value, most = getattr(guardian, track) + amount, maximum(ctx, guardian, track)
            setattr(guardian, track, value if most is None else max(0, min(most, value)))


def record(ctx: Ctx, guardian: Guardian, deed: Deed) -> None:
    """Count a deed for each Order Achievement held that asks for it."""
    for place, held in enumerate(guardian.achievements):
        first, second = ctx.content.achievements[held.card].lines
        if deed in (first.needs, second.needs):
            cards = list(guardian.achievements)
            cards[place] = HeldAchievement(held.card, (*held.deeds, deed))
            guardian.achievements = tuple(cards)


def loose_relics(guardian: Guardian) -> tuple[Relic, ...]:
    """Those that do not hold the Lake Spectre."""
    relics = guardian.relics
    for _ in range(guardian.spectre):
        relics = without(relics, "lantern")
    return relics


def give_up_relic(ctx: Ctx, guardian: Guardian) -> None:
    options = [*map(GiveUp, dict.fromkeys(loose_relics(guardian)))]
    choice = ctx.ask(guardian.seat, "give_up_relic", options)
    guardian.relics = without(guardian.relics, choice.relic)


def gain_relic(ctx: Ctx, guardian: Guardian, relic: Relic) -> None:
    with ctx.event(RelicGained, guardian.name, relic):
        guardian.relics = tuple(sorted((*guardian.relics, relic)))
        if len(guardian.relics) > MAX_RELICS:
            give_up_relic(ctx, guardian)


def slotted(guardian: Guardian) -> list[str]:
    """What fills the Equipment slots."""
    return [each.card for each in guardian.equipment] + [SPECTRE] * bool(guardian.spectre)


def remove_equipment(ctx: Ctx, guardian: Guardian, card: str) -> None:
    if card == SPECTRE:
        guardian.relics, guardian.spectre = loose_relics(guardian), 0
    else:
        guardian.equipment = tuple([each for each in guardian.equipment if each.card != card])
        ctx.state.decks["equipment"].discard(card)


def change_decay(ctx: Ctx, guardian: Guardian, card: str, amount: int) -> None:
    guardian.equipment = tuple(
        [Equipped(card, e.decay + amount) if e.card == card else e for e in guardian.equipment]
    )
    if any(each.decay <= 0 for each in guardian.equipment):
        remove_equipment(ctx, guardian, card)


def gain_moth(ctx: Ctx, guardian: Guardian) -> None:
    if guardian.moths < FOLLOWER_SPACES:
        guardian.moths += 1
        if guardian.moths + guardian.acolytes > FOLLOWER_SPACES:
            guardian.acolytes -= 1
            ctx.state.lost_acolytes += 1


def spend_coins(ctx: Ctx, guardian: Guardian, roll: FateRoll) -> None:
    """Rulebook, Coins of Destiny: each moves the player's own Fate Die by 1."""
    result, coins = roll.results[guardian.seat], guardian.coins
    options: list[Action] = [
        SpendCoins(face - result) for face in FATE_DIE.faces if 0 < abs(face - result) <= coins
    ]
    choice = ctx.ask(decider(guardian), "coins", (*options, PASS))
    if isinstance(choice, SpendCoins):
        change(ctx, guardian, "coins", -abs(choice.change))
        roll.results[guardian.seat] += choice.change

"""Rulebook, Citadel Supplies Cards: the resources that cards and actions ask for."""

from tabletop_engine.core import without

from ..aliases import Ctx
from ..cards import Price
from ..state import Guardian
from .hands import gain_contamination
from .tracks import change_track


def pay(ctx: Ctx, guardian: Guardian, cost: Price) -> None:
    if cost.ap:
        change_track(ctx, guardian, "ap", -cost.ap)
    if cost.mana:
        change_track(ctx, guardian, "mana", -cost.mana)
    if cost.coins:
        change_track(ctx, guardian, "coins", -cost.coins)
    for _ in range(cost.urns):
        guardian.relics = without(guardian.relics, "urn")
    if cost.contamination:
        gain_contamination(ctx, guardian, cost.contamination)

"""Outcomes that change the dungeon."""

from collections.abc import Mapping
from typing import Annotated

from attrs import frozen

from tabletop_engine.core import (
    ORTHOGONAL,
    Binding,
    Fired,
    Range,
    Ref,
    Signed,
    a_or_an,
    compass_point,
    counted,
    without_any,
)

from ...aliases import Ctx
from ...cards import Amount, Content, Harmful, MonsterId, Refill
from ...cards.words import named, so_many
from ...events import Altered
from ...queries.table import board, heart_size, miniatures_left
from ...rules.dungeon.boulders import roll_boulder
from ...rules.dungeon.darkness import advance_marker
from ...rules.dungeon.decks import place_chest, place_event
from ...rules.dungeon.events_stage import clear_fixture
from ...rules.dungeon.exploration import change_archway
from ...rules.monsters.spawning import Spawning, enter, new_monster, roll_perks, spawn, spawn_card
from ...state import Boulder, Lying, Monster
from .base import OnDungeon


@frozen
class Spawn(OnDungeon):
    """An Encounter or Boss card, which is drawn unless it is named."""

    card: Annotated[str, Ref("encounters", "bosses")] = ""
    boss: bool = False
    prepared: bool = False
    bridge: bool = False

    @property
    def text(self) -> str:
        card = named(self.card) or ("a Boss card" if self.boss else "an Encounter card")
        bridge = ", with Large Monsters on the bridge" * self.bridge
        return f"spawn {card} as {'Prepared' if self.prepared else 'Ambushing'}{bridge}"

    def act(self, ctx: Ctx, tile: int, on: Binding) -> None:
        spawn_card(
            ctx, Spawning(tile if self.prepared else None, self.bridge), self.card, self.boss
        )


@frozen
class Summon(OnDungeon):
    monster: MonsterId
    count: Amount

    @property
    def text(self) -> str:
        return f"spawn {so_many(self.count, self.monster)} as Ambushing"

    def act(self, ctx: Ctx, tile: int, on: Binding) -> None:
        spawn(ctx, {self.monster: self.count}, Spawning())


@frozen
class Hatch(OnDungeon):
    monster: MonsterId

    @property
    def text(self) -> str:
        return f"turn into {a_or_an(named(self.monster))}"

    def act(self, ctx: Ctx, tile: int, on: Binding) -> None:
        egg = ctx.state.figure(on.target)
        if isinstance(egg, Monster) and miniatures_left(ctx, self.monster) > 0:
            hatchling = new_monster(ctx, self.monster)
            if hatchling.size <= egg.size:
                hatchling.square, hatchling.perks = egg.square, roll_perks(ctx, self.monster)
                ctx.state.dungeon.monsters.remove(egg)
                if turn := ctx.state.dungeon.turn:
                    turn.threats = without_any(turn.threats, egg.id)
                enter(ctx, hatchling)


@frozen
class PlaceChest(OnDungeon):
    says = "place a Chest on the tile"

    def act(self, ctx: Ctx, tile: int, on: Binding) -> None:
        before = ctx.state.dungeon.chests
        place_chest(ctx, tile)
        if ctx.state.dungeon.chests != before:
            ctx.emit(Altered, "", "a Chest is placed")


@frozen
class PlaceEvent(OnDungeon):
    card: Annotated[str, Ref("events")] = ""

    @property
    def text(self) -> str:
        return f"place {f'the Event {named(self.card)}' if self.card else 'an Event'} on the tile"

    def act(self, ctx: Ctx, tile: int, on: Binding) -> None:
        place_event(ctx, tile, self.card)
        ctx.emit(Altered, "", "an Event is placed")


@frozen
class PlaceSite(OnDungeon):
    site: Annotated[str, Ref("sites")]
    count: Annotated[int, Range(0, 1000)] = 1

    @property
    def text(self) -> str:
        return f"place {so_many(self.count, self.site)} on the tile"

    def act(self, ctx: Ctx, tile: int, on: Binding) -> None:
        if self.count:
            ctx.emit(Fired, self.site)
            ctx.emit(Altered, "", f"the tile gains {so_many(self.count, self.site)}")
        ctx.state.dungeon.fixtures += (Lying(tile, self.site),) * self.count


@frozen
class PlaceDoor(OnDungeon):
    door: Annotated[str, Ref("doors")]

    @property
    def text(self) -> str:
        return f"make the newest closed Door {a_or_an(named(self.door))}"

    def act(self, ctx: Ctx, tile: int, on: Binding) -> None:
        archways = ctx.state.dungeon.layout.archways
        if closed := [number for number, each in enumerate(archways) if each.door]:
            change_archway(ctx.state.dungeon, closed[-1], door=self.door)
            ctx.emit(Altered, "", f"the newest closed Door is {a_or_an(named(self.door))}")


@frozen
class ReleaseBoulder(OnDungeon, Harmful):
    says = "roll a Boulder across the tile from a random side"

    def most(self, content: Content, user: Mapping[str, int]) -> int:
        return content.measures.boulder_damage.most

    def act(self, ctx: Ctx, tile: int, on: Binding) -> None:
        ground, size = board(ctx), ctx.content.numbers.boulder_size
        dx, dy = ORTHOGONAL[ctx.pick(range(4))]
        if corners := [square for square in ground.floors[tile] if ground.fits(square, size)]:
            x, y = ctx.state.party[on.actor].square
            start = min(
                corners,
                key=lambda s: (abs((s[0] - x) * dy + (s[1] - y) * dx), s[0] * dx + s[1] * dy),
            )
            ctx.emit(Altered, "", f"a Boulder rolls {compass_point(dx, dy)}")
            roll_boulder(ctx, Boulder(start, (dx, dy), on))
        else:
            ctx.emit(Altered, "", "the tile is too narrow for a Boulder")


@frozen
class Remove(OnDungeon):
    says = "clear this card from its tile"

    def act(self, ctx: Ctx, tile: int, on: Binding) -> None:
        if Lying(tile, on.source) in ctx.state.dungeon.fixtures:
            clear_fixture(ctx, tile, on.source)
            ctx.emit(Altered, "", f"the {ctx.content.fixtures[on.source].name} is cleared")


@frozen
class AdvanceDarkness(OnDungeon, Refill):
    says = "move the Darkness Marker 1 space"

    def act(self, ctx: Ctx, tile: int, on: Binding) -> None:
        if not ctx.options.dm_darkness:
            advance_marker(ctx)


@frozen
class HeartUses(OnDungeon, Refill):
    amount: Signed

    @property
    def text(self) -> str:
        uses = counted(abs(self.amount), "Use")
        return f"{'empty' if self.amount < 0 else 'refill'} {uses} of the Cursed Heart"

    def act(self, ctx: Ctx, tile: int, on: Binding) -> None:
        dungeon = ctx.state.dungeon
        dungeon.heart = max(0, min(heart_size(ctx), dungeon.heart + self.amount))
        ctx.emit(Altered, "", f"the Cursed Heart now has {counted(dungeon.heart, 'Use')}")

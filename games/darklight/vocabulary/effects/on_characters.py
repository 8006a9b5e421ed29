"""Outcomes that harm, heal or change a character."""

from collections.abc import Mapping
from typing import Annotated, Final, Literal

from attrs import frozen

from tabletop_engine.core import Binding, Count, Magnitude, Ref, Signed, counted, pick_one, without

from ...actions import Discard
from ...aliases import Ctx, Position
from ...cards import Aid, Amount, Content, Harmful, Reward, Stake, Stat, Touching
from ...cards.words import amount_of, change, named, term, third_person
from ...events import Altered
from ...queries.sheets import values
from ...queries.table import board, card_and_entry, occupied
from ...rules import harm
from ...rules.accursed.items import can_be_had, discard, in_slot, receive_named, unequip
from ...rules.accursed.tracks import change_track, refill_stamina, spend_stamina
from ...rules.bonuses import credit_cards
from ...rules.figures import put
from ...rules.rewards import award
from ...rules.rolls import ONE_D6, roll
from ...state import Accursed, Boon, Character
from .base import OnAccursed, OnAnyone, OnCharacter, trophy_seat

_SPANS: Final = {"turn": "turn", "round": "Round", "fight": "fight", "quest": "Quest"}
_AILMENTS: Final = {
    "poison": "all Poison Tokens",
    "fire": "the Fire Token",
    "fatigued": "Fatigue",
    "illness": "all Illness",
    "severe_wounds": "all Severe Wounds",
}


@frozen
class Wounds(OnCharacter, Harmful):
    amount: Amount
    fire: bool = False

    @property
    def text(self) -> str:
        return f"suffer {counted(self.amount, 'Fire-based ' * self.fire + 'Wound')}"

    def most(self, content: Content, user: Mapping[str, int]) -> int:
        return self.amount.most

    def act(self, ctx: Ctx, figure: Character, on: Binding) -> None:
        harm.wound(ctx, figure, roll(ctx, self.amount), trophy_seat(ctx, on), fire=self.fire)


@frozen
class Damage(OnCharacter, Harmful):
    amount: Amount
    plus: Stat | None = None
    """A value of the user's that is added."""
    fire: bool = False

    @property
    def text(self) -> str:
        plus = f" plus the user's {term(self.plus)}" if self.plus else ""
        return f"take {self.amount} {'Fire-based ' * self.fire}Damage{plus}"

    def most(self, content: Content, user: Mapping[str, int]) -> int:
        return self.amount.most + (user[self.plus] if self.plus else 0)

    def act(self, ctx: Ctx, figure: Character, on: Binding) -> None:
        total, user = roll(ctx, self.amount), ctx.state.party[on.actor]
        if self.plus:
            credit_cards(ctx, user, self.plus)
            total += values(ctx, user)[self.plus]
        if ctx.options.hard_mode and on.source in ctx.content.monsters:
            total += roll(ctx, ONE_D6)
        harm.damage(ctx, figure, total, trophy_seat(ctx, on), fire=self.fire)


@frozen
class Healing(OnAnyone, Aid, Touching):
    """It reaches the dead as well."""

    amount: Amount

    @property
    def text(self) -> str:
        return f"heal {counted(self.amount, 'Wound')}"

    def touches(self) -> tuple[Stake, ...]:
        return ("healing",)

    def matters(self, at: Position, figure: Character, on: Binding) -> bool:
        escaped = isinstance(figure, Accursed) and figure.status == "escaped"
        return figure.wounds > 0 and not escaped

    def act(self, ctx: Ctx, figure: Character, on: Binding) -> None:
        harm.heal(ctx, figure, roll(ctx, self.amount))


@frozen
class Raise(OnAnyone):
    amount: Amount

    @property
    def text(self) -> str:
        return f"if dead, heal {counted(self.amount, 'Wound')} and return to life"

    def matters(self, at: Position, figure: Character, on: Binding) -> bool:
        return isinstance(figure, Accursed) and figure.status == "dead"

    def act(self, ctx: Ctx, figure: Character, on: Binding) -> None:
        assert isinstance(figure, Accursed)
        harm.heal(ctx, figure, roll(ctx, self.amount))
        harm.resurrect(ctx, figure)


@frozen
class Afflict(OnCharacter):
    condition: Literal["ignited", "poisoned", "prone"]
    points: Magnitude = 1

    @property
    def text(self) -> str:
        if self.condition == "poisoned":
            return f"take {counted(self.points, 'Poison Token')}"
        return f"become {term(self.condition)}"

    def matters(self, at: Position, figure: Character, on: Binding) -> bool:
        return at.state.place == "quest"

    def act(self, ctx: Ctx, figure: Character, on: Binding) -> None:
        harm.afflict(ctx, figure, self.condition, self.points)


@frozen
class Cure(OnCharacter, Aid, Touching):
    what: Literal["poison", "fire", "prone", "fatigued", "illness", "severe_wounds"]

    @property
    def text(self) -> str:
        return "stand up" if self.what == "prone" else f"be rid of {_AILMENTS[self.what]}"

    def touches(self) -> tuple[Stake, ...]:
        return ("healing",) if self.what == "illness" else ()

    def matters(self, at: Position, figure: Character, on: Binding) -> bool:
        return bool(getattr(figure, self.what, False))

    def act(self, ctx: Ctx, figure: Character, on: Binding) -> None:
        setattr(figure, self.what, False if self.what in ("prone", "fatigued") else 0)
        ctx.emit(Altered, figure.id, third_person(self))


@frozen
class Insanity(OnAccursed, Touching):
    says = "suffer {amount} Insanity"
    amount: Amount

    def touches(self) -> tuple[Stake, ...]:
        return ("madness",)

    def act(self, ctx: Ctx, accursed: Accursed, on: Binding) -> None:
        harm.change_insanity(ctx, accursed, roll(ctx, self.amount))


@frozen
class Calm(OnAccursed, Aid):
    says = "remove {amount} Insanity"
    amount: Amount

    def matters(self, at: Position, accursed: Accursed, on: Binding) -> bool:
        return accursed.insanity > 0

    def act(self, ctx: Ctx, accursed: Accursed, on: Binding) -> None:
        harm.change_insanity(ctx, accursed, -roll(ctx, self.amount))


@frozen
class Modify(OnCharacter, Touching):
    """A line of a card never stacks with itself. `turn` is the bearer's current or next one."""

    stat: Stat
    add: Signed
    until: Literal["turn", "round", "fight", "quest", "days"] = "fight"
    days: Count = 1

    @property
    def text(self) -> str:
        span = counted(self.days, "day") if self.until == "days" else f"the {_SPANS[self.until]}"
        return f"have {change(self.stat, self.add)} for {span}"

    def touches(self) -> tuple[Stake, ...]:
        return ("harm",) if self.stat in ("health", "sanity") and self.add < 0 else ()

    def matters(self, at: Position, figure: Character, on: Binding) -> bool:
        if self.until == "fight" and not at.state.in_combat:
            return False
        return not figure.boons or self._boon(at, on).line not in [b.line for b in figure.boons]

    def _boon(self, at: Position, on: Binding) -> Boon:
        until = f"day {at.state.campaign.day + self.days}" if self.until == "days" else self.until
        return Boon(self.stat, self.add, until, *card_and_entry(on))

    def act(self, ctx: Ctx, figure: Character, on: Binding) -> None:
        figure.boons += (self._boon(ctx, on),)
        ctx.emit(Altered, figure.id, third_person(self))
        harm.apply_new_values(ctx, figure)


@frozen
class Push(OnCharacter):
    squares: Count

    @property
    def text(self) -> str:
        return f"be pushed up to {counted(self.squares, 'square')} away from the user"

    def matters(self, at: Position, figure: Character, on: Binding) -> bool:
        return figure.size == 1 and at.state.place == "quest"

    def act(self, ctx: Ctx, figure: Character, on: Binding) -> None:
        x, y = ctx.state.party[on.actor].square
        reach = board(ctx).reach(figure.square, self.squares, occupied(ctx))
        put(ctx, figure, max(reach, key=lambda s: (s[0] - x) ** 2 + (s[1] - y) ** 2), "push")


@frozen
class Gain(OnAccursed):
    track: Literal["souls", "crowns", "stamina", "faith", "source"]
    amount: Amount
    times: Magnitude = 1

    @property
    def text(self) -> str:
        return f"gain {amount_of(self.track, self.amount, self.times)}"

    def matters(self, at: Position, accursed: Accursed, on: Binding) -> bool:
        return self.track != "stamina" or accursed.spent_stamina > 0

    def act(self, ctx: Ctx, accursed: Accursed, on: Binding) -> None:
        amount = max(0, roll(ctx, self.amount) * self.times)
        if self.track == "stamina":
            if refilled := min(amount, accursed.spent_stamina):
                refill_stamina(accursed, refilled)
                ctx.emit(Altered, accursed.id, f"refills {refilled} Stamina")
        else:
            change_track(ctx, accursed, self.track, amount)


@frozen
class Lose(OnAccursed, Touching):
    track: Literal["souls", "crowns", "stamina", "faith", "source", "consumables"]
    amount: Amount
    times: Magnitude = 1

    @property
    def text(self) -> str:
        return f"lose {amount_of(self.track, self.amount, self.times)}"

    def touches(self) -> tuple[Stake, ...]:
        return ("money",) if self.track in ("souls", "crowns") else ()

    def act(self, ctx: Ctx, accursed: Accursed, on: Binding) -> None:
        amount = max(0, roll(ctx, self.amount) * self.times)
        if self.track == "stamina":
            if lost := min(amount, accursed.stamina):
                spend_stamina(accursed, lost)
                ctx.emit(Altered, accursed.id, f"loses {lost} Stamina")
        elif self.track == "consumables":
            for _ in range(min(amount, len(accursed.belt))):
                discard(ctx, accursed, ctx.pick(accursed.belt))
        else:
            change_track(ctx, accursed, self.track, -amount)


@frozen
class Supply(OnAccursed):
    thing: Annotated[str, Ref("consumables", "items")]

    @property
    def text(self) -> str:
        return f"gain the {named(self.thing)}"

    def matters(self, at: Position, accursed: Accursed, on: Binding) -> bool:
        return can_be_had(at, self.thing)

    def act(self, ctx: Ctx, accursed: Accursed, on: Binding) -> None:
        receive_named(ctx, accursed, self.thing)
        harm.apply_new_values(ctx, accursed)


@frozen
class LoseItem(OnAccursed):
    """Any but the Heirloom, or one Equipped in a `slot`. They pick it, unless it is `random`."""

    slot: Literal["hand", "head", "body", "feet", "belt", "trinket", "censer"] | None = None
    random: bool = False

    @property
    def text(self) -> str:
        item = f"an Equipped {named(self.slot)} item" if self.slot else "an item"
        return f"discard {item} {'at random' if self.random else 'of your choice'}"

    def matters(self, at: Position, accursed: Accursed, on: Binding) -> bool:
        return bool(self._among(at, accursed))

    def _among(self, at: Position, accursed: Accursed) -> list[str]:
        if self.slot:
            return in_slot(at, accursed, self.slot)
        owned = accursed.inventory + accursed.equipped
        return [item for item in owned if at.content.items[item].slot != "heirloom"]

    def act(self, ctx: Ctx, accursed: Accursed, on: Binding) -> None:
        items = self._among(ctx, accursed)
        if self.random:
            item = ctx.pick(items)
        else:
            item = ctx.ask(accursed.seat, "discard", [*map(Discard, dict.fromkeys(items))]).card
        if self.slot:  # and not a spare one in the Inventory
            unequip(accursed, item)
        discard(ctx, accursed, item)
        harm.apply_new_values(ctx, accursed)


@frozen
class MendInjury(OnAccursed, Touching):
    says = "be rid of an Injury of your choice"

    def touches(self) -> tuple[Stake, ...]:
        return ("healing",)

    def matters(self, at: Position, accursed: Accursed, on: Binding) -> bool:
        return bool(accursed.injuries)

    def act(self, ctx: Ctx, accursed: Accursed, on: Binding) -> None:
        injury = pick_one(ctx, accursed.seat, "injury", [*dict.fromkeys(accursed.injuries)])
        accursed.injuries = without(accursed.injuries, injury)
        ctx.emit(Altered, accursed.id, f"is rid of an Injury: {ctx.content.injuries[injury].name}")
        harm.apply_new_values(ctx, accursed)


@frozen
class Treasure(OnAccursed):
    """In a dungeon it is shared out by Round Loot. Elsewhere the finder keeps it."""

    deck: Reward = "loot"

    @property
    def text(self) -> str:
        return f"find a {term(self.deck)} card"

    def act(self, ctx: Ctx, accursed: Accursed, on: Binding) -> None:
        shared = ctx.state.place == "quest" and not ctx.state.dungeon.outcome
        award(ctx, self.deck, accursed.seat, None if shared else accursed)


@frozen
class Hardship(OnAccursed, Touching):
    what: Literal["fatigue", "illness", "severe_wound"]

    @property
    def text(self) -> str:
        return f"suffer {'a ' * (self.what == 'severe_wound')}{term(self.what)}"

    def touches(self) -> tuple[Stake, ...]:
        return ("harm",)

    def act(self, ctx: Ctx, accursed: Accursed, on: Binding) -> None:
        harm.suffer_hardship(ctx, accursed, self.what)

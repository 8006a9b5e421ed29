"""Rulebook, Damage Reduction, Resistances, Conditions, Insanity and Accursed Death.

Wounds and healing, what else harms a character, and resurrection.
"""

from tabletop_engine.core import Binding

from ..aliases import Ctx
from ..events import Afflicted, Damaged, Healed, InsanityChanged, Resurrected, Wounded
from ..queries.sheets import values
from ..queries.table import nearest_free, occupied, tiles_of
from ..state import FULL_FLAME, Accursed, Character, Monster
from .accursed.items import drop_what_is_too_much, unequip_unmet
from .bonuses import credit_cards
from .death import die, kill, lose_for_good
from .figures import aim_light, pick_square, retarget
from .moments import set_off
from .rolls import D3, roll, roll_sixes


def can_be_harmed(ctx: Ctx, figure: Character) -> bool:
    if isinstance(figure, Accursed):
        return figure.status == "alive"
    return ctx.state.figure(figure.id) is figure


def damage(
    ctx: Ctx, figure: Character, amount: int, by: int | None = None, *, critical: bool = False,
    fire: bool = False,
) -> int:  # fmt: skip
    """Deal Damage, which Armour reduces, and return the Wounds that it causes."""
    have = values(ctx, figure)
    pierced = critical and isinstance(figure, Accursed) and have["endurance"] < have["armour"]
    defence = "endurance" if pierced else "armour"
    armour = have[defence]
    with ctx.event(Damaged, figure.id, amount, armour):
        credit_cards(ctx, figure, "endurance", defence)
        return wound(ctx, figure, amount - armour, by, fire=fire)


def wound(
    ctx: Ctx, figure: Character, wounds: int, by: int | None = None, *, fire: bool = False
) -> int:
    """Deal Wounds, and return how many got through. `by` is the seat that earns a trophy."""
    if wounds <= 0 or not can_be_harmed(ctx, figure):
        return 0
    if fire and _resists(ctx, figure, "fire_resistance"):
        return 0
    health = values(ctx, figure)["health"]
    with ctx.event(Wounded, figure.id, wounds):
        credit_cards(ctx, figure, "health")
        figure.wounds = min(health, figure.wounds + wounds)
    if figure.wounds == health:
        if isinstance(figure, Monster):
            kill(ctx, figure, by)
        else:
            die(ctx, figure)
    return wounds


def _resists(ctx: Ctx, figure: Character, resistance: str) -> bool:
    credit_cards(ctx, figure, resistance)
    value = values(ctx, figure)[resistance]
    return value > 0 and ctx.roll()[0] <= value


def heal(ctx: Ctx, figure: Character, amount: int) -> None:
    if isinstance(figure, Accursed):
        amount = -(-amount // (figure.illness + 1))
    with ctx.event(Healed, figure.id, amount):
        removed = max(0, min(amount, figure.wounds))
        figure.wounds -= removed
        if isinstance(figure, Accursed) and figure.status == "dead":
            figure.healed += removed


def afflict(ctx: Ctx, figure: Character, condition: str, points: int = 1) -> None:
    """Make a character "ignited", "poisoned" or "prone"."""
    if not can_be_harmed(ctx, figure):
        return
    credit_cards(ctx, figure, immunity := f"immune_{condition}")
    if values(ctx, figure)[immunity] > 0:
        return
    if condition == "poisoned" and _resists(ctx, figure, "poison_resistance"):
        return
    with ctx.event(Afflicted, figure.id, condition):
        if condition == "ignited":
            figure.fire = FULL_FLAME
        elif condition == "poisoned":
            figure.poison += max(0, points)
        else:
            figure.prone = True


def suffer_fire(ctx: Ctx, figure: Character) -> None:
    if figure.fire:
        figure.fire -= 1
        wound(ctx, figure, roll(ctx, D3), fire=True)


def suffer_poison(ctx: Ctx, figure: Character) -> None:
    if figure.poison and can_be_harmed(ctx, figure):
        credit_cards(ctx, figure, "endurance")
        sixes = roll_sixes(ctx, values(ctx, figure)["endurance"])
        figure.poison = max(0, figure.poison - sixes)
        wound(ctx, figure, ctx.content.numbers.poison_wounds * figure.poison)


def change_insanity(ctx: Ctx, accursed: Accursed, amount: int) -> None:
    with ctx.event(InsanityChanged, accursed.seat, amount):
        if amount > 0:
            credit_cards(ctx, accursed, "sanity")
        accursed.insanity = max(0, accursed.insanity + amount)
        apply_new_values(ctx, accursed)


def apply_new_values(ctx: Ctx, figure: Character) -> None:
    """Do all that follows at once when a character's values may have changed."""
    if not can_be_harmed(ctx, figure):
        return
    if isinstance(figure, Accursed):
        unequip_unmet(ctx, figure)
    have = values(ctx, figure)
    figure.fire *= have["immune_ignited"] <= 0
    figure.poison *= have["immune_poisoned"] <= 0
    figure.prone &= have["immune_prone"] <= 0
    if isinstance(figure, Monster):
        if figure.wounds >= have["health"]:
            kill(ctx, figure, None)
        return
    figure.faith = min(figure.faith, 2 * have["charisma"])
    if figure.insanity >= 2 * have["sanity"]:
        lose_for_good(ctx, figure, "insanity")
    elif have["health"] <= 0:
        lose_for_good(ctx, figure, "severe_wounds")
    elif figure.wounds >= have["health"]:
        die(ctx, figure)
    elif drop_what_is_too_much(ctx, figure):
        apply_new_values(ctx, figure)


def expire(ctx: Ctx, period: str, *figures: Character) -> None:
    """End the boons that last until `period`, for `figures` or else for everyone."""
    for figure in figures or (*ctx.state.party, *ctx.state.dungeon.monsters):
        if figure.boons:
            kept = tuple(boon for boon in figure.boons if boon.until != period)
            if len(kept) < len(figure.boons):
                figure.boons = kept
                apply_new_values(ctx, figure)


def resurrect(ctx: Ctx, accursed: Accursed) -> None:
    """Bring back a dead Accursed, whose latest Injury now takes effect."""
    with ctx.event(Resurrected, accursed.seat):
        in_dungeon = ctx.state.place == "quest" and not ctx.state.dungeon.outcome
        if in_dungeon:
            squares = nearest_free(ctx, accursed.square, occupied(ctx))
            if not squares:
                return
            accursed.square = pick_square(ctx, accursed.seat, "return_square", accursed.id, squares)
            accursed.room, accursed.prone = tiles_of(ctx, accursed)[0], True
        accursed.status, accursed.healed = "alive", 0
        unequip_unmet(ctx, accursed)
        accursed.wounds = max(0, min(accursed.wounds, values(ctx, accursed)["health"] - 1))
        retarget(ctx)
        apply_new_values(ctx, accursed)
        if in_dungeon and accursed.status == "alive":
            aim_light(ctx, accursed)
        for injury in accursed.injuries[-1:] if accursed.status == "alive" else ():
            on = Binding(accursed.seat, injury, accursed.id)
            dungeon = ctx.state.dungeon  # they may rise between two lines of another card
            focus, dungeon.focus = dungeon.focus, accursed.room
            set_off(ctx, ctx.content.injuries[injury].do, on)
            dungeon.focus = focus


def suffer_hardship(ctx: Ctx, accursed: Accursed, what: str) -> None:
    """A "fatigue", an "illness" or a "severe_wound". A second Fatigue is a Severe Wound."""
    with ctx.event(Afflicted, accursed.id, what):
        if what == "illness":
            accursed.illness += 1
        elif what == "fatigue" and not accursed.fatigued:
            accursed.fatigued = True
        else:
            accursed.severe_wounds += 1
        apply_new_values(ctx, accursed)

"""Rulebook 4.1, Action."""

from collections.abc import Callable
from functools import lru_cache

from tabletop_engine.core import (
    PASS,
    Action,
    Due,
    decide,
    one_for_each,
    resolve_together,
)

from ..actions import Attack, Hide, Pray, Resolve, Retrieve, Search, Travel, Use
from ..aliases import Ctx, Position
from ..cards import MONASTERY, NECROMANCER
from ..events import Acted, Hid, Prayed
from ..queries.abilities import Uses, uses_at
from ..queries.reach import exhausted_powers, is_on, modifiers_on
from ..queries.table import neighbours
from ..state import Hero, Roll
from .abilities import use
from .combat import attack, encounter
from .items import can_retrieve, retrieve
from .modifiers import announce_modifiers
from .movement import TRAVEL_SECRECY, travel
from .powers import refresh
from .rolls import roll_dice
from .search import search
from .timing import open_windows, open_windows_for_others, trigger
from .tracks import gain


def action_step(ctx: Ctx) -> None:
    take_action(ctx, ctx.state.hero)


def standard_actions(at: Position, hero: Hero) -> list[Action]:
    state, location = at.state, hero.location
    actions = list(
        _common_actions(
            neighbours(at, hero),
            state.blights[location],
            location == state.necromancer,
            at.content.locations[location].search_difficulty is not None,
            location == MONASTERY or is_on(at, hero, "may_pray"),
        )
    )
    if can_retrieve(at, hero):
        actions.append(Retrieve())
    return actions


@lru_cache(maxsize=2**12)  # the same few lists come up all the time
def _common_actions(
    places: tuple[str, ...], blights: tuple[str, ...], necromancer: bool, search: bool, pray: bool
) -> tuple[Action, ...]:
    actions = [Hide(), *one_for_each(Travel, places), *one_for_each(Attack, blights)]
    others = {Attack(NECROMANCER): necromancer, Search(): search, Pray(): pray}
    return (*actions, *(action for action, is_open in others.items() if is_open))


def take_action(ctx: Ctx, hero: Hero, *, free: bool = False) -> None:
    """One action, or none."""
    powers: Uses = {}

    def options() -> list[Action]:
        nonlocal powers
        powers = uses_at(ctx, hero, "action")
        roots = modifiers_on(ctx, hero, "rooted") if ctx.state.active else None
        if not roots:
            return [*standard_actions(ctx, hero), *powers, PASS]
        own = ctx.content.power_decks[ctx.content.powers[roots[0][0]].hero]
        return [Hide(), *[action for action, (card, _, _) in powers.items() if card in own], PASS]

    about, moment = ("free", "") if free else (None, "between_steps")
    open_windows_for_others(ctx, hero)
    action = decide(ctx, hero.seat, "action", options, about, moment=moment)
    if action is PASS:
        return
    with ctx.event(Acted, hero.seat, str(action), free):
        match action:
            case Travel():
                travel(ctx, hero, action.to)
            case Use():
                use(ctx, hero, *powers[action])
            case Hide():
                hide(ctx, hero)
            case Attack() if action.target == NECROMANCER:
                encounter(ctx, hero, ctx.content.monsters[NECROMANCER], attacker=True)
            case Attack():
                attack(ctx, hero, action.target)
            case Search():
                search(ctx, hero, hero.location)
            case Pray():
                pray(ctx, hero)
            case Retrieve():
                retrieve(ctx, hero)


def hide(ctx: Ctx, hero: Hero) -> None:
    def lie_low() -> None:
        gain(ctx, hero, "secrecy", up_to=TRAVEL_SECRECY)
        trigger(ctx, hero, "hide")

    with ctx.event(Hid, hero.seat):
        hiding, refreshing = _with_refresh(ctx, hero, "hide", lie_low)
        resolve_together(ctx, hero.seat, [refreshing, hiding])


def pray(ctx: Ctx, hero: Hero) -> None:
    def roll_for_grace() -> None:
        numbers = ctx.content.numbers
        roll = Roll(hero.seat, "pray", numbers.prayer_target, numbers.prayer_dice)
        if grace := roll_dice(ctx, hero, roll).successes(roll.target):
            gain(ctx, hero, "grace", grace, up_to="default")
        trigger(ctx, hero, "pray")

    with ctx.event(Prayed, hero.seat):
        if hero.location != MONASTERY:
            announce_modifiers(ctx, hero, "may_pray")
        resolve_together(ctx, hero.seat, _with_refresh(ctx, hero, "prayer", roll_for_grace))


def _with_refresh(ctx: Ctx, hero: Hero, name: str, deed: Callable[[], None]) -> tuple[Due, Due]:
    """The two effects of Hide or Pray. A power that is refreshed first works for the other."""
    is_done = False

    def do_it() -> None:
        nonlocal is_done
        deed()
        is_done = True

    def refresh_all() -> None:
        open_windows(ctx, hero, "refresh", facts=is_done)
        refresh(ctx, hero, exhausted_powers(ctx, hero))

    return Due(Resolve(name), do_it), Due(Resolve("refresh"), refresh_all)

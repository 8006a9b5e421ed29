"""What is at stake at each moment: what the rules read or change before they next ask.

| Matter | Is at stake where the rules are about to |
|---|---|
| `anything` | Do anything. A move that touches it is asked about at every moment |
| `companions` | Do something to another hero in the same location |
| `cards` | Read which powers and items the hero has |
| `ready`, `spent` | Exhaust or stop the hero's powers; refresh them |
| `grace`, `secrecy` | Read the track, or change it in a way that depends on where it stands |
| `grace_lost`, `secrecy_lost` | Lower the track |
| `blights`, `might` | Let a blight affect the hero; read a blight's might, or remove the blight |
| `items`, `artifacts`, `relic` | Read who holds any item; a ready artifact; a relic |
| `hand_over` | Read or raise Secrecy, which a relic that changes hands would lower |
| `turn`, `next_turn` | End the hero's turn; begin it |

The names that cards give a moment are at stake then too.
"""

from collections.abc import Callable, Mapping
from typing import Any, Final, TypeAlias

from ...actions import Loss
from ...aliases import Position
from ...cards import CARD_MOMENTS, MONASTERY, NECROMANCER, RELIC, Value
from ...queries.reach import reaching
from ...state import Combat, Hero, Roll, Turn
from ..outcomes import CardOutcome

Stake: TypeAlias = frozenset[str]
_Test: TypeAlias = Callable[[Position, Hero, Any], object]
"""Given the hero who might be asked, and the facts of the window."""


def _always(at: Position, hero: Hero, facts: object) -> bool:
    return True


def _facts(at: Position, hero: Hero, facts: object) -> object:
    """The rule says whether anything has happened since the last window, or will by the next."""
    return facts


def _stands_by(at: Position, location: str, *values: Value) -> bool:
    here = at.state.blights[location]
    return any(at.content.modifiers[value].blights.is_on_any(here) for value in values)


def _by_a_taint(at: Position, hero: Hero, facts: object) -> bool:
    return _stands_by(at, hero.location, "no_grace_gain")


def _corruption_may_return(at: Position, hero: Hero, leaving_from: object) -> bool:
    return not leaving_from and _stands_by(at, hero.location, "no_bonuses")


def _goes_next(at: Position, hero: Hero, seat: int) -> bool:
    return hero.seat == seat


def _goes_next_without_a_relic(at: Position, hero: Hero, seat: int) -> bool:
    return hero.seat == seat and RELIC not in hero.items


def _a_veil_lifts(at: Position, hero: Hero, seat: int) -> bool:
    bans = _stands_by(at, hero.location, "no_bonuses", "no_grace_gain")
    return hero.seat == seat and bans and bool(at.state.lasting)


def _holds_a_relic(at: Position, hero: Hero, facts: object) -> bool:
    return RELIC in hero.items


def _start_is_busy(at: Position, hero: Hero, losses_are_due: bool) -> bool:
    state, content = at.state, at.content
    in_play = [*state.active, *state.stored, *hero.powers]
    in_play += [card for each in state.heroes for card in each.items]
    in_play += [blight for blights in state.blights.values() for blight in blights]
    cards = content.triggers["turn_start"].cards | content.offers["turn_start"].cards
    has_a_way_out = state.lasting or content.modifiers["waive_secrecy"].cards.intersection(in_play)
    losses_tell = losses_are_due and (hero.secrecy < 2 or bool(has_a_way_out))
    return losses_tell or not cards.isdisjoint(in_play)


def _a_blight_is_among_several(moment: str) -> _Test:
    """One that is ignored before the moment comes is no longer among the effects to order."""

    def test(at: Position, hero: Hero, losses_are_due: bool) -> bool:
        cards = {card for card, _ in reaching(at, hero, at.content.triggers[moment])}
        return len(cards) + bool(losses_are_due) > 1 and not cards.isdisjoint(at.content.blights)

    return test


def _with_the_necromancer(at: Position, hero: Hero, facts: object) -> bool:
    return hero.location == at.state.necromancer


def _first_outcomes(at: Position) -> list[object]:
    events = at.content.events
    return [outcome for card in at.state.drawn_events for outcome in events[card].do[:1]]


def _event_reads_secrecy(at: Position, hero: Hero, facts: object) -> bool:
    return any(isinstance(e, CardOutcome) and e.reads_secrecy for e in _first_outcomes(at))


def _event_is_a_house_rule(at: Position, hero: Hero, facts: object) -> bool:
    """A variant's own outcome may read or change anything, and opens no window first."""
    outcomes = [each for card in at.state.drawn_events for each in at.content.events[card].do]
    return not all(isinstance(each, CardOutcome) for each in outcomes)


def _reads_secrecy_later(at: Position, hero: Hero, outcome: CardOutcome) -> bool:
    return outcome.reads_secrecy and not any(each is outcome for each in _first_outcomes(at))


def _blights_change_the_dice(at: Position, hero: Hero, location: str) -> bool:
    """A combat has just asked a question, along with which they could be ignored."""
    purpose = at.state.current(Roll).purpose
    value: Any = "all_dice" if purpose == "power" else f"{purpose}_dice"
    return purpose not in ("fight", "elude") and _stands_by(at, location or hero.location, value)


def _fight(at: Position) -> Combat | None:
    return at.state.find(Combat) if at.state.current(Roll).purpose == "fight" else None


def _attacks_a_blight(at: Position, hero: Hero, facts: object) -> bool:
    return (combat := _fight(at)) is not None and bool(combat.blights)


def _fights_the_necromancer(at: Position, hero: Hero, facts: object) -> bool:
    """A relic that is handed over after the roll adds nothing, but its holder can slay him."""
    return (combat := _fight(at)) is not None and combat.monster == NECROMANCER


def _leaves_but_for_an_attack(at: Position, hero: Hero, location: str) -> bool:
    """Might was at stake after an attack's roll, and nothing has been revealed since."""
    combat = at.state.find(Combat)
    return bool(location) and not (combat and combat.blights)


def _runs_out(at: Position, hero: Hero, loss: object) -> bool:
    return isinstance(loss, Loss) and getattr(hero, loss.track) < loss.amount


def _may_die(at: Position, hero: Hero, loss: Loss) -> bool:
    """With companions, who would inherit."""
    return not hero.grace and len(at.state.heroes_at(hero.location)) > 1


def _is_of_grace(at: Position, hero: Hero, loss: object) -> bool:
    return isinstance(loss, Loss) and loss.track == "grace"


def _is_of_secrecy(at: Position, hero: Hero, loss: object) -> bool:
    return not _is_of_grace(at, hero, loss)


def _could_intercede(at: Position, hero: Hero, facts: object) -> bool:
    return at.content.modifiers["intercession"].shared.is_on_any(hero.powers + hero.items)


def _a_relic_may_be_left(at: Position, hero: Hero, facts: object) -> bool:
    turn = at.state.find(Turn)
    return turn is not None and RELIC in at.state.heroes[turn.seat].items


def _stayed_home(at: Position, hero: Hero, facts: object) -> bool:
    return not at.state.current(Turn).left_monastery


def _stayed_among_blights(at: Position, hero: Hero, anything_happened: bool) -> bool:
    return anything_happened and _stayed_home(at, hero, None)


def _something_ends(at: Position, hero: Hero, anything_happened: bool) -> bool:
    return anything_happened and bool(at.state.lasting or at.state.marks)


def _can_be_detected(at: Position, hero: Hero, facts: object) -> bool:
    return hero.location != MONASTERY


_AFTER_ROLL: Final[Mapping[str, _Test]] = {
    "cards": _always, "might": _attacks_a_blight, "items": _fights_the_necromancer,
}  # fmt: skip
_AT_STAKE: Final[Mapping[str, Mapping[str, _Test]]] = {
    "before_turn": {"items": _holds_a_relic},
    "between_turns": {
        "next_turn hand_over": _goes_next, "relic": _goes_next_without_a_relic,
        "ready": _a_veil_lifts,
    },
    "before_start": {
        "cards": _always, "between_steps": _start_is_busy,
        "blights": _a_blight_is_among_several("turn_start"),
    },
    "before_event": {"cards": _always, "hand_over secrecy_lost": _with_the_necromancer},
    "caught": {"secrecy": _always},
    "event_drawn": {
        "cards": _always, "secrecy hand_over": _event_reads_secrecy,
        "grace secrecy hand_over": _event_is_a_house_rule,
    },
    "before_move": {"cards items grace secrecy ready might hand_over": _always},
    "look_up": {"secrecy hand_over": _reads_secrecy_later},
    "cost": {"cards grace secrecy ready artifacts": _always},
    "before_roll": {"cards": _always, "blights": _blights_change_the_dice},
    "after_roll": _AFTER_ROLL,
    "after_roll_before_blight": {**_AFTER_ROLL, "blights": _always},
    "map_drawn": {"cards": _always},
    "grace_gain": {"cards grace": _always},
    "limited_grace_gain": {"cards grace": _always},
    "secrecy_gain": {"secrecy hand_over": _always},
    "grace_loss": {"cards grace_lost": _always, "grace": _runs_out, "items": _may_die},
    "secrecy_loss": {"cards secrecy_lost": _always, "secrecy": _runs_out},
    "nothing_to_lose": {"grace": _is_of_grace, "secrecy": _is_of_secrecy},
    "exhaustion": {"cards ready artifacts": _always},
    "refresh": {"spent": _facts},
    "blight": {"cards blights": _always},
    "before_end": {
        "cards items turn": _always, "secrecy": _stayed_home,
        "blights": _a_blight_is_among_several("turn_end"),
    },
    "turn_over": {
        "turn": _facts, "secrecy hand_over": _stayed_among_blights,
        "grace hand_over": _something_ends,
    },
    "necromancer_roll": {"secrecy hand_over": _can_be_detected},
    "before_blight": {"companions": _always},
    "no_bonuses": {"ready": _always},
    "no_grace_gain": {"grace": _always},
    "blights_change": {
        "grace": _by_a_taint, "ready": _corruption_may_return, "might": _leaves_but_for_an_attack,
    },
    "nearby": {"companions": _always},
    "nearby_grace_loss": {"companions": _always, "grace": _could_intercede},
    "companion_wounded": {
        "companions": _always, "grace": _could_intercede, "relic": _a_relic_may_be_left,
    },
}  # fmt: skip
"""For each moment, the matters that are at stake if a test holds."""

_TESTS: Final = {
    moment: [(frozenset(of.split()), test) for of, test in _AT_STAKE.get(moment, {}).items()]
    for moment in CARD_MOMENTS
}
MOST_AT_STAKE: Final[Mapping[str, Stake]] = {
    moment: frozenset({"anything", *names}).union(*(matters for matters, _ in _TESTS[moment]))
    for moment, names in CARD_MOMENTS.items()
}
_ALWAYS_AT_STAKE: Final = {
    moment: most.difference(*(matters for matters, _ in _TESTS[moment]))
    for moment, most in MOST_AT_STAKE.items()
}


def is_at_stake(at: Position, hero: Hero, moment: str, facts: object, touched: Stake) -> bool:
    """Whether a move that touches these matters could turn out otherwise if `hero` waited."""
    if not touched.isdisjoint(_ALWAYS_AT_STAKE[moment]):
        return True
    for matters, test in _TESTS[moment]:
        if not touched.isdisjoint(matters) and test(at, hero, facts):
            return True
    return False

"""House rules: a new declaration, made from another."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import partial
from itertools import chain
from typing import Any, TypeAlias

from attrs import evolve, frozen

from tabletop_engine.core.base.errors import SetupError, brief, require_among
from tabletop_engine.core.base.records import Tagged
from tabletop_engine.core.content.loading import load_content
from tabletop_engine.core.content.packs import ContentSource, Pack
from tabletop_engine.core.content.sources import read_packs
from tabletop_engine.core.flow.context import Context, Successors
from tabletop_engine.core.flow.scheduler import Phase, Schedule, never
from tabletop_engine.core.model.actions import Action
from tabletop_engine.core.model.events import Event
from tabletop_engine.core.model.position import C, O, S
from tabletop_engine.core.play.invariants import Invariant
from tabletop_engine.core.play.launch import warn_of_slips
from tabletop_engine.core.play.registry import find_game, list_games
from tabletop_engine.core.play.spec import GameSpec

Phases: TypeAlias = Phase[S, C, O] | Sequence[Phase[S, C, O]]


def variant(
    base: str | GameSpec[S, C, O],
    name: str,
    /,
    *,
    title: str | None = None,
    content: ContentSource = None,
    vocabulary: Iterable[type[Tagged]] = (),
    add_before: Mapping[str, Phases[S, C, O]] | None = None,
    add_after: Mapping[str, Phases[S, C, O]] | None = None,
    replace: Mapping[str, Phase[S, C, O] | Callable[[Context[S, C, O]], Successors]] | None = None,
    remove: Collection[str] = (),
    only_if: Mapping[str, Callable[[Context[S, C, O]], bool]] | None = None,
    decisions: Mapping[str, str] | None = None,
    actions: Iterable[Action] = (),
    endings: Mapping[str, str] | None = None,
    events: Iterable[type[Event]] = (),
    invariants: Iterable[Invariant] = (),
    without_invariants: Collection[str] = (),
) -> GameSpec[S, C, O]:
    """`base` with house rules. Every tool takes the result where it takes a game.

    Args:
        base: A name from `list_games`, or a declaration, which may be a variant itself.
        name: Saves hold it. From now on it finds this variant, in this process.
        title: By default, that of `base` with the name.
        content: Packs that become part of its built-in content.
        vocabulary: Your own outcomes, conditions, costs and effects.
        add_before: For the name of a phase, a phase or several to play before it.
        add_after: Likewise, after it.
        replace: For the name of a phase, a new phase of that name, or a new function to `run`.
        remove: The phases that are never played.
        only_if: For the name of a phase, one more test that it must pass to begin.
        decisions: The prompt for each new kind of decision.
        actions: Each new action that can be legal.
        endings: What each new ending means.
        events: Your own classes of event.
        invariants: More that must hold of every table.
        without_invariants: The ids of those that the house rules break on purpose.
    """
    old = find_game(base)
    if not (isinstance(name, str) and name.isidentifier()) or name in (*list_games(), old.name):
        raise SetupError(f"A variant needs a new name of letters, digits and _, not {brief(name)}.")
    tables = {
        "add_before": add_before,
        "add_after": add_after,
        "replace": replace,
        "only_if": only_if,
        "decisions": decisions,
        "endings": endings,
    }
    for argument, given in tables.items():
        if not isinstance(given or {}, Mapping):
            raise SetupError(f"{argument} takes a dict by name, not {brief(given)}.")
    changes = _Changes(
        add_before or {}, add_after or {}, replace or {}, _all(remove), only_if or {}
    )
    changes.check(old)
    for dropped in (without_invariants := _all(without_invariants)):
        require_among(dropped, [each.id for each in old.invariants], f"an invariant of {old.name}")
    new = evolve(
        old,
        name=name,
        title=title or f"{old.title} ({name.replace('_', ' ')})",
        based_on=(old.name, *old.based_on),
        phases=changes.made_to(old.phases),
        subroutines=changes.made_to(old.subroutines),
        vocabulary=_vocabulary(old, vocabulary),
        decisions={**old.decisions, **(decisions or {})},
        catalogue=partial(_catalogue, old.catalogue, tuple(actions)),
        endings={**old.endings, **(endings or {})},
        events=(*old.events, *events),
        invariants=(*(i for i in old.invariants if i.id not in without_invariants), *invariants),
    )
    new.check_vocabulary()
    Schedule(new.phases, new.subroutines)  # which refuses two phases of one name
    packs = read_packs(new, content)
    warn_of_slips(load_content(new, packs).slips)
    return find_game(evolve(new, packs=(*old.packs, *(Pack(p.name, p.text) for p in packs))))


def _all(names: Collection[str]) -> Collection[str]:
    return [names] if isinstance(names, str) else names


def _vocabulary(old: GameSpec, added: Iterable[type[Tagged]]) -> tuple[type[Tagged], ...]:
    if not isinstance(added, Iterable):
        raise SetupError(f"vocabulary takes a list of classes, not {brief(added)}.")
    for each in (added := tuple(added)):
        if not (isinstance(each, type) and issubclass(each, Tagged)):
            raise SetupError(f"{brief(each)} is not a class of outcome, condition, cost or effect.")
    whole = tuple(dict.fromkeys((*old.vocabulary, *added)))
    families = Counter((each.tag, _family(each)) for each in whole)
    for each in added:
        if families[each.tag, _family(each)] > 1:
            raise SetupError(f"{old.name} has a type {each.tag!r} already. Rename {each.__name__}.")
    return whole


def _family(kind: type[Tagged]) -> type:
    return next(each for each in kind.__mro__ if Tagged in each.__bases__)


def _catalogue(
    old: Callable[[Any, Any], Iterable[Action]], added: Sequence[Action], *game: Any
) -> Iterable[Action]:
    return chain(old(*game), added)


def _both(
    first: Callable[[Context], bool], second: Callable[[Context], bool], ctx: Context
) -> bool:
    return first(ctx) and second(ctx)


@frozen
class _Changes:
    add_before: Mapping[str, Any]
    add_after: Mapping[str, Any]
    replace: Mapping[str, Any]
    remove: Collection[str]
    only_if: Mapping[str, Any]

    def check(self, old: GameSpec) -> None:
        named = [*self.add_before, *self.add_after, *self.replace, *self.remove, *self.only_if]
        for name in named:
            require_among(name, old.schedule.plans, f"a phase of {old.name}")
        for root in old.subroutines:
            if root.name in (*self.add_before, *self.add_after):
                raise SetupError(
                    f"{root.name!r} is begun by the rules, and has no place in an order of play. "
                    "Add beside one of its steps, or replace it."
                )
        for name, new in self.replace.items():
            if new.name != name if isinstance(new, Phase) else not callable(new):
                raise SetupError(f"Replace {name!r} with a function, or a Phase of the same name.")
            kept = [each.name for each in new.walk()] if isinstance(new, Phase) else named
            for step in old.schedule.plans[name][0].walk():
                if step.name in named and step.name not in kept:
                    raise SetupError(f"{step.name!r} is changed, but goes with the old {name!r}.")
        for name, test in self.only_if.items():
            if not callable(test):
                raise SetupError(f"only_if needs a function of the context for {name!r}.")

    def made_to(self, phases: Iterable[Phase]) -> tuple[Phase, ...]:
        changed: list[Phase] = []
        for phase in phases:
            changed += _phases(self.add_before.get(phase.name, ()))
            changed.append(self._changed(phase))
            changed += _phases(self.add_after.get(phase.name, ()))
        return tuple(changed)

    def _changed(self, phase: Phase) -> Phase:
        if new := self.replace.get(phase.name):
            phase = new if isinstance(new, Phase) else evolve(phase, run=new)
        if phase.name in self.remove:  # its name stays, since rules and tests may refer to it
            return evolve(phase, when=never)
        if test := self.only_if.get(phase.name):
            phase = evolve(phase, when=partial(_both, phase.when, test) if phase.when else test)
        return evolve(phase, steps=self.made_to(phase.steps))


def _phases(given: Any) -> Sequence[Phase]:
    phases = given if isinstance(given, (list, tuple)) else [given]
    if not all(isinstance(each, Phase) for each in phases):
        raise SetupError(f'A phase to add is such as Phase("rest", rest), not {brief(given)}.')
    return phases

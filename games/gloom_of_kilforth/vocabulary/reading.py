"""Finding the clause on a card that a pending question comes from."""

from functools import lru_cache

from tabletop_engine.core import Outcome, Pick, find_all

from ..aliases import View
from ..cards import Content
from .effects.flow import Choose, Option, PayX


@lru_cache(maxsize=256)
def _choices_on(content: Content, source: str) -> list[dict[str, Option]]:
    face = dict(content.faces()).get(source)
    return [{each.label: each for each in choice.options} for choice in find_all(Choose, face)]


def offered_choices(view: View) -> dict[str, Option]:
    """At a `choice`, the options by label. It is empty if a house rule asks."""
    labels = {each.name for each in view.legal_actions() if isinstance(each, Pick)}
    return next((each for each in _choices_on(view.content, view.about) if labels <= {*each}), {})


@lru_cache(maxsize=256)
def paid_for_by_x(content: Content, source: str) -> tuple[Outcome, ...]:
    """What each gold buys."""
    return next((each.each for each in find_all(PayX, dict(content.faces()).get(source))), ())

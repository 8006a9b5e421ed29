"""Options that would fill the screen, and the word to type for each."""

from collections import defaultdict
from typing import Final

from tabletop_engine.core import Action, Pick

from ... import actions as a
from ...aliases import View
from .names import held_name, own

_MOST_LISTED: Final = 9
_MOST_ZONES: Final = 8
_CHORES: Final = "Give up or take back"


def typed(view: View) -> dict[str, dict[str, Action]]:
    options, content = view.legal_actions(), view.content
    groups: dict[str, dict[str, Action]] = defaultdict(dict)
    is_crowded = len(options) > _MOST_LISTED
    cards = [*dict.fromkeys(each.card for each in options if isinstance(each, a.Crimsonfate))]
    for option in options:
        match option:
            case a.Crimsonfate(card, face) if is_crowded:
                name, to = held_name(view, card, own(view).hand), content.faces[card].title()
                word = f"{face}{cards.index(card) + 1}"
                groups[f"Discard {name} to get a {to} from"][word] = option
            case a.TurnDie(face, to) if is_crowded:
                groups[f"Turn a {face.title()}"][f"{face}-{to}"] = option
            case Pick(name) if name in content.zones and len(options) > _MOST_ZONES:
                groups["Type a Zone"][name] = option
            case a.Lodge(to) if is_crowded:
                groups["Cross the Black Lodge for 1 AP"][to] = option
            case a.Remove(card) if is_crowded:
                groups[_CHORES][card] = option
            case a.TakeBack(zone) if is_crowded:
                groups[_CHORES][f"trap-{zone}"] = option
    return groups

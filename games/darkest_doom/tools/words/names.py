"""What figures, Zones, cards and dice are called, in as few words as will do."""

from collections.abc import Iterable
from typing import Final

from tabletop_engine.core import HIDDEN, Outcome, card_of, counted, describe

from ...aliases import View
from ...cards import PRIESTESS, SPECTRE, Price, in_order, named
from ...state import CREATURE_NAMES, Creature, Guardian

_SHORTER: Final = {
    "Action Points": "AP",
    "Action Point": "AP",
    "Mana Petals": "Mana",
    "Mana Petal": "Mana",
    "Daily Fame": "Fame",
    "Dark Filament": "Filament",
    "Elders' Urn": "Urn",
    "Contamination cards": "Contamination",
    "Contamination card": "Contamination",
    "any one Citadel or Blood Temple": "a building",
    "High Priestess": "Priestess",
    "attacks or battle dice": "attacks",
    "attack or battle die": "attack",
    "have the target ": "make it ",
}
TRACKS: Final = {"ap": "AP", "mana": "Mana", "fame": "Fame", "harm_supply": "Harm supply"}


def own(view: View) -> Guardian:
    return view.state.guardians[view.seat]


def shorter(text: str) -> str:
    for long, short in _SHORTER.items():
        text = text.replace(long, short)
    return text


def does(do: Iterable[Outcome]) -> str:
    return shorter(in_order(do))


def price_of(price: Price) -> str:
    """Such as "1 AP and 2 Coins", or nothing."""
    words = shorter(price.text).removeprefix("pay ")
    return "" if words == "nothing" else words


def zone_name(view: View, zone: str) -> str:
    return view.content.zones[zone].name


def figure_name(view: View, name: str) -> str:
    return "you" if name == own(view).name else with_level(view, name)


def with_level(view: View, name: str) -> str:
    """A figure as it now stands, such as "Creature 2 (Hunter)"."""
    figure = view.state.figure(name)
    return title_of(name) + (f" ({figure.level.title()})" if isinstance(figure, Creature) else "")


def title_of(name: str) -> str:
    """Such as "purple" or "Creature 2". A level is no part of a name, since it changes."""
    if name in CREATURE_NAMES:
        return f"Creature {CREATURE_NAMES.index(name) + 1}"
    return "the Priestess" if name == PRIESTESS else name


def target_name(view: View, name: str) -> str:
    return zone_name(view, name) if name in view.content.zones else figure_name(view, name)


def card_name(view: View, card: str) -> str:
    """Of anything that can be held, used or drawn."""
    content = view.content
    if card == HIDDEN:
        return "a card"
    if card == SPECTRE:
        return content.spectre_card.name
    for section in (
        content.supplies, content.achievements, content.quests, content.contamination,
        content.events, content.zones, content.guardians, content.spectre,
        content.creature_attacks, content.pool_tokens,
    ):  # fmt: skip
        if card in section:
            return section[card].name
    return named(card_of(card))


def held_name(view: View, card: str, among: Iterable[str]) -> str:
    """With the number of its copy, if another of `among` has the same name."""
    name = card_name(view, card)
    has_twin = any(each != card and card_name(view, each) == name for each in among)
    return f"{name} (copy {card.rpartition('#')[2]})" if has_twin and "#" in card else name


def doom_icon(icon: str) -> str:
    return "/".join(map(str.title, icon.split("_")))


def faces_of(faces: Iterable[str]) -> str:
    return " ".join(face.title() for face in faces) or "nothing"


def relics_of(guardian: Guardian) -> str:
    relics = guardian.relics
    held = [counted(relics.count(each), describe(each).title()) for each in dict.fromkeys(relics)]
    return ", ".join(held)

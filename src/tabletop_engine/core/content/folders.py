"""The order in which the packs of a folder are laid, so that none undoes another."""

from collections.abc import Sequence
from typing import Any

from tabletop_engine.core.base.errors import ContentError
from tabletop_engine.core.content.box import Box
from tabletop_engine.core.content.packs import Pack, fold
from tabletop_engine.core.content.shape import sections


def in_order_of_laying(spec: Box, packs: Sequence[Pack]) -> list[Pack]:
    """Exports first, so that a file which is put beside one changes it, whatever its name."""
    holders: dict[str, Pack] = {}
    for pack in packs:
        for section in whole_sections(pack):
            if (other := holders.setdefault(section, pack)) is not pack:
                raise ValueError(f"{other.name} and {pack.name} both hold all of {section}")
    exported = [pack for pack in packs if pack.exported_section in sections(spec)]
    for pack in exported:
        section = pack.exported_section
        # An export without `whole` replaces each card, and would put ours back.
        if holders.get(section, pack) is not pack and "\nreplace = true" in pack.text:
            raise ValueError(f"{holders[section].name} and {pack.name} both hold all of {section}")
    if holders:  # without a whole deck the folder may be a released one, where later files win
        _check_replacements([pack for pack in packs if pack not in (*holders.values(), *exported)])
    return sorted(packs, key=lambda pack: (pack not in holders.values(), pack not in exported))


def whole_sections(pack: Pack) -> list[str]:
    named = _tables(pack).get("whole") if "whole" in pack.text.casefold() else None
    return [fold(str(section)) for section in named] if isinstance(named, list) else []


def _check_replacements(packs: Sequence[Pack]) -> None:
    editors: dict[tuple[str, str], Pack] = {}
    for pack in packs:
        for section, cards in _tables(pack).items():
            for key, card in _folded(cards).items():
                earlier = editors.setdefault((section, key), pack)
                if earlier is not pack and _folded(card).get("replace") is True:
                    raise ValueError(
                        f"{pack.where(section, key)} replaces {section}.{key}, and so would undo "
                        f"{earlier.where(section, key)}. Keep the card in one file"
                    )


def _tables(pack: Pack) -> dict[str, Any]:
    try:
        return _folded(pack.parse())
    except ContentError:  # loading reports it, with the other problems
        return {}


def _folded(table: Any) -> dict[str, Any]:
    return {fold(key): value for key, value in table.items()} if isinstance(table, dict) else {}

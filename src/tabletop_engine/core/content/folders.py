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
    # A folder with neither a whole deck nor a sheet may be an old one, in which later files win.
    if holders or any(not pack.name.lower().endswith(".toml") for pack in packs):
        _check_agreement([pack for pack in packs if pack not in (*holders.values(), *exported)])
    return sorted(packs, key=lambda pack: (pack not in holders.values(), pack not in exported))


def whole_sections(pack: Pack) -> list[str]:
    named = _tables(pack).get("whole") if "whole" in pack.text.casefold() else None
    return [fold(str(section)) for section in named] if isinstance(named, list) else []


def _check_agreement(packs: Sequence[Pack]) -> None:
    """A file's name is a poor sign of which of two edits is meant."""
    said: dict[tuple[str, str], dict[str, tuple[Pack, Any]]] = {}
    for pack in packs:
        for section, records in _tables(pack).items():
            for key, record in _folded(records).items():
                fields = _folded(record) if isinstance(record, dict) else {"": record}
                earlier = said.setdefault((section, key), {})
                starts_afresh = True in (fields.get("replace"), fields.get("remove"))
                for name, (other, value) in earlier.items():
                    if fields.get(name, None if starts_afresh else value) != value:
                        later, first = (each.where(section, key) for each in (pack, other))
                        undone = f"would undo what {first} says of {section}.{key}"
                        raise ValueError(f"{later} {undone}. Keep that in one file")
                earlier.update({name: (pack, value) for name, value in fields.items()})


def _tables(pack: Pack) -> dict[str, Any]:
    try:
        return _folded(pack.parse())
    except ContentError:  # loading reports it, with the other problems
        return {}


def _folded(table: Any) -> dict[str, Any]:
    return {fold(key): value for key, value in table.items()} if isinstance(table, dict) else {}

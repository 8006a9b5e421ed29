"""What a pack may hold, generated from a game's types: a JSON Schema, and a reference page."""

import inspect
import json
from collections.abc import Mapping
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import attrs

from tabletop_engine.core.base.ranges import MAX_NUMBER, Range
from tabletop_engine.core.base.records import Tagged, is_generic_record
from tabletop_engine.core.cards.card import Ref
from tabletop_engine.core.content.packs import PACK_FORMAT
from tabletop_engine.core.content.shape import annotated_fields, card_sections, sections
from tabletop_engine.core.pieces.dice import Dice
from tabletop_engine.core.play.spec import GameSpec

_ATOMS = {int: "integer", str: "string", bool: "boolean", float: "number"}
_DICE = r"^ *([0-9]*[dD][0-9]+( *[+-] *[0-9]+)?|[+-]? *[0-9]+) *$"
_UNIONS: tuple[Any, ...] = (Union, UnionType)


class _Types:
    """Turns types into schemas, and notes each record and family that it meets on the way."""

    def __init__(self, spec: GameSpec) -> None:
        self.spec = spec
        self.definitions: dict[str, Any] = {}
        self.records: dict[type, str] = {}
        self.families: dict[type, dict[str, type]] = {}
        self.sections = {name: self._section(name, hint) for name, hint in sections(spec).items()}

    def _section(self, name: str, hint: Any) -> dict[str, Any]:
        """A pack may give a single field of a card, or of a section that is one record."""
        card = card_sections(self.spec).get(name)
        if card is None and not attrs.has(hint):
            return self.schema(hint)
        found = self._record(card or hint)
        record = self.definitions[self.records[card or hint]]
        if card is None:
            return {**record, "required": []}
        if "id" in record["properties"]:
            del record["properties"]["id"]
            record["properties"] |= {"remove": {"type": "boolean"}, "replace": {"type": "boolean"}}
            record["if"] = {"properties": {"replace": {"const": True}}, "required": ["replace"]}
            record["then"] = {"required": [f for f in record.pop("required") if f != "id"]}
        return {"type": "object", "additionalProperties": found}

    def schema(self, hint: Any) -> dict[str, Any]:
        origin, args = get_origin(hint), get_args(hint)
        if origin is Annotated:
            ends = [_ends(each.least, each.most) for each in args if isinstance(each, Range)]
            return {
                **self.schema(args[0]),
                **(ends[-1] if ends else {}),
                "description": in_words(hint),
            }
        if is_generic_record(hint):
            return self.schema(origin)
        if origin is Literal or (isinstance(hint, type) and issubclass(hint, Enum)):
            return {"enum": list(args) or [member.value for member in hint]}
        if origin in _UNIONS:
            return {"anyOf": [self.schema(arg) for arg in args if arg is not NoneType]}
        if origin is tuple and args[-1] is not Ellipsis:
            items = [*map(self.schema, args)]
            return {"type": "array", "items": items, "minItems": len(args), "maxItems": len(args)}
        if origin in (tuple, list):
            return {"type": "array", "items": self.schema(args[0])}
        if origin in (dict, Mapping):
            keys, values = map(self.schema, args)
            table = {"propertyNames": keys, "additionalProperties": values}
            pair = {"type": "array", "items": [keys, values], "minItems": 2, "maxItems": 2}
            return {"type": ["object", "array"], **table, "items": pair}  # as the loader takes it
        if hint is Dice:
            kinds = {"type": ["integer", "string"], "pattern": _DICE}
            return {**kinds, **_ends(), "description": in_words(hint)}
        if hint in _ATOMS:
            return {"type": _ATOMS[hint], **(_ends() if hint in (int, float) else {})}
        return self._family(hint) if issubclass(hint, Tagged) else self._record(hint)

    def _family(self, family: type) -> dict[str, Any]:
        """Only a family that is its one member can do without `type`."""
        name = f"Any{family.__name__}"
        if family not in self.families:
            members = self.families[family] = self.spec.codec.members(family)
            each = [*map(self._record, members.values())]
            typed = {} if [*members.values()] == [family] else {"required": ["type"]}
            self.definitions[name] = {"anyOf": each, **typed} if each else {"not": {}}
        return {"$ref": f"#/definitions/{name}"}

    def _record(self, cls: type) -> dict[str, Any]:
        if cls not in self.records:
            name = cls.__name__ + "_" * sum(each.__name__ == cls.__name__ for each in self.records)
            self.records[cls] = name
            fields = {field: self.schema(hint) for field, hint in annotated_fields(cls).items()}
            required = [f.name for f in attrs.fields(cls) if f.init and f.default is attrs.NOTHING]
            if issubclass(cls, Tagged):
                fields["type"] = {"const": cls.tag}
            self.definitions[name] = {
                "type": "object",
                "properties": fields,
                "required": required,
                "additionalProperties": False,
            }
        return {"$ref": f"#/definitions/{self.records[cls]}"}


def _ends(least: int = -MAX_NUMBER, most: int = MAX_NUMBER) -> dict[str, int]:
    return {"minimum": max(least, -MAX_NUMBER), "maximum": min(most, MAX_NUMBER)}


def pack_schema(spec: GameSpec) -> dict[str, Any]:
    types = _Types(spec)
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": f"A content pack for {spec.title}",
        "type": "object",
        "properties": {
            "format": {"const": PACK_FORMAT},
            "game": {"enum": [spec.name, *spec.based_on]},
            "whole": {"type": "array", "items": {"enum": [*types.sections]}},
            **types.sections,
        },
        "additionalProperties": False,
        "definitions": types.definitions,
    }


def in_words(hint: Any) -> str:
    origin, args = get_origin(hint), get_args(hint)
    if origin is Annotated:
        named = [name for each in args[1:] if isinstance(each, Ref) for name in each.sections]
        ranges = "".join(f" {each}" for each in args[1:] if isinstance(each, Range))
        return f"id in {' or '.join(named)}" if named else in_words(args[0]) + ranges
    if origin is Literal:
        return "one of " + ", ".join(f"`{arg!r}`" for arg in args)
    if origin in _UNIONS:
        return " or ".join(in_words(arg) for arg in args if arg is not NoneType)
    if origin in (tuple, list):
        return f"list of {', '.join(in_words(arg) for arg in args if arg is not Ellipsis)}"
    if origin in (dict, Mapping):
        return f"table of {in_words(args[1])}"
    return "dice such as 2d6+2" if hint is Dice else _ATOMS.get(hint) or str(hint.__name__)


def _fields_in_words(cls: type) -> list[str]:
    hints, found = annotated_fields(cls), []
    for field in attrs.fields(cls):
        if field.init and field.name != "id":
            fixed = isinstance(field.default, (int, str)) and field.default != ""
            note = f", default `{json.dumps(field.default)}`" if fixed else ""
            note = ", required" if field.default is attrs.NOTHING else note
            found.append(f"`{field.name}`: {in_words(hints[field.name])}{note}")
    return found


def _meaning(cls: type) -> str:
    doc = inspect.cleandoc(vars(cls).get("__doc__") or "").split("\n\n")[0].replace("\n", " ")
    return getattr(cls, "says", "").replace("{", "*").replace("}", "*") or doc


def vocabulary_page(spec: GameSpec) -> str:
    types = _Types(spec)
    lines = [f"# {spec.title}: what a pack can say", "", "## Sections", ""]
    lines += [f"- `{name}`: {in_words(hint)}" for name, hint in sections(spec).items()]
    for cls in types.records:
        if not issubclass(cls, Tagged):
            lines += ["", f"## {cls.__name__}", "", _meaning(cls), ""]
            lines += [f"- {field}" for field in _fields_in_words(cls)]
    for family, members in types.families.items():
        lines += ["", f"## {family.__name__}", "", "| `type` | Meaning | Fields |", "|---|---|---|"]
        for tag, cls in sorted(members.items()):
            meaning = _meaning(cls) or tag.replace("_", " ")
            lines.append(f"| `{tag}` | {meaning} | {'; '.join(_fields_in_words(cls))} |")
    return "\n".join(lines)

"""The sections of a game's content, and the types of their fields."""

from collections.abc import Mapping
from functools import cache
from typing import Any, get_args, get_origin, get_type_hints

import attrs

from tabletop_engine.core.content.box import Box


@cache
def annotated_fields(cls: type) -> dict[str, Any]:
    hints = get_type_hints(cls, include_extras=True)
    return {field.name: hints[field.name] for field in attrs.fields(cls) if field.init}


def sections(spec: Box) -> dict[str, Any]:
    """The type of each section of the content."""
    return annotated_fields(spec.content)


def card_sections(spec: Box) -> dict[str, type]:
    """The sections that are tables of cards by id, each with its class of card."""
    return {
        name: get_args(hint)[1]
        for name, hint in sections(spec).items()
        if get_origin(hint) in (dict, Mapping) and hasattr(get_args(hint)[1], "id")
    }

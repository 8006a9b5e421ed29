"""A cell as the value of a field, going by the field's type."""

import re
from datetime import date, time, timedelta
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, Final, Literal, Union, get_args, get_origin

from tabletop_engine.core.base.errors import ContentError, brief
from tabletop_engine.core.content.packs import Pack
from tabletop_engine.core.content.sheets.files import Failed, Formula
from tabletop_engine.core.pieces.dice import Dice

EMPTY_TEXT: Final = '""'
"""An empty cell leaves its field alone, so this stands for text that is empty."""
_SWITCHES: Final = {
    **dict.fromkeys(("true", "yes", "y", "x", "1", "1.0"), True),
    **dict.fromkeys(("false", "no", "n", "0", "0.0"), False),
}
_NUMBER: Final = re.compile(r"[+-]?\d{1,12}(?:[.,](\d{1,20}))?([eE][+-]?\d\d?)?", re.ASCII)


def kind_of(hint: Any) -> Any:
    """`str`, `int`, `float`, `bool` or `Dice`, or else the type of something nested."""
    origin, args = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return kind_of(args[0])
    if origin in (Union, UnionType):
        return kind_of(next(arg for arg in args if arg is not NoneType))
    if origin is Literal:
        return type(args[0])
    return str if isinstance(hint, type) and issubclass(hint, Enum) else hint


def as_text(cell: Any) -> str:
    """A spreadsheet may have made a number of an id such as 7."""
    is_whole = isinstance(cell, float) and cell.is_integer()
    return str(int(cell) if is_whole else cell).replace("\r\n", "\n").replace("\r", "\n")


def value_of(cell: Any, hint: Any) -> Any:
    """Raises `ValueError` for what it cannot be sure of. A wrong type is left to the loader."""
    kind, text = kind_of(hint), as_text(cell).strip()
    if isinstance(cell, Failed):
        raise ValueError(f"the cell shows the error {cell.error}")
    if isinstance(cell, (date, time, timedelta)):
        raise ValueError("it has been made a date. Format the cell as text, and type it again")
    if kind is str:
        return "" if text == EMPTY_TEXT else as_text(cell)
    if isinstance(cell, Formula):
        raise ValueError(f"the file has no result for the formula {brief(text)}. Type the value")
    if kind is bool:
        return _SWITCHES.get(text.casefold(), text)
    if kind in (int, float, Dice):
        return _number(text, is_typed=isinstance(cell, str))
    return _nested(text, kind)


def _number(text: str, is_typed: bool) -> Any:
    text = text.removeprefix("'").replace("\N{MINUS SIGN}", "-").replace("\N{EN DASH}", "-")
    if not (match := _NUMBER.fullmatch(text)):
        return text
    is_grouped = len(match[1] or "") == 3 and not (match[2] or text.lstrip("+-").startswith("0"))
    if is_typed and is_grouped:
        raise ValueError(f"{text} could be in thousands or have decimals. Write it without either")
    number = float(text.replace(",", "."))
    return int(number) if number.is_integer() else number


def _nested(text: str, kind: Any) -> Any:
    is_list = get_origin(kind) in (tuple, list)
    if is_list and not text.startswith("["):
        if kind_of(get_args(kind)[0]) is str and '"' not in text:
            return [word.strip() for word in re.split(r"[,;\n]", text) if word.strip()]
        text = f"[{text}]"
    elif not is_list and not text.startswith("{"):
        text = f"{{{text}}}"
    try:
        (value,) = Pack("", f"value = {text}").parse().values()
    except (ContentError, ValueError) as error:
        curly = re.search("[\u2018-\u201e]", text)
        cause = f"type straight quotes for {curly[0]}" if curly else str(error).rpartition(": ")[2]
        cause = re.sub(r" \(at .*\)$", "", cause)
        like = '[{ type = "gain" }]' if is_list else "{ name = 1 }"
        raise ValueError(f"{brief(text, 40)} is not inline TOML such as {like}: {cause}") from None
    return value

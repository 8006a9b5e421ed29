"""Keeping users' text from acting on a terminal."""

import re
from typing import Final

# Control codes but for the newline, other line breaks, and the marks that reverse a line.
_CONTROLS: Final = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def without_controls(text: str) -> str:
    """`text` with a space in place of each control code. Its lines stay."""
    return _CONTROLS.sub(" ", text)


def one_line(text: str) -> str:
    return text if text.isprintable() else without_controls(text).replace("\n", " ")

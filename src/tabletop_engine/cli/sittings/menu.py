"""A decision laid out for a terminal of a given size."""

from __future__ import annotations

import re
from collections.abc import Sequence
from textwrap import wrap
from typing import Any, Final, NamedTuple

from tabletop_engine.core.base.text import one_line
from tabletop_engine.core.content.packs import fold
from tabletop_engine.core.model.actions import Action, find_label
from tabletop_engine.core.play.view import View

LEAST_NEWS: Final = 3
"""The lines that the news keeps when the options would fill the screen."""
_LEAST_OPTIONS: Final = 4


class Menu:
    """The options as a person gives them: by number, or by a word such as a square's name."""

    def __init__(self, view: View[Any]) -> None:
        self._view, self._groups = view, view.rules.spec.words.typed(view)
        self._typed = {
            fold(word): option for group in self._groups.values() for word, option in group.items()
        }
        grouped = dict.fromkeys(self._typed.values())
        self.listed = [option for option in view.legal_actions() if option not in grouped]

    def find(self, typed: str) -> Action | None:
        options = self._view.legal_actions()
        if typed.isdecimal() and len(typed) < 6 and 1 <= int(typed) <= len(self.listed):
            return self.listed[int(typed) - 1]
        by_text = [option for option in options if fold(option.text) == fold(typed)]
        found = self._typed.get(fold(typed)) or find_label(typed, options)
        return found or (by_text[0] if len(by_text) == 1 else None)

    @property
    def advice(self) -> str:
        """For one who has typed something else."""
        ways = [f"a number from 1 to {len(self.listed)}"] * bool(self.listed)
        ways += [f"a word such as {next(iter(words))}" for words in self._groups.values() if words][
            :1
        ]
        return f"Type {', '.join(ways)}, or help."

    def key(self, option: Action) -> str:
        """What to type for it."""
        words = (
            w for group in self._groups.values() for w, each in group.items() if each is option
        )
        return next(words, None) or str(self.listed.index(option) + 1)

    def entries(self, in_full: bool = False) -> list[str]:
        if in_full:
            options = [*self.listed, *dict.fromkeys(self._typed.values())]
            return [f"{self.key(each):>3}. {self._view.explain(each)}" for each in options]
        groups = [
            f"     {title}: {' '.join(words)}" for title, words in self._groups.items() if words
        ]
        listed = enumerate(map(self._view.explain, self.listed), 1)
        return [*groups, *(f"{number:3}. {line}" for number, line in listed)]


class Page(NamedTuple):
    news: list[str]
    essentials: list[str]
    prompt: list[str]
    options: list[str]
    has_all_news: bool
    has_all_options: bool


def folded(text: str, width: int, indent: int) -> list[str]:
    line = one_line(text)
    if len(line) <= width:
        return [line]
    return wrap(line, width, subsequent_indent=" " * indent, break_on_hyphens=False)


def essentials_of(view: View[Any], width: int) -> list[str]:
    own = view.rules.spec.words.essentials
    lines = own(view) if own else view.describe().split("\n")
    return [part for line in lines for part in folded(line, width, 4)]


def _entries_within(entries: Sequence[str], width: int, room: int) -> list[list[str]]:
    """The longest are cut first, though never so that their odds go or two read the same."""
    whole = fitted = [folded(entry, width, 5) for entry in entries]
    for most in (3, 2, 1):
        cut = [_cut(lines, most, width) for lines in whole]
        are_distinct = len({"".join(lines)[5:] for lines in cut}) == len(cut)
        if are_distinct and sum(map(len, fitted)) > room:
            fitted = cut
    return fitted


def _cut(lines: list[str], most: int, width: int) -> list[str]:
    if len(lines) <= most or not lines[0][:3].strip():  # the words to type are never cut
        return lines
    odds = re.search(r" \[\d+%\]$", lines[-1])
    end, last = " ..." + (odds[0] if odds else ""), lines[most - 1]
    if len(last + end) > width:
        last = last[: width - len(end) + 1].rpartition(" ")[0]
    return [*lines[: most - 1], last + end]


def page_of(view: View[Any], news: Sequence[str], columns: int, rows: int) -> Page:
    """It leaves a row for a rule above, and one to type in. Old news is the first thing to go."""
    width = max(columns - 1, 20)
    essentials, prompt = essentials_of(view, width), folded(view.prompt, width, 0)
    told, room = news_lines(news, width), rows - 2 - len(essentials) - len(prompt)
    entries = _entries_within(Menu(view).entries(), width, room - min(len(told), LEAST_NEWS))
    options = [line for entry in entries for line in entry]
    has_all = len(options) <= max(room - min(len(told), LEAST_NEWS), _LEAST_OPTIONS)
    if not has_all:
        left, shown = room - min(len(told), LEAST_NEWS) - 1, 0
        while shown < len(entries) and (len(entries[shown]) <= left or shown < _LEAST_OPTIONS):
            left, shown = left - len(entries[shown]), shown + 1
        if not (has_all := shown == len(entries)):
            options = [line for entry in entries[:shown] for line in entry]
            options.append(f"     ... and {len(entries) - shown} more. To see all, type: options")
    room_for_news, skipped = max(room - len(options), LEAST_NEWS), 0
    if len(told) > room_for_news:
        skipped = max(0, len(news) - room_for_news * width // 10)
        while len(told) > room_for_news and skipped < len(news) - 1:
            skipped += 1
            told = news_lines([f"({skipped} more in: log)", *news[skipped:]], width)
    return Page(told, essentials, prompt, options, not skipped, has_all)


def news_lines(news: Sequence[str], width: int) -> list[str]:
    """As running text, which takes the fewest lines."""
    ended = (line[:1].upper() + line[1:] + "." * (line[-1] not in ".!?)") for line in news)
    return folded(" ".join(ended), width, 0) if news else []

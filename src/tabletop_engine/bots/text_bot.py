"""A bot that puts each decision to any function from text to text, such as a language model."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Final

from tabletop_engine.core.base.errors import IllegalActionError, SetupError, brief, require_count
from tabletop_engine.core.model.actions import Action
from tabletop_engine.core.play.view import View

_HOW_TO_ANSWER: Final = (
    'End your reply with a line such as "Answer: 1", giving one option\'s number.'
)
_LONGEST_REPLY: Final = 20_000
"""Of a longer one, only the end is read."""
_VERDICT: Final = re.compile(r"\b(?:answer|choice|decision)(?: is| ?[:=])[ :\n]*([^\n]{1,300})")
_NAMED_NUMBER: Final = re.compile(
    r"(?:\b(?:option|number|choice|choose|pick|select|go with) |#) ?#?(\d{1,5})(?![.,]?\d)\b"
)
_SECOND_THOUGHTS: Final = re.compile(
    r"\b(?:actually|wait|second thoughts?|scratch that|sorry"
    r"|(?:any|every)(?:thing|one)? ?\w* but)\b"
)
"""After the last verdict, or in a reply with none, these make it unsafe to pick out an option."""
_REFUSAL: Final = re.compile(
    r"\b(?:not|no|never|cannot|avoid\w*|except|other than|instead of|rather than)\b|n't\b"
)


class TextBot:
    """Sends `view.briefing()` to `ask`, and plays the option that it finds in the reply.

    A reply that names none, or several, is asked for again with the reason. After `tries` replies
    it raises `IllegalActionError`, so the game fails and no move is ever guessed.
    """

    reads_events = True

    def __init__(self, ask: Callable[[str], str], tries: int = 3) -> None:
        require_count("tries", tries)
        if not callable(ask):
            raise SetupError(f"ask must be a function from text to text, not {brief(ask)}.")
        self.ask, self.tries = ask, tries

    def choose(self, view: View[Any]) -> Action:
        options = view.legal_actions()
        if len(options) == 1:
            return options[0]
        briefing, complaint = view.briefing(), ""
        for _ in range(self.tries):
            reply = self.ask("\n\n".join(filter(None, (briefing, complaint, _HOW_TO_ANSWER))))
            if not isinstance(reply, str):
                raise SetupError(f"ask must return text, not {brief(reply)}.")
            try:
                return option_in(reply, options)
            except ValueError as reason:
                complaint = f"Your reply was {brief(reply, 300)}. {reason}"
        raise IllegalActionError(f"No option was chosen in {self.tries} tries. {complaint}")


def option_in(reply: str, options: Sequence[Action]) -> Action:
    """Raises `ValueError` with the reason, unless the reply comes down to exactly one."""
    text = _plain(reply[-_LONGEST_REPLY:].rpartition("</think>")[2])
    last_line = text.rpartition("\n")[2]
    if _SECOND_THOUGHTS.search(_VERDICT.split(text)[-1] + "".join(_VERDICT.findall(text)[-1:])):
        raise ValueError("It does not settle on one option.")
    for part in (*_VERDICT.findall(text)[-1:], last_line):
        if found := _at_the_start(part, options, alone=part is last_line):
            return found
    verdicts = [{*_mentioned(part, options)} for part in _VERDICT.findall(text)[-1:]]
    named = next(filter(None, verdicts), None) or {*_mentioned(text, options)}
    if len(named) == 1:
        return named.pop()
    several = ", ".join(str(number) for number, each in enumerate(options, 1) if each in named)
    raise ValueError(f"It names several options: {several}." if named else "It names no option.")


def _plain(text: str) -> str:
    """In small letters, without the marks of Markdown and JSON, or spare white space."""
    bare = re.sub(
        r"[*_`\"“”<>{}\[\]]|\\boxed|(?<!\w)'|'(?!\w)", " ", text.casefold().replace("\u2019", "'")
    )
    return "\n".join(filter(None, (" ".join(line.split()) for line in bare.split("\n"))))


def _numbered(digits: str, options: Sequence[Action]) -> Action:
    if not 1 <= int(digits) <= len(options):
        raise ValueError(f"There is no option {digits}: they run from 1 to {len(options)}.")
    return options[int(digits) - 1]


def _at_the_start(line: str, options: Sequence[Action], alone: bool) -> Action | None:
    """Such as "2", "2. pass" or "pass". If it must stand `alone`, no other words may follow."""
    for option in options:
        if line.rstrip(".! ") == _plain(str(option)):
            return option
    match = re.match(r"(?:option |number )?[#(]?(\d{1,5})(?![.,]?\d)\b[.):!\s-]*(.*)", line)
    if match is None or re.match(r",? ?(?:or|and|/|,) ?(?:option )?\d", match[2]):
        return None
    labelled = next(_labels_in(match[2], options), None)
    if alone and match[2] and not (labelled and labelled[0] == 0):
        return None
    option = _numbered(match[1], options)
    if labelled and labelled[0] == 0 and labelled[1] is not option:
        raise ValueError(f"Option {match[1]} is {option}, not {labelled[1]}.")
    return option


def _labels_in(text: str, options: Sequence[Action]) -> Iterator[tuple[int, Action]]:
    """Each with its place. One that is part of a longer label does not count."""
    labels = {_plain(str(option)): option for option in options}
    pattern = "|".join(map(re.escape, sorted(labels, key=len, reverse=True)))
    for match in re.finditer(rf"(?<![\w.-])(?:{pattern})(?![.-]?\w)", text):
        yield match.start(), labels[match[0]]


def _mentioned(text: str, options: Sequence[Action]) -> Iterator[Action]:
    """By number or by label, but for those in a clause that says no."""
    for clause in re.split(r"[.,;:!?](?:\s|$)|\n|\b(?:but|so|because)\b", text):
        refusal = _REFUSAL.search(clause)
        is_comparison = refusal is not None and refusal[0] in ("instead of", "rather than")
        if refusal and not is_comparison:
            continue
        wanted = clause[: refusal.start()] if refusal else clause
        yield from (_numbered(match[1], options) for match in _NAMED_NUMBER.finditer(wanted))
        yield from (option for _, option in _labels_in(wanted, options))
        if more := re.search(r"\d (?:or|and) (\d{1,5})\b", wanted):
            yield from [_numbered(more[1], options)] if _NAMED_NUMBER.search(wanted) else ()

"""Whether a change to some cards changes play, on the same dice and choices."""

import traceback
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from itertools import chain, cycle, islice
from typing import Any, NamedTuple
from unittest.mock import patch

import tomli_w

import tabletop_engine as tt
from tabletop_engine.core import Card
from tabletop_engine.core.base import records
from tabletop_engine.core.content.codec import plain
from tests.pack_mutations import is_refused, without_nones

from .places import cards_of, with_cards

PLAYS, REFUSED, IGNORED = "changes play", "is refused", "loads, and changes nothing"
_SOURCES = ("staged", "staged", "game", "staged", "rare", "game", "staged", "set-up")
_REMEMBERED = 4


class Draft(NamedTuple):
    """Changed cards. They are played against `base`, or against themselves with a record muted."""

    cards: dict
    muted: Any = None
    base: dict = {}  # noqa: RUF012


class Verdict(NamedTuple):
    says: str
    draft: Draft | None = None

    @property
    def is_sound(self):
        return self.says in (PLAYS, REFUSED)


@contextmanager
def _muting(record):
    """`record` is still offered wherever it was, but does nothing. Gives a list of its calls."""
    calls, kind = [], type(record)

    def muted(method):
        return lambda self, *args: calls.append(1) if self is record else method(self, *args)

    with ExitStack() as patches:
        for name in ("apply", "act", "pay"):
            if hasattr(kind, name):
                patches.enter_context(patch.object(kind, name, muted(getattr(kind, name))))
        yield calls


def _walking_each_card_once(walked):
    """Walking the cards is most of what a game's checks cost."""
    walk = records.records_in

    def records_in(value):
        if not isinstance(value, Card):
            return walk(value)
        if id(value) not in walked:
            walked[id(value)] = walk(value)
        return walked[id(value)]

    return records_in


def pack_of(cards):
    data = defaultdict(dict)
    for (section, key), card in cards.items():
        fields = {name: item for name, item in without_nones(plain(card)).items() if name != "id"}
        data[section] |= fields if key is None else {key: fields | {"replace": True}}
    return tt.Pack("generated.toml", tomli_w.dumps(data))


class Trials:
    def __init__(self, spec, content, stretches, tries):
        self._spec, self._content, self._stretches, self._tries = spec, content, stretches, tries
        self._walked = {id(card): records.records_in(card) for card in cards_of(content).values()}
        self._told = defaultdict(list)
        """For each topic, the last stretches in which it changed play."""

    def accepted(self, draft):
        """As many of its cards as the game's checks take, and the content that has them."""
        cards = draft.cards
        while cards:
            content = with_cards(self._content, draft.base | cards)
            with patch.object(records, "records_in", _walking_each_card_once(self._walked.copy())):
                problems = [*self._spec.check_content(content)]
            named = {tuple(problem.partition(":")[0].split(".")[:2]) for problem in problems}
            if not named:
                return draft._replace(cards=cards), content
            kept = {key: card for key, card in cards.items() if key not in named}
            cards = kept if len(kept) < len(cards) else dict(islice(kept.items(), len(kept) // 4))
        return None

    def verdict(self, drafts, *topics):
        """`PLAYS` if any of `drafts` does. A failure in play is the verdict too."""
        loaded = []
        for draft, content in filter(None, map(self.accepted, drafts)):
            loaded.append((draft, content, with_cards(self._content, draft.base)))
            remembered = chain.from_iterable(self._told[topic] for topic in topics)
            for name in dict.fromkeys([*remembered, *self._names(draft, 4)]):
                if found := self._try(name, topics, *loaded[-1]):
                    return found
        names = [[*self._names(draft, self._tries)] for draft, _, _ in loaded]
        for turn in range(self._tries if loaded else 0):
            each = (turn + turn // len(_SOURCES)) % len(loaded)  # so that each meets every source
            if found := self._try(names[each][turn], topics, *loaded[each]):
                return found
        for draft, _, _ in loaded:
            if not self._is_refused(draft):
                return Verdict(IGNORED, draft)
        return Verdict(REFUSED)

    def _is_refused(self, draft):
        return is_refused(self._spec.name, pack_of(draft.base | draft.cards))

    def _names(self, draft, how_many):
        cards = [key or "" for _, key in draft.cards]
        for turn, source in zip(range(how_many), cycle(_SOURCES), strict=False):
            number = turn // len(_SOURCES) if source == "rare" else turn
            yield source, number, cards[turn * 7919 % len(cards)]

    def _try(self, name, topics, draft, content, base):
        stretch = self._stretches[name]
        if stretch.start is None and any(self._spec.check_options(content, stretch.rules.options)):
            return None
        try:
            if draft.muted is None:
                differs = stretch.played(content) != stretch.played(base)
            else:
                with _muting(draft.muted) as calls:
                    without = stretch.played(content)
                differs = calls and stretch.played(content) != without
        except Exception as error:
            # A table from other content may not fit a card whose own figures have changed.
            if (draft.muted is None and stretch.start is not None) or self._is_refused(draft):
                return None
            frame = traceback.extract_tb(error.__traceback__)[-1]
            where = f"{frame.filename.rpartition('/')[2]}:{frame.lineno}"
            return Verdict(f"fails in play at {where}, {error!r:.120}", draft)
        if not differs:
            return None
        for topic in topics:
            self._told[topic] = [*dict.fromkeys([name, *self._told[topic]])][:_REMEMBERED]
        return Verdict(PLAYS, draft)

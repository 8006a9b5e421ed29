"""One self-contained page to step through a game on."""

import gzip
import json
from base64 import b64encode
from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import Any

from tabletop_engine.bots.review import Mistake, Review
from tabletop_engine.core.model.events import HIDDEN, Chose
from tabletop_engine.core.play.game import Game
from tabletop_engine.core.play.telling import retold


class ReplayPage:
    """Each picture is a list of shapes from one shared table, and the whole is compressed."""

    def __init__(self, game: Game[Any], seat: int | None) -> None:
        self._seat, self._told = seat, 0
        shown = "with everything shown" if seat is None else f"as seat {seat} saw it"
        self._title = f"{game.rules.spec.title}, {shown}"
        self._shapes: dict[str, int] = {}
        self._frames: list[dict[str, Any]] = []
        self._places: dict[int, int] = {}
        """By a number of decisions, the frame that follows them."""

    def follow(self, game: Game[Any]) -> None:
        """Add the game as it is at a decision of its replay, or at the end."""
        seat, decision = self._seat, game.decision
        deciding = max(decision.seat, 0) if decision else 0
        view = game.open_view(deciding) if seat is None else game.view(seat)
        events = game.events if seat is None else view.events
        news, self._told = events[self._told :], len(events)
        if self._frames:
            self._frames[-1]["taken"] = next((e.label for e in news if isinstance(e, Chose)), None)
        reader = game.open_view(0) if seat is None else view
        picture = view.svg() or f"<pre>{escape(view.describe())}</pre>"
        shapes = self._shapes
        frame: dict[str, Any] = {
            "board": [shapes.setdefault(line, len(shapes)) for line in picture.split("\n")],
            "events": retold(reader, (event for event in news if not isinstance(event, Chose))),
            "prompt": view.prompt,
        }
        if (shown := view.decision) is not None:
            own = game.view(view.seat)  # the open view must not lend the words its secrets
            line = own.explain if shown.seat == view.seat else lambda option: option.text
            frame["prompt"] = f"Seat {shown.seat}: {own.prompt}"
            frame["options"] = [[str(o), line(o)] for o in shown.options] or [[HIDDEN, HIDDEN]]
        self._places[game.decisions] = len(self._frames)
        self._frames.append(frame)

    def html(self, review: Review, mistakes: Sequence[Mistake]) -> str:
        data = {
            "shapes": list(self._shapes),
            "frames": self._frames,
            "turns": [
                [self._places[turn.decision], turn.name, round(turn.before, 3)]
                for turn in review.turns
            ],
            "ending": review.turns[-1].after if review.turns else 0,
            "seat": review.seat,
            "mistakes": [
                [self._places[each.decision], round(100 * each.cost), each.better]
                for each in mistakes
            ],
        }
        text = json.dumps(data, separators=(",", ":"))
        page = (Path(__file__).parent / "replay.html").read_text(encoding="utf-8")
        packed = b64encode(gzip.compress(text.encode(), compresslevel=6, mtime=0)).decode()
        return page.replace("$DATA", packed).replace("$TITLE", escape(self._title))

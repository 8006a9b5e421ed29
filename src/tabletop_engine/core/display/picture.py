"""Plain shapes, written out as SVG. Text is always escaped."""

from collections.abc import Iterable
from html import escape
from typing import Final, Literal

INK: Final = "#e8e4da"
MUTED: Final = "#9a97a3"
PAPER: Final = "#1b1a22"
PANEL: Final = "#2b2a36"
DANGER: Final = "#d9544d"
GOLD: Final = "#e2b93b"
SEAT_COLOURS: Final = ("#5aa9e6", "#7fc96b", "#f29e4c", "#c792ea", "#5fd0c5", "#f07fa8")


class Picture:
    """A drawing on a dark ground, with y growing downwards."""

    def __init__(self, width: float, height: float) -> None:
        self.width, self.height = width, height
        self._shapes: list[str] = []
        self.rect(0, 0, width, height, PAPER, radius=0)

    def _add(self, tag: str, text: str = "", **attributes: float | str) -> None:
        written = "".join(
            f' {name.replace("_", "-")}="{escape(v) if isinstance(v, str) else f"{v:.5g}"}"'
            for name, v in attributes.items()
            if v != ""
        )
        printable = "".join(char for char in text if char.isprintable())
        self._shapes.append(f"<{tag}{written}>{escape(printable)}</{tag}>")

    def rect(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        fill: str = PANEL,
        stroke: str = "",
        radius: float = 4,
    ) -> None:
        self._add("rect", x=x, y=y, width=width, height=height, rx=radius, fill=fill, stroke=stroke)

    def circle(self, x: float, y: float, radius: float, fill: str, stroke: str = "") -> None:
        self._add("circle", cx=x, cy=y, r=radius, fill=fill, stroke=stroke)

    def line(
        self, x1: float, y1: float, x2: float, y2: float, stroke: str = MUTED, width: float = 2
    ) -> None:
        self._add("line", x1=x1, y1=y1, x2=x2, y2=y2, stroke=stroke, stroke_width=width)

    def polygon(self, points: Iterable[tuple[float, float]], fill: str, stroke: str = "") -> None:
        corners = " ".join(f"{x:.5g},{y:.5g}" for x, y in points)
        self._add("polygon", points=corners, fill=fill, stroke=stroke)

    def text(
        self,
        x: float,
        y: float,
        words: str,
        size: float = 13,
        fill: str = INK,
        anchor: Literal["start", "middle", "end"] = "start",
        bold: bool = False,
    ) -> None:
        """Write one line, with its baseline at `y`."""
        weight = "bold" if bold else ""
        self._add(
            "text",
            words,
            x=x,
            y=y,
            font_size=size,
            fill=fill,
            text_anchor=anchor,
            font_weight=weight,
        )

    def lines(
        self,
        x: float,
        y: float,
        lines: Iterable[str],
        size: float = 12,
        fill: str = INK,
        step: float | None = None,
    ) -> None:
        """Write lines `step` apart, the first with its baseline at `y`."""
        for row, words in enumerate(lines):
            self.text(x, y + row * (step or size + 3), words, size, fill)

    def token(self, x: float, y: float, label: str, fill: str, radius: float = 12) -> None:
        """A disc with a letter or two on it."""
        self.circle(x, y, radius, fill, PAPER)
        self.text(x, y + radius * 0.35, label, radius, PAPER, "middle", bold=True)

    def track(self, x: float, y: float, width: float, value: int, most: int, fill: str) -> None:
        """A row of `most` boxes, of which `value` are filled."""
        step = width / max(most, 1)
        for box in range(most):
            self.rect(x + box * step, y, step * 0.85, 10, fill if box < value else PANEL, radius=2)

    def svg(self) -> str:
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {self.width:g} {self.height:g}" '
            f'width="{self.width:g}" font-family="sans-serif" xml:space="preserve">'
            + "\n".join(self._shapes)
            + "</svg>"
        )

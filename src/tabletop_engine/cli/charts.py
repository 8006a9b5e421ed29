"""A simulation as one self-contained page of charts."""

from collections import Counter
from collections.abc import Mapping, Sequence
from html import escape
from typing import Final

from tabletop_engine.bots import Comparison, Report, wilson
from tabletop_engine.core.picture import GOLD, INK, MUTED, PAPER, SEAT_COLOURS, Picture

_WIDTH: Final = 760
_LABELS: Final = 190
_BARS: Final = 430
_BINS: Final = 24
_HEAD: Final = f"""<!doctype html><html lang="en"><meta charset="utf-8"><title>Simulation</title>
<style>
body {{ background: {PAPER}; color: {INK}; font: 15px sans-serif; }}
body {{ max-width: {_WIDTH}px; margin: 2em auto; }}
h1 {{ font-size: 1.4em; }} h2 {{ font-size: 1em; }} svg {{ max-width: 100%; }}
</style>"""


def report_page(reports: Sequence[tuple[str, Report]], results: Mapping[str, object]) -> str:
    body = [
        f"<p>{escape(f'{run} {r}')}</p>" for run, r in results.items() if isinstance(r, Comparison)
    ]
    for run, report in reports:
        title = f"{report.game} {run}".strip() + f": {report.games} games. {report.stopped}"
        body.append(f"<h1>{escape(title)}</h1>")
        seats = {
            f"seat {n}: {bot}": (report.wins[n], report.games) for n, bot in enumerate(report.bots)
        }
        endings = {name: (count, report.games) for name, count in sorted(report.endings.items())}
        for heading, rates in (
            ("Win rates", seats),
            ("Endings", endings),
            ("Wins by hero or card", report.by_trait),
        ):
            if rates:
                body += [f"<h2>{heading}, with 95% intervals</h2>", _rates(rates).svg()]
        if report.lengths:
            body += ["<h2>Game lengths, in decisions</h2>", _histogram(report.lengths).svg()]
    return "\n".join([_HEAD, *body, "</html>"])


def _rates(rates: Mapping[str, tuple[int, int]]) -> Picture:
    picture = Picture(_WIDTH, 28 * len(rates) + 6)
    for row, (name, (count, games)) in enumerate(rates.items()):
        y, share = 4 + 28 * row, count / max(games, 1)
        low, high = (_LABELS + _BARS * end for end in wilson(count, games))
        picture.text(_LABELS - 10, y + 15, name[:28], anchor="end")
        picture.rect(_LABELS, y, _BARS, 20)
        picture.rect(_LABELS, y, _BARS * share, 20, SEAT_COLOURS[row % len(SEAT_COLOURS)])
        picture.line(low, y + 10, high, y + 10, INK)
        for end in (low, high):
            picture.line(end, y + 5, end, y + 15, INK)
        picture.text(_LABELS + _BARS + 10, y + 15, f"{share:.1%} ({count}/{games})", 12, MUTED)
    return picture


def _histogram(lengths: Counter[int]) -> Picture:
    least = min(lengths)
    step = (max(lengths) - least) // _BINS + 1
    bins = Counter[int]()
    for length, games in lengths.items():
        bins[(length - least) // step] += games
    picture, width = Picture(_WIDTH, 190), (_WIDTH - 40) / _BINS
    for number in range(_BINS):
        x, height = 20 + number * width, 140 * bins[number] / max(bins.values())
        picture.rect(x, 160 - height, width - 3, height, GOLD, radius=2)
        picture.text(x + width / 2, 155 - height, str(bins[number] or ""), 11, MUTED, "middle")
        if number % 4 == 0:
            picture.text(x, 180, str(least + number * step), 12, MUTED, "middle")
    return picture

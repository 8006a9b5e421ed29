"""A simulation as one self-contained page of charts."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from html import escape
from typing import Final

from tabletop_engine.bots import Comparison, ContentComparison, Report, Tally
from tabletop_engine.bots.by_card import NOT_CAUSE
from tabletop_engine.bots.report import ERROR
from tabletop_engine.cli.result_tables import CARD_COLUMNS, card_cells
from tabletop_engine.core.display.picture import GOLD, INK, MUTED, PAPER, SEAT_COLOURS, Picture
from tabletop_engine.core.model.decision import TRUNCATED

_WIDTH: Final = 760
_LABELS: Final = 190
_BARS: Final = 360
_BINS: Final = 24
_HEAD: Final = f"""<!doctype html><html lang="en"><meta charset="utf-8"><title>Simulation</title>
<style>
body {{ background: {PAPER}; color: {INK}; font: 15px sans-serif; }}
body {{ max-width: {_WIDTH}px; margin: 2em auto; }}
h1 {{ font-size: 1.4em; }} h2 {{ font-size: 1em; }} svg {{ max-width: 100%; }}
td, th {{ padding: 0 .5em; text-align: right; }} tr > :first-child {{ text-align: left; }}
</style>"""


def report_page(
    results: Mapping[str, Report | Comparison], differences: Iterable[ContentComparison]
) -> str:
    body = [f"<p>{escape(f'{e.summary}. {e.what_more_would_show}')}</p>" for e in differences]
    for label, result in results.items():
        if isinstance(result, Comparison):
            body.append(f"<p>{escape(f'{label} {result.summary}'.strip())}</p>")
        for report in [result] if isinstance(result, Report) else [result.first, result.second]:
            body += _section(label, report)
    return "\n".join([_HEAD, *body, "</html>"])


def _section(label: str, report: Report) -> Iterator[str]:
    title = f"{report.game} {label}".strip() + f": {report.summary}. {report.stopped}"
    yield f"<h1>{escape(title)}</h1>"
    if report.unfinished:
        yield (
            f"<p>Unfinished games ({report.unfinished}) could have ended in any way. The grey part "
            "of a bar is as much as they could add, and the intervals allow for it.</p>"
        )
    endings = {
        name: Tally(count, report.games, report.unfinished)
        for name, count in sorted(report.endings.items())
        if name not in (ERROR, TRUNCATED)
    }
    for heading, tallies in (
        ("Win rates", {f"{side.name}: {side.bots}": side.tally for side in report.sides}),
        ("Endings", endings),
        ("Wins by hero or card", report.trait_tallies),
    ):
        if tallies:
            yield from (f"<h2>{heading}, with 95% intervals</h2>", _rates(tallies).svg())
    if report.lengths:
        yield "<h2>Lengths of finished games, in decisions</h2>"
        yield _histogram(report.lengths).svg()
    if report.cards:
        yield "<h2>Each card, and the win rates with it and without, with 95% intervals</h2>"
        yield f"<p>{NOT_CAUSE}</p><p>{escape(report.unplayed_cards)}</p><table>"
        yield _row("th", CARD_COLUMNS)
        yield from (_row("td", card_cells(row)) for row in report.by_card.values())
        yield "</table>"


def _row(tag: str, cells: Iterable[object]) -> str:
    return "<tr>" + "".join(f"<{tag}>{escape(str(cell))}</{tag}>" for cell in cells) + "</tr>"


def _rates(tallies: Mapping[str, Tally]) -> Picture:
    picture = Picture(_WIDTH, 28 * len(tallies) + 6)
    for row, (name, tally) in enumerate(tallies.items()):
        y, (least, most) = 4 + 28 * row, tally.bounds
        low, high = (_LABELS + _BARS * end for end in tally.interval)
        picture.text(_LABELS - 10, y + 15, name[:28], anchor="end")
        picture.rect(_LABELS, y, _BARS, 20)
        if tally.unfinished:
            picture.rect(_LABELS, y, _BARS * most, 20, MUTED)
        picture.rect(_LABELS, y, _BARS * least, 20, SEAT_COLOURS[row % len(SEAT_COLOURS)])
        picture.line(low, y + 10, high, y + 10, INK)
        for end in (low, high):
            picture.line(end, y + 5, end, y + 15, INK)
        wins = f"{tally.wins}+{tally.unfinished}?" if tally.unfinished else tally.wins
        figures = f"{tally.rate_text} ({wins}/{tally.games})"
        picture.text(_LABELS + _BARS + 10, y + 15, figures, 12, MUTED)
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

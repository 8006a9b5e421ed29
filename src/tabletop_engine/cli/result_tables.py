"""A simulation's results, for the terminal."""

from collections.abc import Iterable, Mapping
from typing import Final

from tabletop_engine.bots import CardRow, Comparison, ContentComparison, Report, Tally
from tabletop_engine.bots.by_card import COUNTS, NOT_CAUSE
from tabletop_engine.cli.terminal import say, show_table

CARD_COLUMNS: Final = ("Card", *map(str.title, COUNTS), "Won with", "Won without")


def show_results(results: Mapping[str, Report | Comparison], by_trait: bool, by_card: bool) -> None:
    for label, result in results.items():
        if isinstance(result, Comparison):
            say(f"{label} {result.summary}".strip(), bold=True)
        reports = [result] if isinstance(result, Report) else [result.first, result.second]
        for report in reports:
            say(f"{report.game} {label}".strip() + f": {report.summary}", bold=True)
            _show_sides(report)
            show_table("", ("Ending", "Games"), sorted(report.endings.items()))
            if by_trait and report.by_trait:
                _show_traits(report)
            if by_card:
                _show_cards(report)
            if report.never_chosen:
                say(report.unplayed_cards)
            if report.unfinished:
                say("A win rate runs from every unfinished game lost to every one won.", indent=0)
            for failure in report.failures:
                say(str(failure))
        if reports[0].stopped:
            say(f"{reports[0].stopped} These are the games that had finished.")


def show_differences(differences: Iterable[ContentComparison]) -> None:
    for each in differences:
        say(each.summary, bold=True)
        say(each.what_more_would_show)


def card_cells(row: CardRow) -> list[object]:
    def rate(tally: Tally) -> str:
        low, high = (round(100 * end) for end in tally.interval)
        shown = "?" if tally.unfinished else f"{tally.rate:.0%}"
        return f"{shown} ({low}-{high})" if tally.games else "-"

    return [row.card, *(getattr(row, n) for n in COUNTS), rate(row.with_it), rate(row.without_it)]


def _show_cards(report: Report) -> None:
    """Without the column of choices, so that an id fits in 80 columns."""
    rows = {row.card: card_cells(row) for row in report.by_card.values() if row.came_up}
    columns = [name for name in CARD_COLUMNS if name != "Chosen"]
    shown = ([cells[CARD_COLUMNS.index(name)] for name in columns] for cells in rows.values())
    show_table("", columns, shown)
    if absent := [card for card in report.by_card if card not in rows]:
        say(f"These never came up: {', '.join(absent)}.")
    say(NOT_CAUSE, indent=0)


def _show_sides(report: Report) -> None:
    columns = ["Seat", "Bot", *_rate_columns(report)]
    rows = [
        [side.name.removeprefix("seat "), side.bots, *_rate_cells(report, side.tally)]
        for side in report.sides
    ]
    if report.mean_scores:
        columns.append("Mean score if finished" if report.unfinished else "Mean score")
        for row, side in zip(rows, report.sides, strict=True):
            scores = [f"{report.mean_scores[seat]:.1f}" for seat in side.seats]
            row.append(scores[0] if len(set(scores)) == 1 else ", ".join(scores))
    show_table("", columns, rows)


def _show_traits(report: Report) -> None:
    rows = [
        (trait, report.trait_games[trait], *_rate_cells(report, tally))
        for trait, tally in report.trait_tallies.items()
    ]
    games = "Finished" if report.unfinished else "Games"
    show_table("", ("Hero or card", games, *_rate_columns(report)), rows)


def _rate_columns(report: Report) -> list[str]:
    return ["Wins", *["Unfinished"] * bool(report.unfinished), "Win rate", "95% interval"]


def _rate_cells(report: Report, tally: Tally) -> list[object]:
    unfinished = [tally.unfinished] * bool(report.unfinished)
    return [tally.wins, *unfinished, tally.rate_text, tally.interval_text]

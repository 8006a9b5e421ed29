"""What each card is worth."""

from collections import Counter

import pytest
from scipy import stats

import tabletop_engine as tt
from tabletop_engine.bots import Comparison, Report
from tabletop_engine.core import Drawn, Fired
from tabletop_engine.core.model.events import Chose
from tabletop_engine.games import light_in_the_dark as lid

LIGHT = "light_in_the_dark"
MIGHTY = tt.Pack(
    "mighty.toml", "[heroes.warden]\nstrength = 30\ntop = { strength = 30, health = 9, speed = 9 }"
)


def played(name, seed, **options):
    game = tt.new_game(name, seed, log=True, **options)
    tt.play(game, "heuristic")
    return game


def test_the_counts_and_rates_are_those_of_the_games_logs():
    rows = tt.simulate(LIGHT, games=12, by_card=True).by_card
    games = [played(LIGHT, seed) for seed in range(12)]
    assert {*games[0].content.items, *games[0].content.quests} <= rows.keys()
    for card in games[0].content.items:
        events = [[e for e in game.events if getattr(e, "card", "") == card] for game in games]
        kinds = Counter(type(event) for each in events for event in each)
        won = [bool(game.result.winners) for game in games]
        with_it = [result for result, each in zip(won, events, strict=True) if each]
        labels = [e.label.split() for game in games for e in game.events if isinstance(e, Chose)]
        row = rows[card]
        assert (row.drawn, row.used) == (kinds[Drawn], kinds[Fired])
        assert row.offered >= row.chosen == sum(card in label for label in labels)
        assert (row.with_it.wins, row.with_it.games) == (sum(with_it), len(with_it))
        assert (row.without_it.wins, row.without_it.games) == (
            sum(won) - sum(with_it),
            12 - len(with_it),
        )


def test_counting_changes_no_game():
    plain, counted = (tt.simulate("darkest_night", games=3, by_card=b) for b in (False, True))
    assert plain.lengths == counted.lengths and not plain.by_card


def test_in_a_contest_a_card_is_with_the_seats_that_had_it():
    report = tt.simulate("darkest_doom", games=3, by_card=True)
    rows = report.by_card.values()
    assert all(row.with_it.games + row.without_it.games == 3 * 4 for row in rows)
    assert all(row.with_it.wins + row.without_it.wins == sum(report.wins) for row in rows)
    for guardian in tt.new_game("darkest_doom").content.guardians:
        with_it = report.by_card[guardian].with_it
        assert (with_it.wins, with_it.games) == report.by_trait[guardian]


def test_neither_a_hero_who_is_passed_over_nor_a_mere_word_is_in_a_game():
    rows = tt.simulate(LIGHT, games=6, by_card=True).by_card
    assert [rows[hero].with_it.games for hero in ("warden", "woodcutter")] == [6, 0]
    assert rows["herb_mix"].offered and not rows["herb"].offered


class Miser(lid.HeuristicBot):
    def choose(self, view):
        choice = super().choose(view)
        others = [each for each in view.decision.options if not isinstance(each, lid.Use)]
        return others[-1] if isinstance(choice, lid.Use) else choice


def test_a_card_that_is_offered_and_only_ever_discarded_is_named():
    report = tt.simulate(LIGHT, Miser, games=30, by_card=True)
    usable = {"adrenaline_shot", "basic_shield", "herb_mix"}
    assert usable <= set(report.never_chosen) and "firesword" not in report.never_chosen
    assert "says nothing about: " in str(report)
    assert usable.isdisjoint(tt.simulate(LIGHT, games=30, by_card=True).never_chosen)
    assert "herb_mix" in str(tt.compare_content(LIGHT, None, MIGHTY, 10, bots=Miser))


def test_two_contents_are_compared_seed_by_seed():
    found = tt.compare_content(LIGHT, MIGHTY, None, games=30, seed=5)
    won = [
        [bool(played(LIGHT, seed, content=content).result.winners) for seed in range(5, 35)]
        for content in (MIGHTY, None)
    ]
    pairs = Counter(zip(*won, strict=True))
    assert (found.only_first, found.only_second) == (pairs[True, False], pairs[False, True])
    assert found.difference == pytest.approx((sum(won[0]) - sum(won[1])) / 30)
    assert (
        found.interval[0] > 0 and "mighty.toml won" in str(found) and "built-in won" in str(found)
    )


def test_the_same_content_makes_no_difference():
    found = tt.compare_content("darkest_doom", None, None, games=2, seat=3)
    assert (found.difference, found.seat) == (0, 3)
    with pytest.raises(tt.SetupError, match="a seat that can win"):
        tt.compare_content("darkest_doom", None, None, seat=4)


@pytest.mark.parametrize("difference", [0.02, 0.05, 0.1])
def test_the_games_needed_show_the_difference_four_times_in_five(difference):
    """By McNemar's test, summed over the binomial distributions."""
    report = Report("game", ("bot",), games=98)
    pairs = Comparison(report, report, only_first=20, only_second=19).games_needed(difference)
    unlike = round(0.4 * pairs)
    least_ahead = (unlike + stats.norm.ppf(0.975) * unlike**0.5) / 2
    power = stats.binom.sf(least_ahead, unlike, 0.5 + difference / 0.8)
    assert power == pytest.approx(0.8, abs=0.025)

"""What people and language models are shown, over mixed games of all of a game's variants.

`python -m tests.words GAME` says how often a decision fits a terminal of 80 by 24 and a briefing
its size, and lists each kind of fault in the words. `--show N` prints every Nth screen.
"""

import argparse
import re
from collections import Counter
from random import Random

import tabletop_engine as tt
from tabletop_engine.cli.sittings.menu import Menu, page_of
from tabletop_engine.core.flow.log import Log
from tabletop_engine.core.model.events import Chose
from tabletop_engine.core.pieces.chance import Source
from tabletop_engine.core.play.telling import BRIEFING_SIZE, since_last_choice, told
from tabletop_engine.testing.styles import mixed_policy
from tabletop_engine.testing.watched_play import rules_by_seed, rules_of_variants

RAW = re.compile(r"\(-?\d+, -?\d+\)|[a-z]s: -?\d+, -?\d+, |[a-z]_[a-z]|\bNone\b|\w\(\w+=|\w#\d")
"""Tuples, ids and records that were not put into words."""


def faults_of(view):
    """In the words of one decision. `check_game` sees that they leak nothing."""
    words, options = view.rules.spec.words, view.legal_actions()
    lines = [view.explain(option) for option in options]
    for option in options:
        if not words.explain(view, option):
            yield f"no line for {option.verb}", str(option)
    if len(set(lines)) < len(lines):
        yield "two options share a line", next(line for line in lines if lines.count(line) > 1)
    news = told(view, since_last_choice(view))
    for text in (view.prompt, *lines, *news, *words.ways_out(view), words.turn(view)):
        if RAW.search(text):
            yield "raw data", text
    if not (words.goal(view) and words.turn(view) and words.essentials):
        yield "no goal, turn or essentials", ""
    for line in words.essentials(view) if words.essentials else ():
        if len(line) > 79:
            yield "a line of the essentials is too long", line
    menu = Menu(view)
    if any(menu.find(menu.key(option)) is not option for option in options):
        yield "an option cannot be typed", view.prompt


class Survey:
    def __init__(self):
        self.counts, self.faults, self.cut = Counter(), {}, Counter()

    def note(self, game, decision, news):
        view = game.view(max(decision.seat, 0))
        if decision.seat == tt.CHANCE:
            if not view.rules.spec.words.prompt(view) or RAW.search(view.prompt):
                self.faults.setdefault(f"{decision.about.name}: no purpose", view.prompt)
            return None
        for fault, example in faults_of(view):
            self.faults.setdefault(f"{decision.kind}: {fault}", example)
        page = page_of(view, told(view, news), 80, 24)
        lines = [*page.news, "-" * 79, *page.essentials, *page.prompt, *page.options, ">"]
        fits = page.has_all_options and len(lines) <= 24
        self.counts.update(
            decisions=1,
            fits=fits,
            with_all_news=fits and page.has_all_news,
            short_briefing=len(view.briefing()) < BRIEFING_SIZE,
        )
        self.cut[decision.kind] += not fits
        return lines

    def share(self, name):
        return self.counts[name] / self.counts["decisions"]


def survey(name, seeds, every=1, most=1500, variants=True, show=0):
    """It looks at one decision in `every`, and at the first few of each kind."""
    found, seen = Survey(), Counter()

    def play(game, seed):
        choose, lots, read = mixed_policy(game, seed), Random(seed), Counter()
        together = game.rules.spec.cooperative(game.options)

        def policy(decision):
            kind = decision.about.name if decision.seat == tt.CHANCE else decision.kind
            reader, seen[kind] = 0 if together else decision.seat, seen[kind] + 1
            if seen[kind] <= 3 or lots.randrange(every) == 0:
                events = game.view(max(decision.seat, 0)).events[read[reader] :]
                news = [e for e in events if not (type(e) is Chose and e.seat == decision.seat)]
                lines = found.note(game, decision, news)
                if lines and show and found.counts["decisions"] % show == 0:
                    print("\n".join(lines), end="\n\n\n")
            if decision.seat != tt.CHANCE:
                read[reader] = len(game.events)
            return choose(decision)

        game.rollout(policy, most)

    for seed, rules in rules_by_seed(rules_of_variants(name, variants, None), seeds):
        play(tt.Game.start(rules, rules.start(), Source(), Log()), seed)
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=tt.list_games())
    parser.add_argument("--games", type=int, default=24)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--every", type=int, default=3, help="look at one decision in this many")
    parser.add_argument("--usual", action="store_true", help="default options alone")
    parser.add_argument("--show", type=int, default=0)
    given = parser.parse_args()
    seeds = range(given.seed, given.seed + given.games)
    found = survey(given.game, seeds, given.every, variants=not given.usual, show=given.show)
    for fault, example in found.faults.items():
        print(f"{fault}: {example}")
    shares = {n: f"{found.share(n):.1%}" for n in ("fits", "with_all_news", "short_briefing")}
    print(f"{found.counts['decisions']} decisions: {shares}. Too long: {dict(+found.cut)}")
    raise SystemExit(bool(found.faults))


if __name__ == "__main__":
    main()

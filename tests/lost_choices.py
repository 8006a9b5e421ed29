"""Every kind of choice that a game's narrowing loses, where `check_windows` stops at the first.

`python -m tests.lost_choices GAME` steers over all variants, so that every card comes up.
"""

import argparse
from collections import Counter
from pathlib import Path

import tabletop_engine as tt
from tabletop_engine.testing import check
from tabletop_engine.testing.properties import between_questions
from tests.card_fields.claims import Claims
from tests.card_fields.trials import pack_of


def generated_pack(name, seed):
    return pack_of(Claims(name, tries=0).generated_cards(seed))


def lost_choices(name, **how):
    """How often each kind was lost, an account of each, and how many moves were tried."""
    counts, accounts = Counter(), {}

    @between_questions
    def note_lost_choices(stretch):
        for lost in stretch.lost_choices():
            kind = lost.moment, str(lost).split("may '")[1].partition("'")[0]
            counts[kind] += 1
            accounts.setdefault(kind, str(lost))

    coverage = check(name, note_lost_choices, invariants=False, may_not_come_up=True, **how)
    return counts, accounts, coverage.moves_tried.total()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=tt.list_games())
    parser.add_argument("--steps", type=int, default=100, help="of steering")
    parser.add_argument("--games", type=int, help="whole games, in place of steering")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--most", type=int, default=25, help="kinds to show")
    parser.add_argument("--generated", action="store_true", help="with a pack drawn from the seed")
    parser.add_argument("--keep", type=Path, help="a file for that pack")
    given = parser.parse_args()
    how = {"games": given.games} if given.games else {"steps": given.steps}
    if given.generated:
        how["content"] = pack = generated_pack(given.game, given.seed)
        if given.keep:
            given.keep.write_text(pack.text, encoding="utf-8")
    counts, accounts, tried = lost_choices(given.game, seed=given.seed, variants=True, **how)
    for kind, count in counts.most_common(given.most):
        print(f"{count} times: {accounts[kind]}")
    print(f"{given.game}: {counts.total()} of {tried} moves lost, of {len(counts)} kinds")
    raise SystemExit(bool(counts))


if __name__ == "__main__":
    main()

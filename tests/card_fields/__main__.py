"""`python -m tests.card_fields GAME` lists what loads and is then ignored, or fails in play."""

import argparse
import re
from collections import Counter
from random import Random

import tabletop_engine as tt

from .claims import Claims
from .trials import pack_of


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=tt.list_games())
    parser.add_argument("--only", default="", help="a regular expression for the claims' names")
    parser.add_argument("--again", type=argparse.FileType(), help="only the claims in this report")
    parser.add_argument("--sample", type=int, help="how many claims, in place of all")
    parser.add_argument("--tries", type=int, default=1000, help="stretches of play for a claim")
    parser.add_argument("--show", action="store_true", help="print one card of each pack")
    given = parser.parse_args()
    claims, counts = Claims(given.game, given.tries), Counter()
    chosen = [each for each in claims.all().items() if re.search(given.only, each[0])]
    if given.again:
        listed = {line.partition(" -- ")[0] for line in given.again}
        chosen = [each for each in chosen if each[0] in listed]
    for name, claim in Random(0).sample(chosen, given.sample) if given.sample else chosen:
        verdict = claim()
        counts[verdict.says if verdict.is_sound else "is faulty"] += 1
        if not verdict.is_sound:
            print(f"{name} -- {verdict.says}", flush=True)
            if given.show:
                print(pack_of(dict([*verdict.draft.cards.items()][:1])).text)
    print(f"{given.game}: {counts.total()} claims. {dict(counts)}")
    raise SystemExit(counts["is faulty"] > 0)


main()

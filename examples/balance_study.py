"""Which hero is the best fourth for this party? Give a number of games, such as 500."""

import sys

import tabletop_engine as tt

games = int(sys.argv[1]) if sys.argv[1:] else 2
party = ["scholar", "seer", "rogue"]
for fourth in ("acolyte", "druid", "knight", "priest", "prince", "wizard"):
    report = tt.simulate("darkest_night", games=games, heroes=[*party, fourth])
    print(f"{fourth:8} {report.tallies[0]}")

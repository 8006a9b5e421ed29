"""A bot in ten lines: it takes whichever option is likeliest to succeed."""

import tabletop_engine as tt
from tabletop_engine.games.darkest_night import chance_of


class Gambler:
    def choose(self, view):
        return max(view.legal_actions(), key=lambda action: chance_of(view, action) or 0.3)


print(tt.simulate("darkest_night", Gambler, games=5))

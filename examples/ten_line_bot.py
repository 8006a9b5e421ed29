"""A bot in ten lines: it takes whichever option is likeliest to succeed."""

import tabletop_engine as tt


class Gambler:
    def choose(self, view):
        return max(view.legal_actions(), key=lambda action: view.odds(action) or 0.3)


print(tt.simulate("darkest_night", Gambler, games=5))

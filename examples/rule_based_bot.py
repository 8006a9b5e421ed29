"""A bot that has views of its own on actions, and leaves the small print to the built-in one."""

import tabletop_engine as tt
from tabletop_engine.games import darkest_night as dn


class Zealot(dn.HeuristicBot):
    """Attacks whenever the odds are good and it has Grace to spare."""

    def choose(self, view):
        if view.decision.kind == "action" and view.state.hero.grace > 2:
            for action in view.legal_actions():
                match action:
                    case dn.Retrieve() | dn.Attack("desecration"):
                        return action
                    case dn.Attack() if view.odds(action) > 0.5:
                        return action
        return super().choose(view)


print(tt.compare("darkest_night", Zealot, "heuristic", games=5))

"""A search bot of your own, for any game: try each option in samples, and keep the best."""

import tabletop_engine as tt


class Lookahead:
    def choose(self, view):
        return max(view.legal_actions(), key=lambda action: self.worth(view, action))

    def worth(self, view, action, samples=3):
        total = 0.0
        for seed in range(samples):  # the same seeds for each action, so that luck cancels out
            game = view.sample(seed)
            game.apply(action)
            game.rollout(tt.RandomBot(seed).policy, max_decisions=5)
            total += game.evaluate()[view.seat]
        return total


for bot in (Lookahead(), tt.SearchBot(iterations=8, horizon=5)):
    game = tt.new_game("light_in_the_dark", seed=1, max_decisions=40)
    print(type(bot).__name__, tt.play(game, bot).ending, game.evaluate())

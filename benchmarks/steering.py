"""How many of each game's cards fire: in 24 whole games, and in a while of steering."""

import argparse

import tabletop_engine as tt
from tabletop_engine.testing import check


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", help="by default all")
    parser.add_argument("--seconds", type=float, default=120)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--plain", type=int, default=24, help="how many whole games; 0 for none")
    given = parser.parse_args()
    print(
        "| Game | Cards | Whole games | Steered | Steps | Never fired |\n|---|--:|--:|--:|--:|---|"
    )
    for name in given.games or tt.list_games():
        plain = given.plain and check(name, games=given.plain, variants=True, seed=given.seed)
        steered = check(name, seconds=given.seconds, variants=True, seed=given.seed)
        rules = steered.rules
        cards = len(list(rules.spec.cards(rules.content))) if rules.spec.cards else 0
        shares = [f"{each.share_of_cards:.1%}" if each else "" for each in (plain, steered)]
        never = ", ".join(f"`{card}`" for card in steered.unseen_cards) or "None"
        print(
            f"| {name} | {cards} | {' | '.join(shares)} | {steered.steps:,} | {never} |", flush=True
        )


if __name__ == "__main__":
    main()

"""Short ways to set up a Darkest Doom table.

Seats 0 to 3 are green, purple, orange and grey, in that Play Order and each in its own Temple.
Unless a test says otherwise, a Guardian has Melee 2, Witchcraft 3, Wisdom 3, Health 4, 5 AP and no
Coins or cards. The next Ambush check needs Sword, Shield, Dawn, Nightfall, Priestess, and the next
Creature has 2 attacks and Harm supply 2 as a Beater, 3 and 3 as a Hunter, 4 and 5 as the Leader.
Three more Contamination cards lie ready, since that deck shows the next whenever one is drawn.
A test scripts any other draw and every die, unless it gives a `seed` for a long stretch of play.
"""

from pathlib import Path

import pytest

from tabletop_engine import Pack
from tabletop_engine.games import darkest_doom as dd
from tabletop_engine.testing import play_phase, table_with

rule = pytest.mark.rule
next_cards = dd.stack_deck
PACK = Path(__file__).with_name("plain_cards.toml")
SWORD, SHIELD, PRIESTESS = "sword", "shield", "priestess"
DAWN, NIGHT, MOON = "dawn", "nightfall", "moon"
PASSES = (SWORD, SHIELD, DAWN, NIGHT)
FAILS = (SWORD, SWORD, SHIELD, NIGHT)
"""Rolls for an Ambush check of difficulty 3."""
BLANKS = (NIGHT, NIGHT)
"""A Guardian's roll at Dawn."""
LEADER_CARD = "leader_of_the_hunt"
IDLE_DAWN = {
    "deck": "draw spells",
    "mark_stat": "mark_stat health",
    "mark_relic": "mark_relic urn",
    "action": "end_turn",
}
"""Answers for players who draw Spells and a Quest, and do nothing."""
SET_UP = {"guardian": "at_random", "colour": "at_random"} | {
    kind: IDLE_DAWN[kind] for kind in ("mark_stat", "mark_relic")
}
_CONTAMINATION = [f"contamination_{number}" for number in (1, 29, 14, 28)]
_SHEETS = ("tessaly", "urian", "roana", "korvin")


def guardian(at="", *cards, seat=0, **fields):
    def arrange(state):
        dd.place_guardian(state, at, seat=seat, **fields)
        dd.give_cards(state, *cards, seat=seat)

    return arrange


def rival(at="", *cards, **fields):
    return guardian(at, *cards, seat=1, **fields)


def creature(at, level="beater", token=""):
    return dd.place_creature(level, at, token=token)


def absorbed(seat, at):
    return dd.make_absorbed(at, seat=seat)


def filaments(everywhere=0, **counts):
    def arrange(state):
        state.filaments.update(dict.fromkeys(state.filaments, everywhere) | counts)

    return arrange


def allied(seat, **points):
    def arrange(state):
        for colour, count in points.items():
            state.alliances[f"{colour}_citadel"] = dd.Alliance(seat, count)

    return arrange


def empty_bag(state):
    state.spent_tokens = tuple(state.bag.cards)


def worn(*cards, decay=2):
    return tuple(dd.Equipped(card, decay) for card in cards)


def with_arms(limit="", **symbols):
    """A pack in which each Equipment card named adds these symbols in a battle."""
    limited = f"limit = {{ {limit} }}, " * bool(limit)
    cards = [
        f"[equipment.{card}]\nability = {{ when = 'battle', {limited}"
        f"do = [{{ type = 'add_symbols', symbols = {added} }}] }}"
        for card, added in symbols.items()
    ]
    return Pack("arms.toml", "\n".join(cards))


def orders(*cards):
    return tuple(map(dd.HeldAchievement, cards))


def start(at, *arrangements, game=dd.GAME, **more):
    """Play from the phase `at`, and halt after `through`, by default that same phase."""

    def usual(state):
        for each in state.guardians:
            if each.role == "player":
                dd.place_guardian(state, seat=each.seat, melee=2, witchcraft=3, wisdom=3, health=4)
        dd.stack_deck(state, *_CONTAMINATION, "claws_of_frenzy")

    seats = 1 if "bot_guardians" in more else more.get("players", 4)
    return play_phase(game, at, usual, *arrangements, **{"guardians": _SHEETS[:seats], **more})


def turn(*arrangements, **more):
    """Seat 0's turn at Dawn."""
    return start("dawn_turn", *arrangements, **more)


def activation(*arrangements, **more):
    return start("creatures", *arrangements, **more)


def duel(*arrangements, rolls=BLANKS * 2, **more):
    """Green steps from its Grove onto purple, in the green Plain."""
    game = turn(guardian("green_grove"), rival("green_plain"), *arrangements, rolls=rolls, **more)
    return game.choose("step green_plain")


def hunt(*arrangements, level="beater", **more):
    """Green steps from its Grove onto a Creature, in the green Plain."""
    game = turn(guardian("green_grove"), creature("green_plain", level), *arrangements, **more)
    return game.choose("step green_plain")


def wade(*arrangements, pool="green_lodge", **more):
    """Green steps from its Grove into a Dark Pool."""
    game = turn(guardian("green_grove"), table_with(pools=(pool,)), *arrangements, **more)
    return game.choose(f"step {pool}")


def me(game):
    return game.state.guardians[0]


def theirs(game):
    return game.state.guardians[1]


def dark(game):
    return {zone: count for zone, count in game.state.filaments.items() if count}


def lairs(game):
    return [each.zone for each in game.state.creatures]


def levels(game):
    return [each.level for each in game.state.creatures]


def blows(game):
    return [(event.hits, event.parries) for event in game.happened(dd.Struck)]


def answer(game, until="halt", **answers):
    """Give the answer for each kind of question that is named, up to a question of kind `until`."""
    while (kind := game.decision.kind) != until:
        assert kind in answers, f"{kind!r} was not expected: {[*map(str, game.legal_actions())]}"
        game.apply(answers[kind])
    return game

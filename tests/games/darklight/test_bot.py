"""The heuristic judges each card by what it does, and avoids plain blunders."""

import re
from pathlib import Path

import pytest

import tabletop_engine as tt
from tabletop_engine.games import darklight as dl
from tabletop_engine.games.darklight.bot.outcomes import Appraiser

from .table import (
    CONTENT,
    Box,
    accursed,
    attacks,
    dungeon,
    everyone,
    foe,
    line,
    lying,
    pack,
    prepare,
    start,
    turn,
)

BOX, BOT = Box(), dl.HeuristicBot()
ON_A_MONSTER = {"target": "monster", "range": 6}
HARM = [
    line("wounds", amount="2d6"),
    line("damage", amount="3d6"),
    line("afflict", condition="poisoned", points=3),
    line("chance", needs=2, passed=[line("wounds", amount=6)]),
]
HELP = [line("healing", amount="2d6"), line("modify", stat="armour", add=9, until="quest")]
EFFECTS = [
    *(({"do": [each], **ON_A_MONSTER}, True) for each in HARM),
    *(({"do": [each]}, False) for each in HARM),
    *(({"do": [each]}, True) for each in HELP),
    *(({"do": [each], **ON_A_MONSTER}, False) for each in HELP),
    ({"do": [line("heart_uses", amount=2)]}, True),
    ({"do": [line("each", who="seen_monsters", do=HARM[:1])]}, True),
    ({"do": [line("insanity", amount=2)]}, False),
    ({"do": [line("spawn")]}, False),
    ({"do": HELP[:1], "costs": [line("pay", track="souls", amount=50)]}, False),
]
KINDS = {
    "belt": (0, lambda fields: BOX.add("consumables", price=1, **fields)),
    "equipped": (0, lambda fields: BOX.item("trinket", reusable=True, **fields)),
    "miracles": (2, lambda fields: BOX.add("miracles", deck="healing", cost=1, **fields)),
    "spells": (3, lambda fields: BOX.add("spells", branch="blood", cost=3, **fields)),
}
POWERS = [(held, seat, add(f), good) for held, (seat, add) in KINDS.items() for f, good in EFFECTS]
BALM = BOX.item("head", each_round=[line("healing", amount=2)])
THORNS = BOX.item("head", each_round=[line("wounds", amount=2)], bonus={"belt": 1})
FORK = BOX.event(
    line(
        "choose",
        options=[
            {"label": "first", "do": [line("insanity", amount=2)]},
            {"label": "second", "do": [line("treasure")]},
        ],
    )
)


def choice(game):
    return str(BOT.choose(game.view(game.decision.seat)))


@pytest.mark.parametrize(("held", "seat", "card", "good"), POWERS)
def test_a_good_power_is_used_and_a_harmful_one_is_not(held, seat, card, good):
    means = {2: {"faith": 3}, 3: {"source": 3}}.get(seat, {})
    holder = accursed(seat, (2, 4), wounds=7, souls=60, **means, **{held: (card,)})
    worm = foe("skorn_hunter", (2, 1), wounds=1)
    game = turn(seat, holder, worm, dungeon(revealed=1, bearer=seat), content=BOX.pack)
    assert f"use {card}" in game.labels
    assert (choice(game) == f"use {card}") == good


def test_an_item_is_equipped_for_its_lasting_rule_and_not_if_that_harms():
    for item, wanted in ((BALM, True), (THORNS, False)):
        game = prepare(accursed(1, inventory=(item,)), seat=1, content=BOX.pack)
        assert (choice(game) == f"equip {item}") == wanted


def test_the_better_line_of_a_new_card_is_chosen():
    game = start("events", accursed(0, (2, 4)), lying("events", FORK), content=BOX.pack)
    assert choice(game.expect("choice")) == "pick second"


def test_an_outcome_of_a_house_rule_counts_as_a_little_good():
    class Shimmer(dl.Outcome):
        pass

    appraiser = Appraiser(CONTENT, dl.Weights(), "outcast")
    assert 0 < appraiser.worth([Shimmer()], appraiser.user) < dl.Weights().treasure


def test_renamed_spells_and_consumables_are_played_like_the_originals():
    """Other cards name the Oil Flask, so its id stays, on a card that is no use."""
    folder = Path(dl.__file__).parent / "content"
    spells = (folder / "spells.toml").read_text()
    oil = re.search(r"(?s)\[oil_flask\].*?\n\n", (folder / "consumables.toml").read_text())[0]
    texts = [f"[spells.{each}]\nremove = true" for each in CONTENT.spells]
    texts.append(re.sub(r"(?m)^\[(\w+)\]$", r"[spells.\1_copy]", spells))
    texts.append(oil.replace("[oil_flask]", "[consumables.oil_flask_copy]"))
    texts.append('[consumables.oil_flask]\ndo = [{ type = "push", squares = 1 }]')

    def labels(**options):
        game, made = tt.new_game("darklight", 3, **options), []
        while not game.is_over and len(made) < 400:
            made.append(choice(game))
            game.apply(made[-1])
        return made

    copied = labels(content=pack("\n".join(texts)))
    assert {"use oil_flask_copy", "use transfusion_copy"} <= set(copied)
    assert [each.removesuffix("_copy") for each in copied] == labels()


def test_oil_is_kept_from_one_crawler_and_thrown_into_a_crowd():
    thrower = accursed(0, (2, 6), belt=("oil_flask",))
    assert choice(turn(0, thrower, foe("crawler", (2, 1)))) != "use oil_flask"
    crowd = foe("crawler", *[(x, y) for x in (1, 2, 3) for y in (0, 1, 2)])
    game = turn(0, thrower, crowd)
    assert choice(game) == "use oil_flask"
    assert choice(game.choose("use oil_flask")) == "aim 0 -5"


def test_the_heart_heals_a_hurt_party_and_is_kept_from_a_scratch():
    assert choice(turn(0, everyone(wounds=6), dungeon(heart=3, darkness=6))) == "heal"
    assert choice(turn(0, everyone(wounds=1), dungeon(heart=3, darkness=6))) != "heal"


def test_the_monster_that_can_be_finished_is_attacked():
    game = attacks(0, foe("lurker", (1, 3)), foe("lurker", (3, 3), wounds=3))
    assert choice(game) == "attack lurker_2 broken_sword"

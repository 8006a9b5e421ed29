"""A card from a pack is either refused on loading, or works in play."""

from itertools import product

import pytest

import tabletop_engine as tt
from tabletop_engine.games import darkest_doom as dd
from tabletop_engine.games.darkest_doom.queries.dice import KILL_FAME
from tabletop_engine.games.darkest_doom.tools.odds import exchange_odds
from tabletop_engine.testing import check, table_with

from .table import (
    BLANKS,
    IDLE_DAWN,
    PACK,
    answer,
    creature,
    guardian,
    hunt,
    me,
    next_cards,
    start,
    turn,
    worn,
)

HARM = '{ type = "harm", amount = 1 }'
FAME = '{ type = "gain", track = "fame" }'


def pack(text):
    return tt.Pack("pack.toml", text)


def gear(when, do, *more):
    """The Longbow, with another ability."""
    fields = ", ".join((f'when = "{when}"', f"do = [{do}]", *more))
    return f"[equipment.longbow]\nability = {{ {fields} }}"


def modifiers(value, *adds):
    """Black Rain, with other modifiers."""
    listed = ", ".join(f'{{ value = "{value}", add = {add} }}' for add in adds)
    return f"[events.black_rain]\nmodifiers = [{listed}]"


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ('[zones.monolith]\nneighbours = ["path", "green_lake"]', "Path alone"),
        ('[zones.green_lake]\nterrain = "path"', "only one of its terrain"),
        ('[zones.green_temple]\ncolour = "grey"', "each colour needs"),
        (
            '[zones.isle]\nname = "Isle"\norigin = "original"\nterrain = "lake"\n'
            "neighbours = []\nposition = [0, 0]",
            "connected",
        ),
        (
            '[map_events.map_1]\npools = ["path", "path"]\ncreatures = ["path", "path"]',
            "(?s)at most 6.*different Zones",
        ),
        ('[quests.signal_fire_green]\nzone = "winter_mountain"', "nothing goes to winter"),
        (
            "".join(f'[wanted.wanted_{n}]\nzone = "path"\n' for n in range(1, 31)),
            "7 different Zones",
        ),
        ("[tracks]\naction_points = 0", "action_points.*from 1 to 10000, not 0"),
        ("[tracks]\ndifficulty = []", "a number for each round"),
        ("[tracks]\ndifficulty = [3, 3, 3, 3, 3, 3, 3, 6]", "from 1 to 5, not 6"),
        ("[tracks]\nminis = { beater = 3, hunter = 2, leader = -1 }", "minis.*leader.*not -1"),
        (modifiers("battle_dice", 1001), "black_rain: a modifier of battle_dice.*not 1001"),
        (modifiers("ambush_dice", 1001), "black_rain: a modifier of ambush_dice.*not 1001"),
        ("[contamination.contamination_1]\nleader = true\nsymbols = []", "(?s)exactly one.*give 5"),
        ("[guardians.roana]\nremove = true", "at least 4"),
        ("[guardians.roana]\nmelee = 9", "1 to 8"),
        ("[equipment.longbow]\ndecay = 0", "decay.*from 1 to 10000, not 0"),
        ("[equipment.longbow]\ncost = { coins = -1 }", "coins.*from 0 to 10000, not -1"),
        ("[encounters.old_librarian]\ncost = { ap = 0 }", "(?s)costs AP.*for ever"),
        ('[spells.reaper]\nkind = "ranged"', "not those of a ranged Spell"),
        (
            '[traps.tar_pit]\nability = { when = "harm", target = "figure", '
            'do = [{ type = "move", steps = 1 }, { type = "harm", amount = 1 }] }',
            "(?s)Trap cards.*moving yourself.*no target.*deals none",
        ),
        (
            '[events.black_rain]\nsymbols = [{ kind = "temple" }]\n'
            'modifiers = [{ value = "luck" }]',
            "(?s)have a colour.*battle_dice",
        ),
        ("[bot_cards.bot_1]\nrows = []", "begin at round 1"),
        ('[creature_attacks.claws_of_dread]\necho = [{ type = "move", steps = 1 }]', "mid-move"),
        (
            '[wanted.reaper]\nname = "Reaper"\norigin = "original"\nzone = "path"',
            "already used by spells",
        ),
        ('[zones.green_lake]\nneighbours = ["path"]', "path must list this border too"),
        (
            '[zones.green]\nname = "Green"\norigin = "original"\nterrain = "lake"\n'
            "neighbours = []\nposition = [0, 0]",
            "zones.green: this id is already used by the rules",
        ),
        (gear("turn", '{ type = "prevent", amount = 1 }'), "prevent does nothing at 'turn'"),
        (gear("battle", '{ type = "reroll_dice", count = 1 }'), "It works at: after_roll"),
        (gear("ambush", '{ type = "add_symbols", symbols = ["sword"] }'), "nothing at 'ambush'"),
        (gear("ambush", '{ type = "ambush" }'), "ambush does nothing at 'ambush'"),
        (gear("after_roll", '{ type = "add_dice", count = -1 }'), "only before the roll"),
        (gear("battle", '{ type = "add_symbols", symbols = ["moon"] }'), "no symbol that hits"),
        (gear("magic_defence", '{ type = "add_symbols", symbols = ["sword"] }'), "no symbol that"),
        (gear("turn", FAME, "optional = false"), "always played by choice"),
        (gear("turn", HARM), "harm needs a target"),
        (gear("turn", HARM, 'target = "building"'), "harm needs a target"),
        (gear("turn", '{ type = "daze" }', 'target = "guardian"'), "a figure or a creature"),
        (
            gear("turn", '{ type = "shatter", who = "target" }', 'target = "creature"'),
            "a figure or a guardian",
        ),
        (
            gear("turn", f'{{ type = "ambush", failed = [{HARM}] }}, {HARM}', 'target = "figure"'),
            "harm needs a target",
        ),
        (gear("turn", FAME, 'target = "figure"'), "could never be played"),
        (gear("turn", FAME, "range = 2"), "needs a target"),
        (
            gear("turn", FAME, 'conditions = [{ type = "role", role = "attacker" }]'),
            "role does nothing",
        ),
        (
            gear("turn", FAME, 'conditions = [{ type = "against", kind = "creature" }]'),
            "against needs",
        ),
        (gear("turn", FAME, 'limit = { per = "ruond" }'), "Did you mean 'round'"),
        (gear("turn", '{ type = "move", steps = 0 }'), "steps.*from 1 to"),
        (
            gear("turn", '{ type = "gain", track = "harm_supply", amount = -9 }'),
            "amount.*not -9",
        ),
        (
            f'[traps.tar_pit]\nability = {{ when = "trap", target = "pool", do = [{HARM}] }}',
            "names no target",
        ),
        (f"[events.black_rain]\ndo = [{HARM}]", "black_rain: harm needs a target"),
        (
            '[creature_attacks.claws_of_dread]\necho = [{ type = "prevent", amount = 1 }]',
            "at 'echo'",
        ),
        (
            '[achievements.scholars_errand]\nlines = [{ needs = "spell", reward = [] }, '
            '{ needs = "lure", reward = [{ type = "drain_pool" }] }]',
            "drain_pool needs a target that is a pool",
        ),
        (
            '[events.black_rain]\nmodifiers = [{ value = "creature_attacks", add = 1, '
            'conditions = [{ type = "has", what = "coins" }] }]',
            "the only condition",
        ),
        (
            '[bot_cards.bot_1]\nrows = [{ from_round = 1, level = "beater", '
            "green = { purify = 6 }, purple = {}, orange = {} }]",
            "purify.*from 0 to 5",
        ),
    ],
    ids=lambda value: value[:24],
)
def test_unplayable_content_is_refused_with_its_cause(text, problem):
    with pytest.raises(tt.ContentError, match=problem):
        tt.new_game("darkest_doom", content=pack(text))


def test_whole_games_follow_a_pack():
    assert check("darkest_doom", games=2, content=PACK, players=1).cards["plain_map"]


@pytest.mark.parametrize(("phase", "dice"), [("dawn_turn", 2), ("nightfall_turn", 5)])
def test_an_events_modifier_counts_only_while_its_condition_holds(phase, dice):
    at_night = pack(
        '[events.black_rain]\nmodifiers = [{ value = "battle_dice", add = 3, '
        'conditions = [{ type = "during", time = "nightfall" }] }]'
    )
    game = start(phase, table_with(event="black_rain"), content=at_night)
    assert dd.battle_dice(game, me(game)) == dice


@pytest.mark.parametrize(("period", "again"), [("round", ["longbow#1"]), ("game", [])])
def test_a_limit_lasts_for_its_period(period, again):
    limited = pack(gear("turn", FAME, f'limit = {{ per = "{period}" }}'))
    archer = guardian(equipment=worn("longbow#1", decay=4))
    night = next_cards("black_rain")
    game = start("dawn_turn", archer, night, through="round", content=limited, players=2, seed=0)
    game.choose("use longbow#1", "end_turn", "end_turn").expect("action", 0)
    assert (game.state.round, game.state.time, game.offered("use")) == (1, "nightfall", [])
    game.choose("end_turn", "end_turn").expect("halt").choose("pass")
    answer(game, "action", **IDLE_DAWN).expect("action", 0)
    assert (game.state.round, game.state.time, game.offered("use")) == (2, "dawn", again)


@pytest.mark.parametrize(("adds", "dice"), [([400], 402), ([1000] * 200, 1000)])
def test_a_battle_with_hundreds_of_dice_has_odds_and_is_fought(adds, dice):
    game = turn(
        guardian("green_grove"),
        creature("green_plain"),
        table_with(event="black_rain"),
        content=pack(modifiers("battle_dice", *adds)),
        rolls=["sword"] * dice,
    )
    assert game.view(0).odds("step green_plain") == pytest.approx(1)
    game.choose("step green_plain").expect("action")
    assert game.dice_rolled == [dice] and not game.state.creatures


def test_dice_that_are_added_after_a_roll_stop_at_a_thousand():
    more = '{ type = "add_dice", count = 600 }'
    game = turn(
        guardian("green_grove", equipment=worn("longbow#1")),
        creature("green_plain"),
        content=pack(gear("after_roll", f"{more}, {more}")),
        rolls=["sword"] * 1000,
    )
    game.choose("step green_plain").expect("after_roll").choose("use longbow#1")
    assert game.dice_rolled == [2, 600, 398]


@pytest.mark.parametrize("dice", range(5))
def test_the_odds_of_an_exchange_agree_with_counting_every_roll(dice):
    rolls = list(product("hhhp--", repeat=dice))
    for hits, parries in product(range(dice + 3), repeat=2):
        met = [(roll.count("h") >= hits, roll.count("p") >= parries) for roll in rolls]
        counts = sum(kills for kills, _ in met), sum(lives for _, lives in met), sum(map(all, met))
        assert exchange_odds(dice, hits, parries) == tuple(n / len(rolls) for n in counts)


def test_a_deck_is_limited_though_its_copies_are_given_as_faces():
    faces = '"moon",' * 100_001
    with pytest.raises(tt.ContentError, match=r"spells: .*at most 100000 in all"):
        tt.new_game("darkest_doom", content=pack(f"[spells.reaper]\nfaces = [{faces}]"))


def test_what_every_game_shares_cannot_be_changed():
    content = tt.new_game("darkest_doom").view(0).content
    for shared in (content.deck_of, content.played_at["turn"], KILL_FAME):
        with pytest.raises(TypeError):
            del shared[next(iter(shared))]


def test_a_card_may_have_the_id_of_our_pool_token_or_of_our_spectre_card():
    """Packs of format 1 were written before either had one."""
    levels = "beater", "hunter", "leader", "priestess"
    lines = "".join(
        f'[creature_attacks.{card}]\nname = "Mine"\necho = [{{ type = "lose", track = "fame" }}]\n'
        + "".join(f"{level} = {{ attacks = 1, harm_supply = 9 }}\n" for level in levels)
        for card in ("dark_pool", "lake_spectre")
    )
    for card in ("dark_pool", "lake_spectre"):
        table = table_with(round=7), next_cards(card)
        game = hunt(*table, content=pack(lines), rolls=BLANKS)
        assert (me(game).fame, me(game).harm_supply) == (-1, 3)
    assert [part.tag for part in game.content.parts["dark_pool"]] == ["contaminate", "lose"]
    harmful = '[pool_tokens.dark_pool]\nback = [{ type = "harm", amount = 1, who = "you" }]\n'
    ability = '[spectre.lake_spectre]\nability.do = [{ type = "gain", track = "fame" }]\n'
    with pytest.raises(tt.ContentError, match=r"(?s)dark_pool: this id.*lake_spectre: this id"):
        tt.new_game("darkest_doom", content=pack(lines + harmful + ability))

"""The rulebook's extended example of play, from start to finish."""

from tabletop_engine.games import darkest_night as dn
from tabletop_engine.testing import table_with

from .table import active, blights, hero, last_roll, rule, start, tracks

KNIGHT, ROGUE, SCHOLAR, SEER = range(4)


def rogues_turn():
    game = start(
        "round",
        table_with(darkness=15, necromancer="mountains"),
        blights("mountains", "confusion", "curse", "shades"),
        blights("forest", "zombies"),
        hero(
            "knight",
            "mountains",
            "charge",
            "reckless_abandon",
            "oath_of_purging",
            "oath_of_vengeance",
            grace=0,
            secrecy=0,
        ),
        hero(
            "rogue", "monastery", "vanish", seat=ROGUE, grace=4, secrecy=4, items=["vanishing_cowl"]
        ),
        hero(
            "scholar",
            "forest",
            "forgotten_sanctuary",
            "preparation",
            "research_materials",
            "thoroughness",
            "find_weakness",
            seat=SCHOLAR,
            grace=4,
            secrecy=6,
        ),
        hero(
            "seer",
            "forest",
            "prophecy_of_safety",
            "prophecy_of_fortune",
            "foreknowledge",
            "premonition",
            seat=SEER,
            grace=4,
            secrecy=6,
        ),
        active("oath_of_vengeance"),
        active("forgotten_sanctuary", "forest"),
    )
    game.choose("next 1").choose("use prophecy_of_safety", "pass", seat=SEER)
    game.choose("travel mountains", "pass", "use prophecy_of_safety", "give vanishing_cowl knight")
    game.choose("pass")  # the Rogue does not borrow it back against the Shades
    assert "elude vanish" not in game.expect("combat").labels
    return game.choose("concede", "use prophecy_of_safety")


def seers_turn():
    game = rogues_turn().choose("next 3", "use prophecy_of_fortune").draw("midnight", "altar")
    game.choose("keep altar").roll(6, 3).choose("pick spend_secrecy", "hide")
    return game.choose("elude premonition").roll(6, 6, 6, 1, 1, 1)


def knights_turn():
    game = seers_turn().choose("next 0").choose("use prophecy_of_safety", "pass", seat=SEER)
    game.choose("use vanishing_cowl confusion", "fight reckless_abandon").roll(6, 6, 2, 1)
    assert last_roll(game) == (7, 6, 2, 1)
    game.choose("resolve reckless_abandon", "resolve win", "destroy shades mountains")
    game.choose("use oath_of_purging", "attack confusion", "fight reckless_abandon")
    return game.roll(6, 6, 6, 2, 1, 1)


def scholars_turn():
    game = knights_turn().choose("pass", seat=SEER).draw("evil_day")
    game.choose("pick exhaust", "exhaust forgotten_sanctuary", "search").roll(2, 5)
    game.choose("use preparation").roll(6, 5).draw("map_1", "map_3", "map_4").choose("keep key")
    return game.choose("pass", "elude").roll(2).choose("spend grace")


@rule("example.extended-1-rogue")
def test_the_rogue_brings_the_cowl():
    game = rogues_turn()
    knight, rogue, *_ = game.state.heroes
    assert (rogue.location, tracks(game, ROGUE)) == ("mountains", (4, 5))
    assert (knight.items, knight.locked) == (("vanishing_cowl",), ())


@rule("example.extended-2-seer")
def test_the_seer_finds_an_altar():
    game = seers_turn()
    assert (tracks(game, SEER), game.state.exhausted, game.state.darkness) == ((5, 5), (), 15)
    assert game.happened(dn.CombatDecided)[-1].successes == 3


@rule("example.extended-3-knight")
def test_the_knight_beats_the_necromancer():
    game = knights_turn()
    state = game.state
    assert (tracks(game, KNIGHT), list(state.active)) == ((1, 0), ["forgotten_sanctuary"])
    assert (state.blights["mountains"], state.heroes[KNIGHT].locked) == (
        ("curse",),
        ("vanishing_cowl",),
    )


@rule("example.extended-4-scholar")
def test_the_scholar_finds_a_key():
    state = scholars_turn().state
    assert (state.heroes[SCHOLAR].items, state.heroes[SCHOLAR].grace) == (("key",), 3)
    assert {"preparation", "forgotten_sanctuary"} <= set(state.exhausted)
    assert (state.active["forgotten_sanctuary"].target, len(state.map_deck.discards)) == (
        "forest",
        3,
    )


@rule("example.extended-5-necromancer")
def test_the_necromancer_stays_in_the_mountains():
    game = scholars_turn().roll(2).draw("map_2").done()
    state = game.state
    assert (state.darkness, state.necromancer, state.blights["mountains"]) == (
        16,
        "mountains",
        ("corruption", "curse"),
    )
    assert game.happened(dn.NecromancerMoved)[0].detected == (KNIGHT,)
    assert len(game.choose("pass").labels) == 4

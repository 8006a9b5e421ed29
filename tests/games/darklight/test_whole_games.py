"""Whole games: the contract, the ledger, the endings and the bot."""

from pathlib import Path

import pytest

import tabletop_engine as tt
from tabletop_engine.games import darklight as dl
from tabletop_engine.testing import check, check_game, check_golden, check_ledger, check_windows

from . import properties
from .table import (
    CONTENT,
    accursed,
    attacks,
    door,
    dungeon,
    foe,
    lying,
    pack,
    party,
    refusals_missed,
    room,
    start,
    turn,
)

HERE = Path(__file__).parent


def late(*arrangements):
    return [room(), *arrangements]


GOLDENS = {
    "quest_won": (late(room(blank=False), dungeon(revealed=1), foe("crawler", (2, 5))), {}),
    "quest_failed": (late(dungeon(round=44)), {"quest": "rising_water"}),
    "party_lost": (late(accursed(0, (2, 4), wounds=15, stamina=0), foe("dreadworm", (2, 2))), {}),
    "campaign_won": (
        late(dungeon(round=44)),
        {"quest": "rising_water", "campaign": True, "campaign_length": 1},
    ),
}


def test_every_ledger_entry_is_proved():
    check_ledger("darklight", HERE)


def test_the_contract():
    check_game("darklight", every=400, max_rounds=25, max_days=20)


def test_the_properties():
    """In one game of each style of play, which brings up every case. The sweep plays more."""
    assert len(properties.ALL) >= 15
    check("darklight", *properties.ALL, games=4)


@pytest.mark.tabletop_sweep
def test_the_properties_in_a_hundred_games():
    check("darklight", *properties.ALL, games=100)


def test_no_choice_is_lost():
    tried = check_windows("darklight", steps=4, seed=1, variants=True).moves_tried
    assert {"action", "turn"} <= set(tried)


@pytest.mark.parametrize("ending", GOLDENS)
def test_a_golden_playthrough_of_each_ending(ending):
    arrange, options = GOLDENS[ending]
    game = check_golden(
        HERE / "golden" / f"{ending}.txt", "darklight", 1, arrange, players=1, **options
    )
    assert game.result.ending == ending


def test_a_quest_that_drags_on_is_cut_short():
    game = tt.new_game("darklight", seed=1, max_rounds=1)
    assert tt.play(game, "heuristic").truncated


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"quest": "awakning"}, "awakening"),
        ({"leader": 4}, "0 to 3"),
        ({"total_control": True}, "dark_master"),
        ({"narrative": True}, "campaign"),
        ({"boxes": 2}, "total_control"),
        ({"starting_spells": ["pyre"] * 2}, "twice"),
        ({"starting_consumables": {"outcast": ["serum"] * 3}}, "starts with 2"),
        ({"players": 1, "accursed": ["outcast", "exorcist"]}, "players is 1"),
        ({"veterans": [{"sheet": "outcast", "inventory": ["sling"] * 2}]}, "only one"),
        ({"veterans": [{"sheet": "outcast", "spells": ["pyre"] * 2}]}, "pyre twice"),
        ({"veterans": [{"sheet": "outcast", "souls": -1}]}, "negative"),
        ({"veterans": [{"sheet": "outcast", "miracles": ["mend"]}]}, "Miracles"),
        ({"veterans": [{"sheet": "outcast"}], "accursed": ["exorcist"]}, "not both"),
        ({"campaign": True, "narrative": True, "quest": "vigil"}, "sets the Quests"),
    ],
)
def test_a_wrong_option_is_explained(options, why):
    with pytest.raises(tt.SetupError, match=why):
        tt.new_game("darklight", **options)


def test_unplayable_content_is_explained():
    faults = {
        "injuries.weak_heart": ("remove = true", "each 2d6 result"),
        "hazards.journey": ("entries = []", "6 entries"),
        "burns.blood": ("entries = []", "each Branch"),
        "tables.box": ("prefixes = []", "36 prefixes"),
        "quests.vigil": (
            "number = 1\nhalves = [50, 0]\nobjective = []\nentrance = 'corridor'",
            "numbered 1 to 6",
        ),
        "locations.tavern": ("events = []", "11 entries"),
        "monsters.lurker": ("levels = []\nbehaviour = 'ranged'", "needs a ranged attack"),
        "encounters.nest": ("line_ups = []", "four party sizes"),
        "miracles.mend": ("do = [{ type = 'gain', track = 'faith', amount = 1 }]", "for ever"),
        "dungeon.corridor": ("exits = 0", "at least 1 Exit"),
        "tiles.junction": ('drawing = """\n++\n..\n^^\n"""', "cannot be reached"),
        "events.pit": ("do = [{ type = 'choose', options = [] }]", "last option"),
    }
    with pytest.raises(tt.ContentError) as error:
        tt.new_game(
            "darklight",
            content=pack("\n".join(f"[{k}]\n{v[0]}" for k, v in faults.items())),
        )
    assert [why for _, why in faults.values() if why not in str(error.value)] == []


TASK = '[{ type = "slay_all" }]'
ASKS = f'{{ type = "if", conditions = {TASK} }}'


def test_a_task_is_refused_where_no_quest_is_under_way():
    texts = {
        "journeys.snare": f"do = [{ASKS}]",
        "journeys.flood": f"do = [{ASKS[:-1]}, otherwise = [{{ type = 'sleep' }}] }}]",
        "locations.tavern": f'activities = [{{ id = "a", do = [], conditions = {TASK} }}]',
        "hazards.journey": "entries = [" + f'{{ name = "A", do = [{ASKS}] }},' * 6 + "]",
        "events.pit": f'do = [{{ type = "later", days = 1, do = [{ASKS}] }}]',
    }
    faults = {card: (text, ": slay_all needs a Quest") for card, text in texts.items()}
    assert refusals_missed(faults) == []


def test_a_card_in_a_dungeon_may_test_a_task():
    content = pack(f"[events.pit]\ndo = [{ASKS}]")
    game = start("events", lying("events", "pit"), accursed(0, (2, 4)), content=content).done()
    assert game.state.dungeon.event_deck.discards == ["pit"]


def test_odds_are_given_for_rolls():
    game = attacks(0, foe("lurker", (2, 3)))
    assert [
        game.view(0).odds(dl.Attack("lurker_1", each)) for each in ("broken_sword", "unarmed")
    ] == [3 / 6, 2 / 6]
    game = turn(
        3, accursed(3, (2, 4), spells=("blood_lance",), source=2), foe("lurker", (2, 2))
    ).choose("use blood_lance")
    assert [game.view(3).odds(each) for each in game.legal_actions()] == [0, 21 / 36]
    assert turn(0, accursed(0, (2, 0)), door("portcullis")).view(0).odds(dl.Open(1)) == 4 / 6
    game = start("locations", dl.enter_settlement, campaign=True)
    assert [game.view(0).odds(each) for each in (dl.Seek("healer"), dl.GoTo("tavern"))] == [
        3 / 6,
        None,
    ]


def test_a_ten_quest_campaign_is_saved_between_quests():
    bot, sizes = dl.HeuristicBot(), []
    game = tt.new_game("darklight", seed=2, campaign=True, campaign_length=10, quest="random")
    while not game.is_over:
        if game.decision.kind == "plan":
            game = tt.loads(tt.dumps(game))
            sizes.append(len(repr(game.state)))
        game.apply(bot.choose(game.view(game.decision.seat)))
    assert (game.result.ending, len(game.state.campaign.quests)) == ("campaign_won", 10)
    assert max(party(game, "level")) > 1 and max(sizes) < 1.5 * sizes[0]


@pytest.mark.tabletop_sweep
def test_the_bot_wins_every_quest_and_both_wins_and_loses_awakening():
    def endings(games, **options):
        return (
            tt.play(tt.new_game("darklight", seed=seed, **options), "heuristic").ending
            for seed in range(games)
        )

    for quest in CONTENT.quests.values():
        assert quest.custom or "quest_won" in endings(30, quest=quest.id), quest.id
    for players in (1, 2, 3, 4):
        assert {"quest_won", "party_lost"} <= set(endings(30, players=players))


@pytest.mark.tabletop_sweep
def test_two_thousand_mixed_games():
    coverage = check("darklight", games=2000, variants=True)
    assert (coverage.unseen_endings, coverage.unseen_events) == ([], [])
    # test_cards.py plays each of these, and the sweep above wins each Quest.
    played = {*CONTENT.powers, *CONTENT.journeys, *CONTENT.locations, *CONTENT.quests}
    assert [card for card in coverage.unseen_cards if card not in played] == []


def test_journeys_and_settlements_are_shown():
    road = start("journey_trade", dl.start_journey, campaign=True).view(0)
    assert "On the road to a hamlet: 3 days left" in road.describe()
    town = start("locations", dl.enter_settlement, campaign=True).view(0)
    assert "Old Creek, a hamlet" in town.describe() and "Marketplace" in town.svg()

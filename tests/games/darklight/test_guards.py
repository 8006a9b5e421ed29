"""What games share cannot be spoilt, and a pack with awkward figures is refused or plays."""

import pytest

import tabletop_engine as tt
from tabletop_engine.games import darklight as dl
from tabletop_engine.games.darklight.queries.shapes import shapes_in
from tabletop_engine.testing import play_phase, scenario

from .table import CONTENT, accursed, assault, campaign, foe, pack, refusals_missed, turn

HEAVY_HEIRLOOMS = "".join(f"[items.{i}]\nweight = 50\n" for i in CONTENT.item_decks["heirloom"])


def test_sheets_and_boards_cannot_be_changed():
    game = turn(0, foe("lurker", (0, 0)))
    board, state = dl.board(game), game.state
    mappings = [dl.values(game, each) for each in (state.party[0], state.dungeon.monsters[0])]
    mappings += [board.ground, board.tiles_at, board.handles, board.distances(((0, 0),))]
    mappings += [board.touching, board.steps, board.adjacent, board.beside, board.tiles_near]
    for each in (*mappings, shapes_in(CONTENT)["corridor"].ground, board.floors, board.floors[0]):
        with pytest.raises(TypeError):
            each[0] = None
    with pytest.raises(AttributeError):
        board.walkable.clear()
    with pytest.raises(AttributeError):
        board.adjoining[0].clear()
    with pytest.raises(AttributeError):
        board.ground = {}


HALL = '[tiles.hall]\nname = "Hall"\ndrawing = """\n++\n..\n..\n..\n++\n"""\n'


def obstacles(*squares):
    features = [f'{{ id = "f{x}{y}", square = [{x}, {y}], blocks = true }}' for x, y in squares]
    return f'tile = "hall"\nfeatures = [{", ".join(features)}]'


def test_a_figure_that_would_fail_in_play_is_refused():
    out_of_range = {
        "miracles.mend": ("range = -1", "range: must be from 0 to 50"),
        "miracles.smite": ("cost = 0", "cost: must be from 1"),
        "items.sling": ("value = -5", "value: must be from 0"),
        "doors.portcullis": ("opens_on = 7", "opens_on: must be .* to 6"),
        "tables.box": ("heart_uses = [7, 7, 7, 7]", "heart_uses.*must be from 0 to 6"),
        "settlements.town": ("level = 5000", "level: must be from 0 to 100"),
    }
    assert refusals_missed(out_of_range) == []
    blocked = {
        "dungeon.corridor": (obstacles((0, 2), (1, 2)), "its features cut off"),
        "dungeon.junction": (obstacles((0, 1), (1, 1)), "its features block a place"),
        "dungeon.idol_room": (obstacles((0, 9)), "a feature that blocks must stand on its tile"),
    }
    assert refusals_missed(blocked, HALL) == []
    hordes = "".join(f"[monsters.{m}]\nminiatures = 9999\n" for m in CONTENT.monsters)
    with pytest.raises(tt.ContentError, match="in all"):
        tt.new_game("darklight", content=pack(hordes))


def test_an_obstacle_that_leaves_a_way_round_is_accepted():
    game = tt.new_game("darklight", content=pack(f"{HALL}[dungeon.corridor]\n{obstacles((0, 1))}"))
    assert game.content.dungeon["corridor"].features[0].square == (0, 1)


@pytest.mark.parametrize(
    "text", ["[items.sling]\nweight = 50", "[accursed.outcast]\nconsumables = 50", HEAVY_HEIRLOOMS]
)
def test_starting_equipment_never_breaks_the_limits(text):
    game = tt.new_game("darklight", 1, content=pack(text), players=1, accursed=["outcast"])
    while not game.state.dungeon.quest:
        game.check_invariants()
        game.apply(game.legal_actions()[0])


def test_only_a_pack_gives_perks_below_level_4():
    assert not any(row.perks for card in CONTENT.monsters.values() for row in card.levels[:3])
    gifted = foe("lurker", (0, 0), perks=CONTENT.monsters["lurker"].perks[:1])
    with pytest.raises(tt.TabletopError, match="too low for Perks"):
        turn(0, gifted)
    row = "{ strength = 1, endurance = 1, perception = 1, health = 5, souls = 1, perks = 1 }"
    turn(0, gifted, content=pack(f"[monsters.lurker]\nlevels = [{row}]")).check_invariants()


def test_a_tile_gets_only_the_exits_that_the_walls_have_room_for():
    maze = pack("".join(f"[dungeon.{card}]\nexits = 99\n" for card in CONTENT.dungeon))
    game, bot = tt.new_game("darklight", 0, content=maze, players=1), dl.HeuristicBot()
    while len(game.state.dungeon.layout.tiles) < 3:
        game.apply(bot.choose(game.view(0)))
    game.check_invariants()


def test_a_monster_makes_at_most_100_attacks():
    frenzy = pack("[monsters.lurker]\nbonus = { melee_attacks = 10000, melee_damage = -10000 }")
    game = assault("lurker", accursed(0, (2, 4)), foe("lurker", (2, 3)), content=frenzy, seed=1)
    assert len(game.happened(dl.Attacked)) == 100


def test_a_day_has_at_most_1000_dread_rolls():
    calm = pack("[hazards.journey]\nentries = [" + '{ name = "Calm" },' * 6 + "]")
    road = [dl.start_journey, campaign(dread_rolls=50_000)]
    game = play_phase("darklight", "journey_dread", *road, seed=1, content=calm, campaign=True)
    assert game.dice_rolled.count(2) == 1000


def test_the_bot_copes_with_levels_that_cost_nothing():
    free = pack("[tables.box]\nsouls_per_level = 0")
    rich = [dl.enter_settlement, accursed(0, souls=5)]
    game = scenario("darklight", rich, "settlement_trade", content=free, campaign=True)
    game.expect("prepare", seat=0)
    assert dl.HeuristicBot().choose(game.view(0)) in game.decision.options


def test_stories_and_place_names_forge_no_line():
    content = pack('[quests.awakening]\nprologue = "Odd\\nFORGED"')
    begun = tt.new_game("darklight", 1, content=content, log=True)
    begun.rollout(tt.RandomBot().policy, 40)
    arrived = scenario(
        "darklight",
        dl.start_journey(days=0),
        "journey_day_end",
        campaign=True,
        settlement_names=["Odd\nFORGED"],
    )
    for text in ("\n".join(map(str, begun.view(0).events)), arrived.view(0).describe()):
        assert "Odd FORGED" in text

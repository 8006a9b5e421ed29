"""The heuristic, where the better move is plain."""

import re
import shutil

import pytest
from attrs import evolve, frozen

import tabletop_engine as tt
from tabletop_engine.games import light_in_the_dark as lid
from tabletop_engine.games.light_in_the_dark.cards import ItemEffect

from .table import enemy, hero, move

BOT = lid.HeuristicBot()
SIDE_ROAD = "west-w-a-e-east a-b-c:item-d"


def advice(*arrangements):
    return str(BOT.choose(move(*arrangements, roads=SIDE_ROAD).view(0)))


def test_it_turns_aside_for_an_item_unless_that_means_a_fight_that_it_would_hardly_survive():
    """With 1 Health and 2 Strength it must win three rounds in a row, each under half the time."""
    assert advice(hero(health=1)) == "step 00.b"
    assert advice(hero(health=1), enemy("cultist", "d")) in ("step 00.w", "step 00.e")


def item(card, fields):
    return f'[items.{card}]\nname = "{card}"\ncopies = 1\n{fields}\n'


@pytest.mark.parametrize("amount", [1, 2, 5, 50])
@pytest.mark.parametrize("track", ["health", "speed", "strength"])
def test_a_plainly_good_item_is_used(track, amount):
    gain = f'uses = 1\noptions = [{{ type = "gain", track = "{track}", amount = {amount} }}]'
    game = move(hero("a", "elixir"), changes=item("elixir", gain))
    assert str(BOT.choose(game.view(0))) == f"use elixir {track}"


@pytest.mark.parametrize("kept", ["torch_wand", "firesword", "herb_mix"])
def test_a_plainly_harmful_item_is_the_one_to_go(kept):
    curse = item("curse", 'strength = -2\nuses = 1\noptions = [{ type = "block" }]')
    game = move(
        hero("b", kept, "curse", health=8), roads="west-a-b:item", changes=curse, draws=["warcharm"]
    )
    assert str(BOT.choose(game.choose("take_item").view(0))) == "discard curse"


def test_a_large_gain_for_which_there_is_no_room_is_the_one_to_go():
    idle = item("idle", 'uses = 1\noptions = [{ type = "gain", track = "strength", amount = 99 }]')
    table = hero("b", "firesword", "idle", strength=8)
    game = move(table, roads="west-a-b:item", changes=idle, draws=["warcharm"])
    assert str(BOT.choose(game.choose("take_item").view(0))) == "discard idle"


def test_an_effect_of_a_house_rule_counts_as_a_little_good():
    @frozen
    class Whistle(ItemEffect):
        moments = ("move",)

        def apply(self, ctx, on):
            pass

    whistles = 'whole = ["items"]\n[items.pipe]\nname = "Pipe"\ncopies = 17\nuses = 1\n'
    whistles += 'options = [{ type = "whistle" }]'
    spec = tt.variant(lid.GAME, "piping", vocabulary=[Whistle])
    games = [tt.new_game(spec, seed, content=tt.Pack("p.toml", whistles)) for seed in range(3)]
    for game in games:
        tt.play(game, BOT)
    taken, used = (
        sum(g.history.count(a) for g in games) for a in ("take_item", "use pipe whistle")
    )
    assert taken and used >= taken - len(games)


def test_with_every_card_renamed_it_plays_the_same_games(tmp_path):
    content = tt.new_game(lid.GAME).content
    sections = "heroes", "enemies", "bosses", "items", "quests"
    names = "|".join(card for each in sections for card in getattr(content, each))
    where = rf'(^\[|\b(?:enemy|specialty) = ")({names})(?=[]"])'
    shutil.copytree(lid.GAME.folder / "content", tmp_path / "content")
    for path in tmp_path.rglob("*.toml"):
        path.write_text(re.sub(where, r"\1\2_0", path.read_text(), flags=re.MULTILINE))
    for seed in range(5):
        games = tt.new_game(lid.GAME, seed), tt.new_game(evolve(lid.GAME, folder=tmp_path), seed)
        for game in games:
            tt.play(game, BOT)
        assert games[1].history != games[0].history
        assert [label.replace("_0", "") for label in games[1].history] == games[0].history

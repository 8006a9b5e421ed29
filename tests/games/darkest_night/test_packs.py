"""A card from a pack is either refused on loading, or works in play."""

import pytest

import tabletop_engine as tt
from tabletop_engine.games import darkest_night as dn

from .table import blights, dice_wanted, hero, me, start

GRACE = '{ type = "gain", track = "grace" }'
FREE = f'optional = true, limit = {{ per = "turn" }}, do = [{GRACE}]'


def pack(card, line):
    return tt.Pack("pack.toml", f"[{card}]\n{line}")


def ability(card, *fields):
    return pack(card, f"abilities = [{', '.join('{' + each + '}' for each in fields)}]")


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (ability("powers.charge", f'when = "before_roll", do = [{GRACE}]'), "must be optional"),
        (ability("powers.charge", f'when = "hide", {FREE}'), "nothing can be chosen at 'hide'"),
        (ability("blights.spies", f'when = "action", {FREE}'), "cannot be chosen"),
        (ability("powers.charge", 'when = "hide", target = "deck"'), "only an ability that is"),
        (ability("powers.charge", 'when = "location_clear"'), "only an active ability"),
        (ability("items.key", 'when = "learned"'), "only a power's own"),
        (ability("items.key", *[f'when = "action", {FREE}'] * 2), "a label of its own"),
        (ability("items.key", 'when = "hide", limit = { per = "trun" }'), "Did you mean 'turn'"),
        (ability("items.key", 'when = "hide", do = [{ type = "activate" }]'), "only on a power"),
        (pack("blights.spies", 'defense = [{ type = "reroll" }]'), "an ability at after_roll"),
        (
            ability("powers.charge", 'when = "blight_created", do = [{ type = "wound" }]'),
            "wound needs an ability at action",
        ),
        (pack("blights.spies", 'modifiers = [{ value = "rooted" }]'), "a power's active"),
        (pack("blights.spies", 'modifiers = [{ value = "intercession" }]'), "shared_modifiers"),
        (pack("blights.spies", 'modifiers = [{ value = "ignores_blights" }]'), "when granted"),
        (pack("powers.charge", 'modifiers = [{ value = "extra_darkness" }]'), "on a blight"),
    ],
)
def test_a_card_that_could_not_work_is_refused(content, problem):
    with pytest.raises(tt.ContentError, match=problem):
        tt.new_game("darkest_night", content=content)


def test_a_basic_item_can_have_a_trigger():
    charm = ability("items.key", f'when = "turn_start", do = [{GRACE}]')
    assert me(start("start", hero(items=["key"]), content=charm).done()).grace == 4


def test_a_basic_item_can_add_dice_beside_a_power_that_does():
    charm = pack("items.key", 'modifiers = [{ value = "fight_dice", add = 2 }]')
    knight = hero("knight", "forest", "consecrated_blade", items=["key"])
    game = start("action", knight, blights("forest", "spies"), content=charm)
    assert game.choose("attack spies").offered("forgo") == ["consecrated_blade"]
    assert dice_wanted(game.choose("fight")) == 1 + 1 + 2


def test_a_basic_items_way_out_of_a_loss_is_in_the_catalogue():
    charm = pack("items.key", 'modifiers = [{ value = "waive_secrecy", add = 1 }]')
    assert dn.Use("key") in tt.new_game("darkest_night", content=charm).catalogue


def test_an_outcome_that_cannot_happen_does_nothing():
    outcomes = '{ type = "search", dice = 1 }, { type = "attack_two_blights" }, ' + ", ".join(
        f'{{ type = "{tag}" }}' for tag in ("skip_defense", "blind_necromancer")
    )
    idle = ability("items.key", f'when = "turn_start", do = [{outcomes}, {GRACE}]')
    game = start("start", hero(at="monastery", items=["key"]), content=idle)
    assert me(game.done()).grace == 4


def test_odds_are_the_same_from_a_game_a_view_and_a_table_and_change_none():
    knight = hero("knight", "forest", "charge")
    game = start("action", knight, blights("forest", "spies"))
    for position in (game, game.view(0), game.table()):
        assert dn.chance_to_beat(position, me(game), "spies") == pytest.approx(1 - (4 / 6) ** 2)
        assert position.state.scopes == game.state.scopes
    assert game.view(0).odds("attack lich") is None and game.view(0).odds(dn.Fight()) is None

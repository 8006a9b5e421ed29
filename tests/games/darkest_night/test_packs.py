"""A card from a pack is either refused on loading, or works in play."""

import pytest

import tabletop_engine as tt
from tabletop_engine.games import darkest_night as dn

from .table import ability, active, blights, dice_wanted, hero, me, pack, start

GRACE = '{ type = "gain", track = "grace" }'
FREE = f'optional = true, limit = {{ per = "turn" }}, do = [{GRACE}]'


def defense(outcome):
    return pack("blights.spies", f"defense = [{{ {outcome} }}]")


def key_with(value, *adds):
    listed = ", ".join(f'{{ value = "{value}", add = {add} }}' for add in adds)
    return pack("items.key", f"modifiers = [{listed}]")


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
        (pack("heroes.knight", "grace = 0"), "grace.*from 1 to 10000, not 0"),
        (pack("items.key", "copies = -1"), "copies.*from 0 to 10000, not -1"),
        (defense('type = "gain", track = "grace", amount = -1'), "amount.*not -1"),
        (defense('type = "draw_events", count = -1'), "count.*not -1"),
        (defense('type = "foretell_movement", dice = 0'), "dice.*from 1 to 1000, not 0"),
        (key_with("fight_dice", 1001), "items.key: a modifier of fight_dice.*not 1001"),
        (pack("events.renewal", "copies = 10000\n[events.altar]\nrenews = true"), "at most 10000"),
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
    outcomes = '{ type = "search", dice = 1 }, { type = "attack_two_blights" }'
    idle = ability("items.key", f'when = "turn_start", do = [{outcomes}, {GRACE}]')
    game = start("start", hero(at="monastery", items=["key"]), content=idle)
    assert me(game.pass_until()).grace == 4


def test_odds_are_the_same_from_a_game_a_view_and_a_table_and_change_none():
    knight = hero("knight", "forest", "charge")
    game = start("action", knight, blights("forest", "spies"))
    for position in (game, game.view(0), game.table()):
        assert dn.chance_to_beat(position, me(game), "spies") == pytest.approx(1 - (4 / 6) ** 2)
        assert position.state.scopes == game.state.scopes
    assert game.view(0).odds("attack lich") is None and game.view(0).odds(dn.Fight()) is None


@pytest.mark.parametrize("outcome", ['"draw_events"', '"discard_event", redraw = true'])
def test_events_that_would_draw_events_for_ever_are_refused(outcome):
    events = tt.new_game("darkest_night").content.events
    text = "".join(f"[events.{card}]\ndo = [{{ type = {outcome} }}]\n" for card in events)
    with pytest.raises(tt.ContentError, match="might never end"):
        tt.new_game("darkest_night", content=tt.Pack("pack.toml", text))


def test_modifiers_that_add_up_roll_at_most_a_thousand_dice():
    charm = key_with("search_dice", *[1000] * 200)
    game = start("action", hero(items=["key"]), content=charm, rolls=[1] * 1000)
    assert game.choose("search").done().dice_rolled == [1000]


def test_a_hero_who_may_draw_more_events_than_there_are_chooses_among_them_all():
    deck = tt.new_game("darkest_night").content.event_deck
    draws = [card for card in deck if card != "renewal"]
    game = start("event", hero(items=["key"]), content=key_with("event_cards", 400), draws=draws)
    assert set(game.offered("keep")) == game.content.events.keys() - {"renewal"}


@pytest.mark.parametrize("player", [False, True])
@pytest.mark.parametrize("add", [-5, 400])
def test_a_blight_appears_however_many_map_cards_are_drawn_for_it(add, player):
    charm = pack("powers.scouts", f'active_modifiers = [{{ value = "blight_cards", add = {add} }}]')
    game = start(
        "event",
        hero("prince", "forest", "scouts"),
        active("scouts", "forest"),
        content=[charm, pack("events.altar", 'do = [{ type = "create_blight" }]')],
        draws=["altar"],
        necromancer_player=player,
        seed=1,  # up to twenty map cards, and any will do
    )
    while game.decision.kind in ("play_card", "blight"):
        game.choose(game.labels[0])
    assert len(game.done().state.blights["forest"]) == 1
    game.check_invariants()


def test_the_bot_copes_with_a_search_that_draws_fewer_than_no_cards():
    game = start("action", hero(items=["key"]), content=key_with("search_cards", -3))
    assert dn.GAME.heuristic().choose(game.view(0)) != dn.Search()


def test_a_necromancer_who_cannot_be_fought_gives_no_chance():
    ghost = pack("monsters.necromancer", 'replace = true\nname = "Ghost"\norigin = "original"')
    game = start("action", hero(at="ruins"), content=ghost)
    assert game.view(0).odds("attack necromancer") == 0


def test_forgoing_a_die_that_a_power_has_granted_is_in_the_catalogue():
    assert dn.Forgo("prophecy_of_fortune") in tt.new_game("darkest_night").catalogue


def test_a_label_or_a_family_cannot_forge_a_line():
    fields = f'when = "action", label = "a\\nFORGED", {FREE}'
    forger = pack("powers.charge", f'family = "b\\nFORGED"\nabilities = [{{ {fields} }}]')
    game = start("action", hero("knight", "forest", "charge"), content=forger)
    shown = [*map(str, game.legal_actions()), game.content.powers["charge"].text]
    assert sum("forged" in text.lower() for text in shown) == 2
    assert all(text.isprintable() for text in shown)


def test_the_bot_copes_with_a_familiar_card_that_works_at_another_time():
    changed = ability("powers.visions", f'when = "any_time", {FREE}')
    game = start("action", hero("druid", "forest", "visions"), content=changed)
    assert game.offered("use") == ["visions"]
    assert dn.GAME.heuristic().choose(game.view(0)) in game.legal_actions()


def test_the_map_cards_for_a_blight_come_from_the_discards_too():
    def discard_some(state):
        state.map_deck.discard("map_1", "map_2")

    charm = pack("powers.scouts", 'active_modifiers = [{ value = "blight_cards", add = 400 }]')
    table = hero("prince", "forest", "scouts"), active("scouts", "ruins"), discard_some
    assert len(start("blight", *table, content=charm, seed=1).state.drawn_maps) == 20

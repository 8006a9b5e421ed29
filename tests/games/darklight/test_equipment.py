"""Trading, equipment and Channelling."""

from tabletop_engine.games.darklight.cards import ATTRIBUTES
from tabletop_engine.games.darklight.queries.sheets import weight

from .table import (
    accursed,
    attacks,
    beyond,
    dungeon,
    foe,
    lying,
    pack,
    party,
    prepare,
    rule,
    start,
    turn,
    value,
)


@rule("equip.one-per-slot", "equip.inventory-inert", "armour.value")
def test_a_slot_takes_one_item():
    game = prepare(accursed(0, inventory=("chain_hauberk",)))
    assert value(game, 0, "armour") == 4 + 1
    game.choose("equip chain_hauberk")
    assert (party(game, "inventory")[0], value(game, 0, "armour")) == (("dented_cuirass",), 4 + 2)


@rule("equip.either-hand", "equip.two-hands")
def test_two_hands_hold_two_weapons_or_one_great_one():
    game = prepare(accursed(0, inventory=("hand_axe", "greataxe", "sling"))).choose(
        "equip hand_axe"
    )
    assert party(game, "equipped")[0] == ("broken_sword", "dented_cuirass", "hand_axe")
    game.choose("equip sling", "unequip hand_axe", "equip greataxe")
    assert party(game, "equipped")[0] == ("dented_cuirass", "greataxe")


@rule("equip.censer-exorcist-only", "equip.censer-takes-no-slot", "accursed.own-rules-win")
def test_only_the_exorcist_swings_a_censer():
    assert not prepare(accursed(0, inventory=("silver_censer",))).offered("equip")
    game = prepare(accursed(2, inventory=("silver_censer",), belt=("serum",) * 3), seat=2)
    game.choose("equip silver_censer")
    assert (party(game, "equipped")[2], len(party(game, "belt")[2])) == (
        ("iron_mace", "tarnished_censer", "silver_censer"),
        3,
    )


@rule("item.requirement-to-equip")
def test_requirements_bar_equipping_but_not_carrying():
    game = prepare(accursed(0, inventory=("stiletto", "longsword")))
    assert game.offered("equip") == ["longsword"]


@rule("insanity.distressed", "item.requirement-lost")
def test_distress_lowers_attributes_and_drops_gear():
    game = start(
        "events",
        lying("events", "a_memory_returns"),
        accursed(0, (0, 0), insanity=4, equipped=("greataxe",)),
        rolls=[1],
    )
    assert [value(game, 0, name) for name in (*ATTRIBUTES, "health")] == [3, 3, 1, 1, 1, 2, 16]
    assert party(game, "inventory")[0] == ("greataxe",)


@rule("item.weight-limit", "item.overweight-discard", "example.weight-limit")
def test_too_much_weight_is_discarded_at_once():
    laden = accursed(1, inventory=("greataxe", "maul", "longsword"))
    game = attacks(1, laden, lying("chests", "face_down"), draws=["loot", "hand_axe"])
    assert weight(game, party(game, "inventory")[1] + party(game, "equipped")[1]) == 13
    game.choose("search chest", "seat 1").expect("discard", seat=1).choose("discard maul")
    assert game.done().state.loot.discards == ["maul"]


@rule("accursed.belt-limit")
def test_a_full_belt_forces_a_discard():
    game = start(
        "events", lying("events", "abandoned_kit"), accursed(0, (0, 0), belt=("serum",) * 3)
    )
    assert party(game.choose("discard serum"), "belt")[0] == ("serum", "serum", "bandages")


@rule("trade.distance", "trade.window")
def test_trade_reaches_one_tile_and_comes_before_the_turns():
    game = prepare(beyond, accursed(1, (0, 0)), accursed(2, (2, -3))).choose("trade")
    assert game.labels == ["seat 1", "seat 3"]
    game.choose("seat 1", "give broken_sword", "pass").choose("agree", seat=1)
    assert party(game, "inventory")[1] == ("broken_sword",)
    assert not {"trade", "equip broken_sword"} & set(
        turn(1, accursed(1, inventory=("broken_sword",))).labels
    )


@rule("trade.needs-room")
def test_a_trade_is_judged_on_its_result():
    game = prepare(accursed(0, belt=("serum",) * 3), accursed(2, belt=("bandages",) * 3)).choose(
        "trade", "seat 2", "give serum"
    )
    assert "pass" not in game.labels
    assert "serum" in party(game.choose("take bandages", "pass", "agree"), "belt")[2]


@rule("equip.combat-hands-only")
def test_in_combat_only_hands_change():
    game = prepare(foe("lurker", (0, 0)), accursed(0, inventory=("iron_helm", "hand_axe")))
    assert game.labels == ["equip hand_axe", "unequip broken_sword", "trade", "pass"]
    assert "give dented_cuirass" not in game.choose("trade", "seat 1").labels


@rule("example.channelling", "channel.amount", "channel.automatic")
def test_channelling_follows_the_darkness_roll():
    games = [
        start("channelling", dungeon(darkness=die), accursed(3, source=2)).done()
        for die in range(1, 7)
    ]
    assert [party(each, "source")[3] for each in games] == [0, 3, 3, 3, 3, 5]


@rule("channel.replaces-source", "source.never-exorcist")
def test_source_is_not_banked_and_the_exorcist_has_none():
    game = start(
        "channelling", accursed(3, source=2, equipped=()), accursed(2, equipped=("bone_wand",))
    )
    assert party(game, "source") == [0] * 4


@rule("source.never-exorcist")
def test_no_card_gives_the_exorcist_source():
    gift = '{ type = "gain", track = "source", amount = 2 }'
    text = f'[events.pit]\ndo = [{{ type = "each", who = "party", do = [{gift}] }}]'
    game = start("events", lying("events", "pit"), accursed(0, (2, 4)), content=pack(text))
    assert party(game, "source") == [2, 2, 0, 2]

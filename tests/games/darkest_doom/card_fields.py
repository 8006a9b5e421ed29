"""What `python -m tests.card_fields darkest_doom` needs to know of this game."""

from tabletop_engine.testing import table_with

from .table import absorbed, creature, guardian, rival, start, turn, worn

NOT_PLAYED = {
    r"zones\.position": "It is only drawn.",
    r"zones\.colour = .*": "On a building it is refused unless all eight still have one each. "
    "On any other Zone it is only drawn, as the rim.",
    r"pool_tokens\.copies": "It weighs the draw between different backs, and our box has one.",
    r"any has\.most": "Our one card with it counts 2 or 3 Alliances, and the trials set it to 0 or "
    "to 3 and more. test_own_cards.py shows it played.",
}
_TAINT = ("contamination_5", "contamination_6", "contamination_7")


def rare_positions():
    champion = guardian("path", "reaper#1", melee=8, health=8, equipment=worn("warhammer#1"))
    mirror = rival("green_lake", equipment=worn("witch_mirror#1", "oak_buckler#1"), health=8)
    rich = {"coins": 5, "relics": ("stone",) * 3, "wisdom": 8}
    traps = ("spike_pit#1", "tar_pit#1", "cutpurse#1")
    haunted = {"relics": ("lantern",), "spectre": 1}
    hunter = guardian("green_grove", melee=8, health=8)
    leader = absorbed(1, "green_plain"), rival("", *_TAINT)
    lairs = creature("green_lake", "hunter"), creature("green_grove", "leader")
    return [
        turn(hunter, *leader, seed=0),
        start("creatures", absorbed(1, "green_forest"), seed=0),
        turn(guardian("green_mountain", "signal_fire_green", melee=8), seed=0),
        turn(guardian(melee=8, health=8), *lairs, seed=0),
        turn(guardian(**haunted), *lairs, seed=0),
        start("nightfall_turn", guardian(**haunted), *lairs, seed=0),
        turn(guardian(**haunted), table_with(pools=("green_lake", "green_grove")), seed=0),
        turn(
            guardian("", "ember_dart#1", "crimson_lance#1"), rival("green_lake", **haunted), seed=0
        ),
        turn(table_with(round=8), champion, seed=0),
        turn(guardian("", "ember_dart#1", "crimson_lance#1", "wolf_pack#1"), mirror, seed=0),
        turn(
            guardian("", *_TAINT, "exorcist#1", "clear_water#1", "reaper#1", wisdom=8),
            creature("green_lake"),
            creature("green_grove"),
            seed=0,
        ),
        turn(
            guardian("path", "reaper#1", equipment=worn("scouts_lamp#1"), **rich),
            rival(
                "",
                *traps,
                "rockslide#1",
                "undertow#1",
                wisdom=8,
                traps=("monolith", "winter_mountain"),
            ),
            seed=0,
        ),
        turn(
            guardian("", "reaper#1", equipment=worn("scouts_lamp#1"), **rich),
            rival("", *traps, traps=("green_lake", "green_grove"), **rich),
            seed=0,
        ),
        *(
            turn(guardian("path", ap=1), rival("", "rockslide#1", traps=(goal,) * 2), seed=0)
            for goal in ("monolith", "winter_mountain")
        ),
    ]

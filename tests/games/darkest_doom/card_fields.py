"""What `python -m tests.card_fields darkest_doom` needs to know of this game."""

from tabletop_engine.testing import table_with

from .table import creature, guardian, rival, turn, worn

NOT_PLAYED = {
    r"zones\.position": "It is only drawn.",
    r"zones\.colour = .*": "On a building it is refused unless all eight still have one each. "
    "On any other Zone it is only drawn, as the rim.",
}
_TAINT = ("contamination_5", "contamination_6", "contamination_7")


def rare_positions():
    champion = guardian("path", "reaper#1", melee=8, health=8, equipment=worn("warhammer#1"))
    mirror = rival("green_lake", equipment=worn("witch_mirror#1", "oak_buckler#1"), health=8)
    rich = {"coins": 5, "relics": ("stone",) * 3, "wisdom": 8}
    traps = ("spike_pit#1", "tar_pit#1", "cutpurse#1")
    return [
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
    ]

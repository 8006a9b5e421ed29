"""What `python -m tests.card_fields darkest_night` needs to know of this game."""

from tabletop_engine.testing import table_with

from .table import active, blights, hero, start

NOT_PLAYED = {
    r"locations\.position": "It is only drawn.",
    r"(powers|artifacts)\.tactics\.conditions: (own_turn|another_tactic)": (
        "They always hold while a tactic is being chosen, so the card does what it says."
    ),
}


def rare_positions():
    chests = {"items": ["treasure_chest", "blood_ring", "key"]}
    oaths = "oath_of_defense", "oath_of_valor", "oath_of_vengeance", "charge", "sprint"
    knight = hero("knight", "ruins", *oaths, secrecy=0, items=["relic", "magic_mask"])
    acolyte = hero("acolyte", "forest", "call_to_death", "false_life", "final_rest", **chests)
    rogue = hero("rogue", "forest", "diversion", "sap", "vanish", seat=1, items=["ghost_mail"])
    diverted = active("diversion", "forest", "lich"), table_with(necromancer="forest")
    crowd = blights("forest", "corruption", "lich", "shroud", "taint")
    tables = [
        ("event", knight, active("oath_of_vengeance"), blights("ruins", "spies")),
        ("action", knight, active("oath_of_defense"), blights("ruins", "confusion")),
        ("action", acolyte, rogue, blights("forest", "lich", "spies")),
        ("action", hero("seer", "forest", "prediction", **chests), rogue, crowd),
        ("darkness", acolyte, rogue, *diverted, blights("forest", "lich")),
        ("darkness", hero("priest", "ruins", "censure", secrecy=0, **chests)),
    ]
    forms = "wolf_form", "raven_form", "visions", "camouflage"
    druid = hero("druid", "forest", *forms, items=["blood_ring", "key"]), active("wolf_form")
    tables += [(at, *druid, blights("forest", "lich", "spies")) for at in ("event", "action")]
    tables += [("action", hero("knight", "monastery", *oaths, **chests), active("oath_of_valor"))]
    runes = hero("wizard", "ruins", "rune_of_misdirection", "rune_of_interference", **chests)
    runes = runes, active("rune_of_misdirection"), blights("ruins", "spies", "corruption")
    tables += [(at, *runes) for at in ("action", "darkness")]
    sites = "ancient_defense", "counterspell"
    scholar = hero("scholar", "forest", *sites), *[active(each, "forest") for each in sites]
    tables += [(at, *scholar, blights("forest", "spies", "taint")) for at in ("event", "action")]
    seer = hero("seer", "forest", "prediction", saved_dice=(1, 6), items=["blood_ring", "key"])
    tables += [("event", seer, blights("forest", "lich"))]
    caught = hero("druid", "ruins", *forms, secrecy=0, items=["magic_mask", "key"])
    tables += [("event", caught, *more) for more in ([], [active("wolf_form")])]
    tables += [("action", hero("druid", "forest", *forms, **chests), blights("forest", "lich"))]
    return [start(*table, through="round", seed=0) for table in tables]

"""What `python -m tests.card_fields darkest_night` needs to know of this game."""

from tabletop_engine.testing import table_with

from .table import active, blights, hero, start

_IN_PROGRESS = "rolling|fate_at_least|attacking|against_necromancer|another_tactic|successes"
_IN_PROGRESS += "|rolled_a_one"
_WHERE_THEY_BELONG = "any_time|after_roll"
NOT_PLAYED = {
    r"locations\.position": "It is only drawn.",
    r"(powers|artifacts)\.tactics\.conditions: (own_turn|another_tactic)": (
        "They always hold while a tactic is being chosen, so the card does what it says."
    ),
    rf"(an ability at '(?!({_WHERE_THEY_BELONG})')\w*'|a modifier of \w+ if): ({_IN_PROGRESS})": (
        "These conditions read only what is in progress, and are shown to work after a roll. Where "
        "that can never be in progress they are refused (test_clauses.py). Elsewhere it can be, as "
        "in a free action that a combat gives, but play seldom goes there."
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
    return [start(*table, through="round", seed=0) for table in tables]

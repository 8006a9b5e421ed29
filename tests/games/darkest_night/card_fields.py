"""What `python -m tests.card_fields darkest_night` needs to know of this game."""

import re

from tabletop_engine.testing import table_with

from .table import active, blights, hero, start
from .witnesses import claims_shown

_ON_POWERS = "grant|deactivate|deactivate_family|may_activate|refresh_others"
_RARE = "caught|attack_failed|blight_destroyed|location_clear|exhaustion|no_bonuses|no_grace_gain"
_RARE += "|necromancer_turn_ends"
_SHOWN = "A scenario in test_rare_moments.py shows it."
_NESTED = "A scenario in test_nested_moments.py shows it."

NOT_PLAYED = {
    "|".join(map(re.escape, claims_shown())): _NESTED,
    r"locations\.position|artifacts\.family": _SHOWN,
    r"(powers|artifacts)\.tactics\.conditions: (own_turn|another_tactic)": _SHOWN,
    rf"an ability at '({_RARE})': ({_ON_POWERS})": _SHOWN,
    rf"powers\.active_abilities: (optional at '({_RARE})'|{_ON_POWERS})": _SHOWN,
    r"(finds\.do|(items|artifacts)\.abilities): (may_activate|deactivate_family)": _SHOWN,
    r"(items|artifacts)\.abilities: (use_saved_dice|compulsory at 'pray')": _SHOWN,
    r"(powers|artifacts|items|blights)\.\w*abilities: (against_necromancer|rolled_a_one)": _NESTED,
    r"powers\.tactics\.after: (fate_at_least|against_necromancer)": _NESTED,
    r"blights\.abilities: (fate_at_least|rolling)": _NESTED,
    r"an ability at '(no_bonuses|no_grace_gain)': (summon_necromancer|own_turn)": _SHOWN,
    r"an ability at ('learned': deactivate_family|'grace_gain': discard_event)": _SHOWN,
    r"powers\.active_modifiers: (prediction_dice|each_prayer_die)": _SHOWN,
    r"powers\.active_abilities: use_saved_dice": _SHOWN,
    r"artifacts\.abilities: optional at 'exhaustion'": _SHOWN,
    r"items\.green_backed|any bless\.reward": "A scenario in test_own_cards.py shows it.",
    r"numbers\.darkness_for_more_might": "A scenario in test_numbers.py shows it.",
    r"any CardAbility\.optional|a modifier of (might|blight_cards) if: own_turn": _SHOWN,
    r"any CardAbility\.asks_at has '(grace_gain|exhaustion|cost|no_bonuses)'": _SHOWN,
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

"""What the bot thinks things are worth, in keys. An unlisted card gets a middling value."""

from typing import Final

from ..aliases import Position
from ..cards import MONASTERY
from ..state import Hero

HEROES: Final = {
    "scholar": 9, "seer": 8, "rogue": 7, "druid": 6, "priest": 5, "knight": 4, "prince": 3,
    "wizard": 2,
}  # fmt: skip
POWERS: Final = {
    "research_materials": 9, "raven_form": 9, "scouts": 6, "foreknowledge": 6, "divination": 6,
    "dowse": 5, "eavesdrop": 5, "preparation": 5, "thoroughness": 5, "foresight": 5, "vanish": 5,
    "premonition": 5, "camouflage": 5, "sprint": 5, "charge": 5, "sanctuary": 5, "strategy": 5,
    "invisibility": 5, "prophecy_of_fortune": 5, "contacts": 4, "visions": 4, "shadow_cloak": 4,
    "animal_companion": 4, "loyalty": 4, "skulk": 4, "prophecy_of_safety": 6, "reckless_abandon": 4,
    "lightning_strike": 4, "teleport": 3, "final_rest": 3, "intercession": 3, "benediction": 3,
    "oath_of_purging": 3, "vines": 4, "ancient_sword": 3, "destiny": 3, "consecrated_blade": 3,
    "calm": 4, "censure": 3, "inspire": 2, "false_life": 2, "dark_veil": 2, "sabotage": 2,
}  # fmt: skip
TACTIC_COSTS: Final = {
    "ambush": 0.1, "sanctuary": 0.08, "final_rest": 0.2, "reckless_abandon": 0.3, "vines": 0.05,
    "fiendfire": 0.05, "leech_life": 0.3,
}  # fmt: skip
FINDS: Final = {
    "key": 1.0, "epiphany": 0.45, "artifact": 0.4, "supply_cache": 0.38, "forgotten_shrine": 0.35,
    "treasure_chest": 0.3, "waystone": 0.3, "vanishing_dust": 0.15, "bottled_magic": 0.15,
}  # fmt: skip
GRACE: Final = 0.16
SECRECY: Final = 0.03
_BLIGHTS: Final = {
    "desecration": 2.0, "lich": 0.5, "dark_fog": 0.6, "zombies": 0.25, "shades": 0.3,
    "vampire": 0.35, "skeletons": 0.35, "spies": 0.2, "curse": 0.2, "corruption": 0.25,
    "confusion": 0.25, "taint": 0.05,
}  # fmt: skip


def blight(name: str) -> float:
    return _BLIGHTS.get(name, 0.1)


def removal(at: Position, location: str, name: str) -> float:
    """What it is worth to destroy this blight."""
    state, numbers = at.state, at.content.numbers
    crowd = len(state.blights[location])
    if name in at.content.modifiers["extra_darkness"].blights.cards:
        return blight(name) * max(0.4, 1 - state.darkness / (numbers.most_darkness * 4 / 3))
    if location == MONASTERY:
        return 0.35 * crowd + blight(name) + (0.6 if name == "taint" else 0)
    useful = 1.3 if location in state.undiscovered or location == "ruins" else 0.6
    return useful * blight(name) + (0.3 if crowd == numbers.most_blights else 0.05)


def grace(hero: Hero) -> float:
    """The last points are the dear ones."""
    return GRACE * (4.0, 2.0, 1.3)[hero.grace] if hero.grace < 3 else GRACE


def event_option(hero: Hero, label: str) -> float:
    costs = {
        "spend_grace": grace(hero),
        "lose_grace": grace(hero) * bool(hero.grace),
        "cancel": grace(hero) + 0.2,
        "spend_secrecy": -0.01,
        "lose_secrecy": 2 * SECRECY,
        "darkness": 0.3,
        "exhaust": 0.1,
        "decline": 0.0,
    }
    return -costs.get(label, 0.3)

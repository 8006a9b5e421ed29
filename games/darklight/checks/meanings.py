"""What each value means that a card's `bonus` or a `Boon` can change."""

from collections.abc import Mapping
from typing import Final

VALUES: Final[Mapping[str, str]] = {
    "strength": "The Attribute that adds to melee Damage and to the weight limit.",
    "endurance": "The Attribute that adds to Armour, resists Poison and sets a Quest's Stamina.",
    "agility": "The Attribute that adds to Evasion.",
    "perception": "The Attribute that adds to ranged Damage.",
    "mind": "The Attribute from which a caster Channels Source.",
    "charisma": "The Attribute that limits Faith, to twice its score.",
    "health": "The Wounds at which a character dies.",
    "sanity": "The Insanity at which an Accursed is Distressed. At twice as much they are lost.",
    "movement": "The squares in one move.",
    "initiative": "An Accursed's place in the order of turns In Combat, highest first.",
    "belt": "How many Consumables an Accursed can hold.",
    "melee_attacks": "The melee attacks in a turn.",
    "melee_hit": "Taken off the number that a melee attack needs To Hit.",
    "melee_damage": "Added to the Damage of a melee hit.",
    "ranged_attacks": "The ranged attacks in a turn.",
    "ranged_hit": "Taken off the number that a ranged attack needs To Hit.",
    "ranged_damage": "Added to the Damage of a ranged hit.",
    "armour": "Taken off Damage, together with Endurance.",
    "evasion": "Added to Agility. Evading takes half of the total, rounded up, off the Damage.",
    "fire_resistance": "A d6 of this or less prevents Fire-based Wounds.",
    "poison_resistance": "A d6 of this or less prevents being Poisoned.",
    "casting": "Added to the total of the Source dice for a Spell.",
    "source": "Added to the Source that is Channelled, unless the Darkness Roll is 1.",
    "rerolls": "How many To Hit dice an Accursed may roll again in a turn.",
    "light": "Above 0, an Accursed lights their own tile.",
    "cleave": "Above 0, any single melee weapon can Cleave.",
    "ignores_threat": "Above 0, an Accursed is never held by a Monster's Threat.",
    "immune_ignited": "Above 0, a character cannot be Ignited.",
    "immune_poisoned": "Above 0, a character cannot be Poisoned.",
    "immune_prone": "Above 0, a character cannot be knocked Prone.",
}

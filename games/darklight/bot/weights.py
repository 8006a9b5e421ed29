"""What the heuristic weighs. `tabletop-engine tune` fits these."""

from typing import Final

from attrs import frozen

from tabletop_engine.core import weight


@frozen(kw_only=True, cache_hash=True)
class Weights:
    """The unit is one Wound on an Accursed."""

    # Harm.
    life: float = weight(22.0, "A death, beyond its Wounds")
    threat_rounds: float = weight(2.0, "The Rounds of a Monster's attacks that killing it spares")
    kill_share: float = weight(0.5, "The share of that which only the killing blow earns")
    monster_wound: float = weight(0.3, "A Wound on any Monster")
    unengaged: float = weight(0.75, "The share that counts of a Melee Monster with no Target")
    urgent_healing: float = weight(1.6, "Healing a Wound of one who is near death in a fight")
    low_health: float = weight(6.0, "The Health at which death is near")
    ignited: float = weight(3.5, "The Wounds that being Ignited comes to")
    poison: float = weight(3.0, "The Wounds that a Poison Token comes to")
    prone: float = weight(2.5, "An Accursed's being Prone")
    floored: float = weight(0.2, "A Monster's being Prone, in Rounds of its attacks")
    push: float = weight(0.2, "A Monster's being pushed away")
    insanity: float = weight(3.0, "A point of Insanity")
    hardship: float = weight(8.0, "Fatigue, an Illness, a Severe Wound or an Injury")
    # What is spent.
    stamina: float = weight(0.9, "A point of Stamina")
    tumble: float = weight(2.2, "A point of Stamina that goes on a Tumble")
    faith: float = weight(1.4, "A point of Faith")
    spare_faith: float = weight(0.3, "A point of Faith, when no more can be held")
    source: float = weight(0.15, "A Source die")
    soul: float = weight(0.6, "A Soul")
    crown: float = weight(0.08, "A Crown")
    keep: float = weight(1.2, "Keeping a card that is used up, as a share of its usual worth")
    keep_at_the_end: float = weight(0.55, "The same in the Quest's last fight")
    heart: float = weight(19.0, "A Use of the Cursed Heart")
    heart_at_the_end: float = weight(14.0, "The same in the Quest's last fight")
    raising: float = weight(10.0, "A return to life, beyond the Wounds healed")
    # What cards bring.
    treasure: float = weight(4.0, "A Loot card, a Chest or an item")
    level: float = weight(20.0, "A Level")
    learning: float = weight(3.0, "A new Spell or Miracle")
    encounter: float = weight(10.0, "A fight that a card starts")
    darkness: float = weight(2.0, "A move of the Darkness Marker, an Event or a Dread Roll")
    day: float = weight(1.0, "A day of a Journey")
    reputation: float = weight(0.5, "A point of Reputation")
    unknown: float = weight(1.0, "An outcome that the bot does not know, such as a house rule's")
    unknown_cost: float = weight(0.5, "A cost that it does not know")
    # Values, for a fight.
    armour: float = weight(2.0, "A point of Armour")
    endurance: float = weight(2.5, "A point of Endurance")
    attack: float = weight(4.0, "One more attack")
    to_hit: float = weight(2.0, "+1 To Hit")
    health: float = weight(0.7, "A point of Health")
    channelling: float = weight(3.0, "One more Source each Round")
    evasion: float = weight(0.4, "A point of Evasion")
    minor_value: float = weight(0.2, "A point of a Resistance, Belt or Initiative, or an Immunity")
    other_value: float = weight(1.0, "A point of any other value")
    brief: float = weight(0.35, "The share of that for a turn or a Round")
    lasting: float = weight(1.5, "The same for a Quest, or for days")
    long_fight: float = weight(8.0, "The Monsters that make a fight count double")
    catalyst: float = weight(30.0, "A Catalyst, to one who casts Spells")
    casting_in_armour: float = weight(4.0, "Armour's hindrance to one who casts Spells")
    light: float = weight(0.5, "An item that gives light")
    uses: float = weight(1.5, "How often in a fight a card's lasting rule comes into play")
    # A card that is not yet in use is judged against a usual fight.
    usual_health: float = weight(6.0, "A usual Monster's Health")
    usual_armour: float = weight(2.0, "A usual Monster's Armour")
    usual_threat: float = weight(3.5, "The Wounds that a usual Monster deals in a Round")
    usual_wounds: float = weight(5.0, "The Wounds that an Accursed usually has")
    crowding: float = weight(0.3, "The share of an area's other squares that hold a Monster")
    demons: float = weight(0.2, "The share of Monsters that are Demons")
    seldom: float = weight(0.15, "How often a cure or a return to life is called for")
    # Where to stand.
    exposure: float = weight(0.3, "A Wound that the Monsters could deal to a square")
    approach: float = weight(0.5, "A step towards the Monsters or the goal")
    standoff: float = weight(0.3, "Each of two steps that a shooter keeps from the Monsters")
    casting_place: float = weight(4.0, "A square from which a caster sees a Monster")
    together: float = weight(5.0, "The squares within which the party gathers to open a Door")
    fit: float = weight(3.0, "The Wounds on one Accursed that are worth healing before a Door")
    # Between Quests.
    errand: float = weight(1.5, "The least gain for which to visit a Location")
    shopping: float = weight(5.0, "A Marketplace, with things to sell or an empty Belt")
    purse: float = weight(40.0, "The Crowns below which spare Souls are sold")
    spare_souls: float = weight(6.0, "The Souls that are sold at a time")
    uneasy: float = weight(2.0, "The Insanity above which the party makes for a Settlement")


USUAL: Final = Weights()

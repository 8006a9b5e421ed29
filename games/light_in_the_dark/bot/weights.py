"""What the heuristic weighs. `tabletop-engine tune` fits these."""

from attrs import frozen

from tabletop_engine.core import weight


@frozen(kw_only=True)
class Weights:
    # Turning aside, in Move actions.
    item_token: float = weight(3.0, "An Item token, with room for the Item")
    spare_item_token: float = weight(1.5, "An Item token, with no room for it")
    herb: float = weight(1.0, "A first Herb, against a Village that bars the way")
    quest_herb: float = weight(2.5, "A Herb that the active Quest needs")
    quest_cure: float = weight(3.0, "Healing a Village for the active Quest")
    quest_kill: float = weight(0.3, "An Enemy that the active Quest names")
    hunt: float = weight(0.5, "An Enemy's reward, for each point of Health that it nets")
    haste: float = weight(8.0, "The spare Move actions below which errands count for less")
    run_up: float = weight(3.0, "The points that a Hero at risk keeps for after exploring")
    at_risk: float = weight(
        7.5, "A Hero is at risk while Health and lead in Strength are below this"
    )
    # Fights.
    health: float = weight(6.0, "A point of Health, divided by the Health that the Hero has")
    speed: float = weight(4.0, "A point of Speed, likewise")
    late_speed: float = weight(1.0, "The same, once the Boss is out")
    strength: float = weight(12.0, "A point of Strength, likewise")
    wound: float = weight(1.0, "How much dearer a wound is than a point of Health")
    death: float = weight(15.0, "Dying in a fight, in points of Health")
    detour: float = weight(3.0, "The steps that it is worth to spare a point of Health")
    # Items, in points of Health.
    weapon: float = weight(3.0, "Holding an Item, for each point of Strength that it adds")
    gain: float = weight(2.0, "A use that raises a stat")
    block: float = weight(1.0, "A use that cancels a wound")
    charm: float = weight(0.9, "A use that doubles a die")
    reroll: float = weight(0.7, "A use that rolls again")
    poison: float = weight(0.5, "A use that takes a die from the Enemy")
    push: float = weight(1.0, "A use that pushes the Enemy away, or jumps over it")
    other_use: float = weight(0.3, "Any other use")
    thrift: float = weight(0.6, "The share of its worth for which a use is kept for the Boss")

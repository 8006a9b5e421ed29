"""What the heuristic weighs. `tabletop-engine tune` fits these."""

from attrs import frozen

from tabletop_engine.core import weight


@frozen(kw_only=True)
class Weights:
    # Turning aside, in Move actions.
    item_token: float = weight(2.5, "An Item token, with room for the Item")
    spare_item_token: float = weight(2.2, "An Item token, with no room for it")
    herb: float = weight(0.6, "A first Herb, against a Village that bars the way")
    quest_herb: float = weight(2.2, "A Herb that the active Quest needs")
    quest_cure: float = weight(1.5, "Healing a Village for the active Quest")
    quest_kill: float = weight(0.3, "An Enemy that the active Quest names")
    hunt: float = weight(1.0, "An Enemy's reward, for each point of Health that it nets")
    short_cut: float = weight(3.0, "The steps that healing a Village must save")
    haste: float = weight(16.0, "The spare Move actions below which errands count for less")
    # Fights.
    health: float = weight(5.0, "A point of Health, divided by the Health that the Hero has")
    speed: float = weight(8.0, "A point of Speed, likewise")
    late_speed: float = weight(1.0, "The same, once the Boss is out")
    strength: float = weight(18.0, "A point of Strength, likewise")
    stakes: float = weight(9.3, "Doubling the chance to survive the game, in points of Health")
    fights: float = weight(1.5, "The fights that each Terrain card to come will force")
    swiftness: float = weight(1.1, "How much a reward of Speed counts beside that")
    detour: float = weight(2.0, "The steps that it is worth to spare a point of Health")
    guard: float = weight(1.0, "The Move actions that such a point takes from an errand")
    # Items, in points of Health.
    weapon: float = weight(4.0, "Holding an Item, for each point of Strength that it adds")
    gain: float = weight(2.0, "A use that raises a stat")
    block: float = weight(1.0, "A use that cancels a wound")
    charm: float = weight(0.9, "A use that doubles a die")
    reroll: float = weight(0.7, "A use that rolls again")
    poison: float = weight(0.5, "A use that takes a die from the Enemy")
    push: float = weight(1.0, "A use that pushes the Enemy away, or jumps over it")
    other_use: float = weight(0.3, "Any other use")
    thrift: float = weight(0.35, "The share of its worth for which a use is kept for the Boss")

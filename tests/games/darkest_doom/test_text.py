"""The text of a card says what its data does."""

import pytest

import tabletop_engine as tt

OURS = {
    "zones.green_citadel": "It is the green Citadel, adjacent to Green Forest, ",
    "guardians.urian": "3 Melee, 2 Witchcraft, 3 Wisdom and 4 Health. Blood Step: once a phase",
    "equipment.tainted_axe": "To play it, gain 1 Contamination card. In a battle, if you are the",
    "equipment.longbow": "targeting a Guardian or Creature within 2 Zones, you may battle",
    "equipment.healing_flask": "It has 3 Decay tokens. To play it, pay 1 Coin. On your turn, you "
    "may heal 1 Harm.",
    "traps.cutpurse": "have the target lose 2 Coins, and then you gain 2 Coins.",
    "traps.rockslide": "It is free to play. When your Trap catches a target, if the target is in "
    "a Mountain or Plain,",
    "encounters.stonemasons": "remove 1 Dark Filament from the target, then gain 1 Daily Fame.",
    "encounters.relic_dealer": "pay 2 Action Points and 3 Coins. On your turn, you may gain a "
    "Sigil's Stone.",
    "encounters.agitator": "a Guardian anywhere, you may have the target lower one Alliance by 2 "
    "points.",
    "encounters.travelling_bard": "if you have at least 2 Allied Citadels,",
    "encounters.old_librarian": "draw 2 Spell cards.",
    "encounters.haunted_ruin": "(on a pass, gain 3 Daily Fame, then gain 2 Coins; on a failure, "
    "suffer 1 Harm).",
    "spells.reaper": "gain 2 Swords and 1 Shield. Its Crimsonfate Power shows Sword or Shield.",
    "achievements.scholars_errand": "Once you complete a Quest, gain 1 Daily Fame. Once you play "
    "a Spell twice,",
    "events.black_rain": "Generate Dark Pools, then add a Dark Filament to the purple Citadel. "
    "Have each Guardian remove 1 Decay token from each",
    "events.bad_omen": "Resolve a Dawn Eclipse, then generate Creatures,",
    "creature_attacks.claws_of_frenzy": "A Beater has 2 attacks and 2 Harm supply. A Hunter",
    "bot_cards.bot_1": "purple gains 2 Daily Fame and attacks the nearest player within 3 Zones; "
    "orange gains 1 Daily Fame.",
    "spectre.lake_spectre": "slot. For each of its Lanterns, gain 1 Sword and 1 Shield in a "
    "battle.",
}
PACK = """
[traps.spike_pit]
trigger = "leaves"
[creature_attacks.claws_of_frenzy]
beater = { attacks = 1, harm_supply = 2, fame = 0 }
[spectre.lake_spectre]
symbols = ["priestess", "priestess"]
per_lantern = []
dice_per_lantern = 1
[[zones.green_lake.on_entry]]
type = "either"
first = [{ type = "gain_relic", relic = "urn" }]
second = [{ type = "gain_moth" }]
[guardians.roana.power]
when = "before_roll"
limit = { per = "round" }
conditions = [
    { type = "has", what = "melee", least = 2, most = 3 },
    { type = "is_guardian", sheet = "roana" },
]
do = [{ type = "add_dice", count = -1 }]
"""
YOURS = {
    "traps.spike_pit": "It is set off when a figure leaves your token's Zone.",
    "creature_attacks.claws_of_frenzy": "1 attack and 2 Harm supply, and is worth 0 Daily Fame.",
    "spectre.lake_spectre": "gain 2 High Priestesses. For each of its Lanterns, gain 1 more die "
    "in a battle.",
    "zones.green_lake": "When you enter it, either gain an Elders' Urn, or gain a White Moth.",
    "guardians.roana": "if you have 2 to 3 Melee and you are Roana, you may roll 1 die fewer, "
    "once per round.",
}


@pytest.mark.parametrize(("packs", "texts"), [([], OURS), ([tt.Pack("p.toml", PACK)], YOURS)])
def test_it_says_who_does_what(packs, texts):
    content = tt.new_game("darkest_doom", content=packs).content
    for name, words in texts.items():
        section, card = name.split(".")
        assert words in getattr(content, section)[card].text


BOARDS = """
[player_board]
extra_hand = 2
creature_movement = { coins = 1, mana = 2 }
[leader_power]
harm_cancelled = 0
bonus = { attacks = 1, harm_supply = 2 }
per_contamination = { attacks = 0, harm_supply = 1 }
extra_steps = 1
"""


def test_the_sections_that_are_not_cards_have_text_too():
    ours = tt.new_game("darkest_doom").content
    assert ours.player_board.text == (
        "No Stat rises above 8. Your hand limit is your Wisdom. To move a Creature, pay 1 Action "
        "Point."
    )
    assert "A turn has 5 Action Points." in ours.tracks.text
    assert "1 Daily Fame, or 3 if you declared it from at least 3 Zones away" in ours.numbers.text
    yours = tt.new_game("darkest_doom", content=tt.Pack("p.toml", BOARDS)).content
    assert (
        "Wisdom plus 2. To move a Creature, pay 2 Mana Petals and 1 Coin."
        in yours.player_board.text
    )
    assert yours.leader_power.text == (
        "Your Leader gains 1 attack and 2 Harm supply. For each Contamination card in your hand, "
        "your Leader gains 0 attacks and 1 Harm supply. Your Leader moves 1 more Zone."
    )

"""What `tests.card_fields` needs to know of Gloom of Kilforth."""

from tabletop_engine.games import gloom_of_kilforth as gk
from tabletop_engine.testing import table_with

from .table import CITY, WOOD, ancient, gloom, hero, lying, start

SPLIT_BY = {"encounters": "kind", "nights": "kind", "rewards": "kind"}

_FACED = r"(finales|ancients|ancient_abilities|plots|(encounters|nights)\[\w+\])"
_FACED_BY_SECTION = "(finales|encounters|ancients|ancient_abilities|plots)"
_OF_THE_HERO = (
    "discard_rumour|discard_loot|sacrifice_asset|pay_loot|pay_asset|expose|unveil|in_gloom"
    "|in_terrain|skill_level"
)
_OF_A_TEST_OR_BATTLE = (
    "testing|passed|failed|reroll|raise_die|add_success|wound_foe|bolster|seize_surprise|grant"
)
_CAN_COME_INSIDE = "revealed|enters_play|leaves_play|trophy|victory|hero_defeated|gloom_falls"
NOT_PLAYED = {
    rf"an ability at '({_CAN_COME_INSIDE})': ({_OF_A_TEST_OR_BATTLE})": (
        "A Deed or a second ability must bring the moment into a Test or a battle. See "
        "test_rare_text.py"
    ),
    r"an ability at '((after_roll|tested)': seize_surprise|break_camp': (is_hidden|expose)"
    r"|gloom_falls': (gain_ap|spend_ap|against))": (
        "It takes a second ability, which calls for the Test, hides the hero or spreads gloom by "
        "day, or a keyword that a location has. See test_rare_text.py"
    ),
    rf"(an ability at '\w+'|.*abilities): ({_OF_THE_HERO})": (
        "It reads and changes its hero alone, whatever the moment and the card, and works in "
        "test_vocabulary.py. Where there is no such hero, the loader refuses it"
    ),
    r"an ability at 'hp_lost': (reroll|raise_die)": (
        "It takes a second ability, which costs the HP or the card after a roll. See "
        "test_dead_text.py"
    ),
    r"(.* at '(action|revealed|enters_play|confront|chapter|camp)'|finales.abilities): defeat": (
        "The keywords that are tried are an Enemy's, and no hero stands beside an Enemy then. "
        "test_rare_text.py shows each with a Quest"
    ),
    _FACED_BY_SECTION + r"\.abilities: against": (
        "The card faced is then the one with the ability, which lacks the keywords that are tried. "
        "test_rare_text.py gives it one"
    ),
    r"an ability at '(confront': remove_obstacle|hp_lost': passed)": (
        "Another ability must first place the obstacle or cost the HP. See test_rare_text.py"
    ),
    r"\w+\[(enemy\].reward = 'item|place\].reward = 'title|quest\].reward = 'spell"
    r"|stranger\].reward = 'ally)'": "That is the icon which its kind has anyway",
    r"an ability at 'chapter': remove_obstacle|nights.abilities: testing": (
        "The card must also be in play, which these stretches seldom bring. See test_rare_text.py"
    ),
    r"(encounters|nights)\[stranger\]\.(sneak|modifiers: foe_sneak)"
    r"|totems.abilities: optional at 'enters_play'|an ability at '(camp': grant|trophy': defeat)": (
        "These stretches seldom bring it about. See test_rare_text.py"
    ),
    r"any has_keyword\.keyword": "Heroes lack the keywords tried. See test_vocabulary.py",
    r".*\.keywords": "A keyword has no effect of its own, and any card may refer to it",
    r"nights\[\w+\]\.terrain = .*": "On a Night card the terrain is only a keyword",
    r"(encounters|nights)\[(enemy|stranger)\]\.(study|influence)": (
        "The rulebook prints such values on foes. They name an attribute for an Overcome's Trophy"
    ),
    _FACED + r"\.immune has .*": (
        "One test, `is_blank`, reads every type on every card that is faced. It tells only if the "
        "hero has such a card with a bearing on that very Test, as in test_interplay.py"
    ),
    _FACED + r"\.(bonus\.|modifiers: )(fight|study|sneak|influence)": (
        "The four attributes are read alike. One that this card is not Tested in tells only "
        "through a swap, an evasion or a Spell's minimum"
    ),
}

KEEP = "spire_tor"
ASSETS = ["castellan_standard", "martyr", "silver_tongue", "lucky_coin", "berserker_axe", "mend"]
SKILLS = ("second_wind", "battle_mage", "backstab")
FOES = [["kobold"], ["cleric"], ["spider_nest"], ["seal_the_rift"], ["marsh_hag", "devil"]]
CROWD = ["marsh_hag", "horse_thief", "false_prophet", "gloom_stalker", "briar_imp", "gargoyle"]
NIGHT_CARDS = ["troll_king", "slaver_prince", "obsidian_vault", "free_the_seer"]


def veteran(at=WOOD, chapter=gk.COMPLETE, **more):
    """A hero with something of every kind to use, gain and lose."""
    fields = {
        "assets": ASSETS[chapter != gk.COMPLETE :],
        "skills": SKILLS,
        "granted_skills": SKILLS,
        "veiled": ("second_wind",),
        "loot": ["salve", "smoke_bomb", "pony"],
        "rumours": ["farmer", "remote_town", "hill_ogre", "abbot"],
        "gold": 9,
        "fate": 2,
        "hp": 4,
    }
    return hero(at, chapter=chapter, **fields | more)


def rare_positions():
    noble, mate = lying("druid", "outlaw_queen", at="deepdelve"), hero(seat=1, chapter=gk.COMPLETE)
    plots = table_with(plots={"wreckers": "thornbrake", "toppled_throne": WOOD})
    blocked = table_with(obstacles={WOOD: 1, KEEP: 1, CITY: 1}, weather="black_frost")
    tables = [
        [veteran(hp=8, ap=0), ancient(damage=2), plots, blocked, gloom(WOOD)],
        [veteran(hp=7, ap=0), ancient(damage=2), plots],
        [veteran(KEEP, gk.FINALE, ap=4, hidden=True), blocked, gloom(KEEP)],
        [veteran(KEEP, gk.FINALE, ap=4), lying("lost_caravan", "bone_peddler", at=KEEP)],
        [veteran("barley_reach", 1), blocked],
        [veteran("thornbrake", 1), gloom("thornbrake"), plots],
        [veteran(CITY, 1), blocked, gloom(CITY)],
        [veteran(WOOD, 1), gloom(WOOD), blocked],
        [veteran(KEEP, gk.FINALE, attempts=(gk.Attempt("storm_the_keep", "fight", 5),))],
        [veteran(hidden=True, enemy_tokens=("cleric",)), lying("cleric")],
        [veteran(hidden=True, enemy_tokens=("slaver_prince",)), lying("slaver_prince")],
        [veteran(hp=1), lying("devil", "lost_caravan"), gloom(WOOD, CITY), blocked],
        *([veteran(hidden=n % 2 == 0), lying(*cards), blocked] for n, cards in enumerate(FOES)),
        *([veteran(), lying(*cards, "lost_caravan"), gloom(WOOD)] for cards in FOES),
        *([veteran(), lying(card), blocked] for card in NIGHT_CARDS),
    ]
    prey = lying("lost_caravan", "seal_the_rift", at=KEEP)
    tables += 3 * [
        [hero(KEEP, chapter=gk.FINALE, attempts=(gk.Attempt("storm_the_keep", "fight", 5),)), prey],
        [hero(KEEP, hero_class="wizard"), prey, lying("read_the_bones", at=KEEP)],
        [hero(hidden=True, enemy_tokens=("cleric", "farmer")), lying("cleric", "farmer")],
        [veteran("cinder_steps", gk.FINALE, saga="steal_artefact")],
    ]
    in_the_light = lying(*NIGHT_CARDS, at="lark_heath")
    vault = (gk.Attempt("obsidian_vault", "sneak", 9),)
    seer = (gk.Attempt("free_the_seer", "study", 9),)
    chapter = {"gold": 5, "rumours": ["farmer", "devil", "kobold"]}
    crowd = lying(*CROWD, at="thornbrake")
    tables += [
        [hero(hp=1), lying("devil"), in_the_light],
        [hero(), in_the_light],
        *3 * [[hero(attempts=vault), lying("obsidian_vault")]],
        *2 * [[hero(attempts=seer), lying("free_the_seer")]],
        *3 * [[hero(**chapter), blocked]],
        [hero(), lying("troll_king"), crowd],
        [veteran(), lying("kobold"), crowd],
        [veteran(), lying("bog_wight"), crowd],
        [veteran(CITY), crowd],
    ]
    games = [start("turn", noble, *table) for table in tables]
    parties = [
        start("turn", *table, players=4)
        for table in 2 * [[hero(rumours=["mend"])], [hero(hp=1), lying("devil"), in_the_light]]
    ]
    teams = [
        start("turn", noble, *table, mate, players=2)
        for table in [*tables[:2], [veteran(), lying("troll_king"), blocked]]
    ]
    return [*games, *teams, *parties]  # an odd number, as every eighth try takes one

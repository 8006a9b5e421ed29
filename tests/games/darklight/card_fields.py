"""What `python -m tests.card_fields` needs to know about this game."""

from tabletop_engine.core import Binding
from tabletop_engine.games import darklight as dl
from tabletop_engine.games.darklight.rules.setup import first_pile, halves_of
from tabletop_engine.testing import scenario

from .table import (
    CONTENT,
    accursed,
    beyond,
    campaign,
    dead,
    door,
    dungeon,
    everyone,
    foe,
    lying,
    marker,
    room,
    stats,
)

SPLIT_BY = {"items": "slot"}
SUMMED = (
    "all cards' bonuses go into one sum: test_sheets writes each of these and finds it there, and "
    "the claims for accursed.values and monsters.bonus show that each value of the sum is played"
)
NOT_PLAYED = {
    r"(items\[\w+\]|skills|injuries|perks)\.bonus\.\w+": SUMMED,
    r"items\[\w+\]\.keywords has '(light|medium_armour|heavy_armour)'": SUMMED,
    r"quests\.(prologue|epilogue)": "only read out",
    r"quests\.entrance": "no other tile of ours has starting squares: test_dark_master draws one",
    r"monsters\.keywords has 'rare_boss'": "a label: the token follows the rules for miniatures",
    r"(monsters|perks)\.bonus\.(agility|mind|charisma)": (
        "read by a Test on a Monster, which no card of ours calls for: test_powers writes one"
    ),
    r"journeys\.do: end_day": "it cuts off later lines, and here has none: see test_road",
    r"skills\[area\]\.(on_kill|each_round): learn_miracle": "no Exorcist's Skill has an area",
    r"items\[(head|body|feet|trinket)\]\.slot = 'belt'": (
        "no item of ours has that Slot, so this only renames theirs: see test_real_cards"
    ),
    r"items\[none\]\.value": "ours are all Common Items, which sell for a third of their price",
    r"(items\[trinket\]|consumables)\.target = 'ally'": (
        "with no range the only ally in reach is the user. The Bandages have both: see test_powers"
    ),
    r"monsters\.specials\.do: hatch": "our egg's own line: test_outcomes hatches others",
    r"rooms\.features\.do: place_chest": "our lever's own line: see test_dark_master",
    r"injuries\.do: days": "its bearer must rise on a Journey: see test_rare_tables",
    r"sites\.stays": "a site always stays, so packs leave it out",
    r"items\[heirloom\]\.value": "every item must print one, and an Heirloom is never sold",
    r"items\[(heirloom|censer)\]\.price": "read wherever a shop lists the item, and ours list none",
}

PLAY = {"campaign": True, "environment_cards": True, "blank_cards": True}
MASTERED = {**PLAY, "dark_master": True, "mortality": True, "common_items": True}
OUTFIT = ("hunters_hood", "leather_jerkin", "soft_boots", "toadstone", "bent_coin")
"""Something in each Slot but the hands and the Censer."""
AILING = everyone(
    souls=500, crowns=300, possessions=("horse",), wounds=3, insanity=2, illness=1, severe_wounds=2,
    poison=1, fire=2, fatigued=True, level=2, injuries=("slow_to_wake",),
)  # fmt: skip
"""So that any outcome has something to do."""
FALLEN = dead(3), accursed(3, severe_wounds=0, poison=0, fire=0)
SQUARES = [(2, 4), (3, 4), (1, 4), (2, 5)]
IN_THE_ROOM = [accursed(seat, square) for seat, square in enumerate(SQUARES)]


def table(at, *arrangements, **options):
    return scenario("darklight", [room(), *arrangements], at, **options or PLAY)


def pack_of(kind, *squares, **fields):
    return foe(kind, *squares, level=4, perks=CONTENT.monsters[kind].perks[:1], **fields)


def fights():
    """Each seat's turn, with all of its cards, among Monsters that are weak or tough."""
    ring = (1, 3), (2, 3), (3, 3)
    for seat, sheet in enumerate(CONTENT.accursed.values()):
        skills = [s.id for s in CONTENT.skills.values() if s.accursed_class == sheet.accursed_class]
        usable = [each for each in skills if each in CONTENT.usable][-10:]
        powers = [{}, {}, {"miracles": tuple(CONTENT.miracles), "faith": 4}, {"source": 9}][seat]
        powers["spells"] = tuple(CONTENT.spells) * (seat == 3)
        worn = [*OUTFIT, *(each for each in sheet.items if CONTENT.items[each].slot != "body")]
        for foes in (foe("crawler", *ring, wounds=2), foe("deviant", *ring[1:], fire=2, poison=1)):
            belt = ("bandages", "oil_flask", "serum")
            actor = accursed(seat, (2, 4), equipped=(*worn,), belt=belt, **powers)
            learnt = accursed(seat, level=9, skills=(*usable[:9],))
            only = dl.leave_turns_to(f"accursed_{seat}")
            yield table("turns", AILING, actor, learnt, foes, only)
        injured = accursed(seat, (2, 4), equipped=(*worn,), injuries=("weak_heart",), **powers)
        yield table("channelling", injured, foe("skorn_brute", (2, 0)), dungeon(darkness=6))


def assaults():
    """Monsters with Perks, whose hits burn, poison and knock down, against a party that can too."""
    arms = ("pyre_brand", "venom_dirk", "war_pick", "cursed_skull")
    armed = [accursed(seat, equipped=(item,)) for seat, item in enumerate(arms)]
    shooters = pack_of("skorn_shaman", (0, 0)), pack_of("lurker_scout", (5, 0), (4, 0))
    brawlers = (
        pack_of("skorn_savage", (1, 3), (2, 3), (3, 3), fire=2),
        pack_of("crawler_egg", (3, 5)),
    )
    yield table("turns", *IN_THE_ROOM, *armed, *shooters, *brawlers)
    yield table(
        "turns", *IN_THE_ROOM, AILING, *shooters, foe("dreadworm", (2, 2)), dungeon(darkness=1)
    )
    worn = accursed(2, (2, 4), equipped=(*OUTFIT, "tarnished_censer"), injuries=("weak_heart",))
    traps = lying("events", "flame_jet", "dart_trap", "pit", "boulder")
    yield table("events", worn, traps, foe("lurker", (2, 3)))
    yield table("darkness", *IN_THE_ROOM, marker(2), dungeon(level=7))


def rooms():
    lasting = [card.id for card in CONTENT.fixtures.values() if card.each_round or card.search]
    chests = lying("chests", *["face_down"] * 6)
    yield table("events", AILING, *IN_THE_ROOM, lying("fixtures", *lasting))
    yield table("events", AILING, *IN_THE_ROOM, lying("events", *["face_down"] * 3))
    yield table("turns", *IN_THE_ROOM, chests)
    yield table("exploration", AILING, door(), accursed(0, (2, 0)))
    yield table("exploration", door(), dungeon(piles={1: (1,) * 5 + (0,) * 4}))
    yield table(
        "turns", AILING, accursed(0, (2, 0)), door("guillotine"), dl.leave_turns_to("accursed_0")
    )
    yield table(
        "turns",
        dungeon(fighting=True, fought=tuple(CONTENT.bosses)[:2]),
        foe("crawler", (2, 10), fire=2, wounds=2),
    )
    yield table("quest_end", AILING, dungeon(outcome="won"))
    yield table("preparation", dungeon(revealed=1, cleared=("altar",) * 2), quest="defiled")
    carrying = accursed(0, carrying=("survivor",) * 2)
    yield table("preparation", dungeon(revealed=1), carrying, quest="ferry_the_living")
    cellar = {**MASTERED, "custom_dungeon": "the_cellar", "players": 1}
    yield scenario("darklight", [AILING, _by_the_lever], "turns", **cellar)
    yield scenario("darklight", [AILING, _at_an_open_door], "exploration", **cellar)
    yield table("exploration", AILING, **MASTERED)


def _by_the_lever(state):
    tiles = dl.Placed("the_cellar 0", "cellar_steps"), dl.Placed("the_cellar 1", "wine_store")
    ways = (
        dl.Archway(((4, 1), (4, 2)), (1, 0), 0, "", 1),
        dl.Archway(((6, 4), (7, 4)), (0, 1), 1, "regular_door", leads=3),
    )
    state.dungeon.layout = dl.Layout(tiles, ways, ((3, 0),))
    state.dungeon.piles, state.dungeon.marks = {1: ()}, (dl.Mark(1, "lever", (8, 0)),)
    state.party[0].square = (7, 1)


def _at_an_open_door(state):
    layout = state.dungeon.layout
    ways = [dl.Archway(way.squares, way.facing, 0, leads=way.leads) for way in layout.archways]
    state.dungeon.layout = dl.Layout(layout.tiles, tuple(ways), layout.blocked)


def between_quests():
    goods = accursed(0, inventory=(*OUTFIT[:4], "silver_censer", "bread", "bedroll"), crowns=99)
    hazards = campaign(dread_rolls=60)
    yield table("journey_dread", dl.start_journey, AILING, hazards)
    yield table("settlement_dread", dl.enter_settlement, AILING, hazards)
    yield table("journey_trade", dl.start_journey, goods, **MASTERED, players=1)
    yield table(
        "journey_day_end",
        dl.start_journey,
        goods,
        accursed(0, equipped=("bent_coin",)),
        **MASTERED,
        players=1,
    )
    yield table("journey_day_end", dl.start_journey("village", 0), AILING)
    yield table("expenses", dl.enter_settlement, AILING, *FALLEN)
    yield table("plan", dl.leave_dungeon, **MASTERED, total_control=True)
    for won in (True, False):
        past = campaign(quests=(("awakening", won),))
        yield table("plan", dl.leave_dungeon, past, **PLAY, narrative=True)
    for place in ("marketplace", "accursed_guild", "tavern"):
        town = dl.Settlement("Here", "hamlet", (4,) * 4, ("accursed_guild",))
        visits = campaign(settlements=(town,), visits=tuple(dl.Visit(n, place) for n in range(4)))
        yield table("activities", dl.enter_settlement, AILING, goods, visits, **MASTERED)


def single_powers():
    """A turn with nothing but the Powers that have one kind of target."""
    foes = foe("deviant", (2, 3), (2, 2), fire=2, poison=1)
    for seat, section, means in ((3, "spells", {"source": 9}), (2, "miracles", {"faith": 4})):
        for target in ("self", "ally", "monster", "area", "direction"):
            held = tuple(c.id for c in getattr(CONTENT, section).values() if c.target == target)
            user = accursed(seat, (2, 4), boons=stats(casting=30), **means, **{section: held})
            if held:
                supplied = accursed(seat, belt=("bandages",))
                yield table(
                    "turns", AILING, user, supplied, foes, dl.leave_turns_to(f"accursed_{seat}")
                )


def the_exorcist_alone():
    """The only one who can learn a Miracle, and the only one that a card can fall on."""
    alone = {"players": 1, "accursed": ["exorcist"]}
    play, cellar = PLAY | alone, MASTERED | alone | {"custom_dungeon": "the_cellar"}
    here, sites = (
        accursed(0, (2, 0)),
        lying("fixtures", "idol", "seal", "altar", "cage", "ley_font"),
    )
    yield table("journey_dread", dl.start_journey, campaign(dread_rolls=60), **play)
    yield table("journey_day", dl.start_journey, **play)
    yield table("turns", AILING, accursed(0, (2, 4)), sites, **play)
    yield table("turns", here, door("guillotine"), **play)
    yield table("exploration", door(), here, **play)
    yield table("exploration", **MASTERED | alone)
    yield scenario("darklight", _by_the_lever, "turns", **cellar)
    yield scenario("darklight", _at_an_open_door, "exploration", **cellar)


def quests():
    last = dungeon(piles={1: (1,) * 5 + (0,) * 4})
    yield table("exploration", AILING, *FALLEN, door(), last)
    yield table("events", AILING, *FALLEN, dungeon(revealed=1, round=2))
    for left in (0, 1):
        cleared = dungeon(revealed=1, cleared=("altar",) * (2 - left))
        yield table("preparation", cleared, quest="defiled")
    yield table("preparation", dungeon(revealed=1))
    escort = accursed(0, carrying=("survivor",))
    yield table("preparation", dungeon(revealed=1), escort, quest="ferry_the_living")


def odds_and_ends():
    town = dl.Settlement("Here", "hamlet", (4,))
    market = (
        dl.enter_settlement,
        campaign(settlements=(town,), visits=(dl.Visit(0, "marketplace"),)),
    )
    for goods in ((), (*OUTFIT[:4], "silver_censer", "bread")):
        buyer = accursed(0, crowns=999, equipped=(), inventory=goods)
        yield table("activities", *market, buyer, **MASTERED, players=1)
    tired = accursed(0, equipped=("bent_coin", "soft_boots")), campaign(day=2)
    yield table("journey_day_end", dl.start_journey, *tired, **MASTERED, players=1)
    gloom = beyond, accursed(1, (2, -9)), foe("lurker", (2, -8)), dl.leave_turns_to("accursed_1")
    for card in ("burning_oil", "seal"):
        yield table("turns", *gloom, lying("fixtures", card, tile=3))
    wielder = accursed(
        0, (2, 4), equipped=("pyre_brand", "venom_dirk"), boons=stats(melee_attacks=8)
    )
    yield table("turns", wielder, foe("skorn_brute", (2, 2)), dl.leave_turns_to("accursed_0"))
    fiery = lying("events", "flame_jet", "burning_oil", *["face_down"] * 9)
    yield table("events", *IN_THE_ROOM, everyone(boons=stats(fire_resistance=5)), fiery)
    lost = campaign(chapter="the_pilgrims", quests=(("lost_are_we", False),))
    yield table("quest_end", dungeon(outcome="failed"), lost, **PLAY, narrative=True)


def shops():
    """At the counter, with things to sell or the means to buy."""
    town = dl.Settlement("Here", "hamlet", (7,))
    visit = campaign(settlements=(town,), visits=(dl.Visit(0, "marketplace"),))
    trade = CONTENT.locations["marketplace"].activities[0].id
    for goods in ((), *zip(OUTFIT[:4]), ("silver_censer",)):
        buyer = accursed(0, crowns=999 * (not goods), equipped=(), inventory=goods)
        game = table("activities", dl.enter_settlement, visit, buyer, **MASTERED, players=1)
        yield game.choose(f"perform {trade}")
    larder = accursed(0, inventory=("bread",))
    yield table("journey_trade", dl.start_journey, larder, **PLAY, players=1, accursed=["exorcist"])


def house_numbers():
    stone = dungeon(boulders=(dl.Boulder((2, 0), (0, 1), Binding(0, "boulder")),))
    yield table("events", *IN_THE_ROOM, stone)
    yield table("turns", accursed(1, (2, 0)), _puzzle, dl.leave_turns_to("accursed_1"))
    drinker = accursed(0, equipped=("poultice",))
    yield table("turns", AILING, drinker, dl.leave_turns_to("accursed_0"))
    yield table("round_end", dark_master=True, passage_of_time=True)
    yield table("quest", dl.leave_dungeon, everyone(bounty=5), campaign(next_quest="vigil"))
    famous = campaign(settlements=(dl.Settlement("Here", "hamlet", (10,) * 4),), here=0)
    errand = campaign(for_settlement=True), dungeon(outcome="won")
    yield table("quest_end", famous, *errand)
    for level in (1, 10):
        guild = dl.enter_settlement("hamlet", ["accursed_guild"])
        visit = campaign(visits=tuple(dl.Visit(n, "accursed_guild") for n in range(4)))
        yield table("activities", guild, visit, everyone(level=level, souls=999))


def _puzzle(state):
    layout = state.dungeon.layout
    north = dl.Archway(((2, -1), (3, -1)), (0, -1), 1, "regular_door", trigger="puzzle")
    state.dungeon.layout = dl.Layout(layout.tiles, (layout.archways[0], north))


def the_last_few():
    """The Quest Room next, a Quest lost, and a Monster to poison."""
    last = dungeon(piles={1: (1,)}), _only_the_quest_room
    yield table("round_end", *FALLEN, door(), *last, dungeon(heart=1), dark_master=True)
    yield table("turns", *FALLEN, dungeon(revealed=1, round=2), dl.leave_turns_to("accursed_0"))
    escort = accursed(0, (2, 7), carrying=("survivor",) * 2), dungeon(revealed=1)
    yield table("turns", *escort, players=1, quest="lost_are_we")
    doomed = pack_of("crawler", (1, 3), (2, 3), (3, 3), fire=2, poison=9)
    scarred = everyone(injuries=("slow_to_wake",), stamina=0)
    for pack in (doomed, pack_of("skorn_savage", (1, 3), (2, 3), (3, 3))):
        yield table("turns", *IN_THE_ROOM, scarred, pack)
    eggs = pack_of("crawler_egg", (2, 3), (3, 3), poison=9)
    yield table("turns", *IN_THE_ROOM, scarred, eggs)
    too_late = campaign(chapter="the_pilgrims"), dungeon(round=99)
    story = {**PLAY, "narrative": True, "players": 1}
    yield table("turns", *too_late, _in_rising_water, **story)
    deadly = stats(melee_attacks=8, melee_hit=3, melee_damage=2)
    poisoner = accursed(0, (2, 4), equipped=("venom_dirk",), boons=deadly, stamina=0, belt=())
    yield table("turns", poisoner, foe("skorn_brute", (2, 2)), dl.leave_turns_to("accursed_0"))


def among_the_ailing():
    """An area, a Monster's death or a new Monster, where each has something to change."""
    areas = tuple(each.id for each in CONTENT.spells.values() if each.target == "area")
    caster = accursed(3, spells=areas, source=9, boons=stats(casting=30))
    foes, only = foe("deviant", (2, 3)), dl.leave_turns_to("accursed_3")
    for _ in range(3):
        yield table("turns", *IN_THE_ROOM, AILING, caster, foes, only)
    sturdy = everyone(poison=0, fire=0)
    for kind in ("crawler", "skorn_savage", "lurker"):
        doomed = pack_of(kind, (1, 3), (2, 3), (3, 3), fire=2, poison=9)
        yield table("turns", *IN_THE_ROOM, AILING, sturdy, doomed, dl.leave_turns_to())
    veterans = everyone(level=10)
    yield table("darkness", *IN_THE_ROOM, veterans, marker(2), dungeon(level=10))
    yield table("events", veterans, dungeon(level=10), lying("events", *["face_down"] * 6))
    for seat in (0, 2, 3):
        yield table("turns", accursed(seat, (2, 0)), _puzzle, dl.leave_turns_to(f"accursed_{seat}"))
    alone = PLAY | {"players": 1, "accursed": ["exorcist"]}
    last = dungeon(piles={1: (1,)}), _only_the_quest_room
    yield table("exploration", door(), accursed(0, (2, 0)), *last, **alone)


def _in_rising_water(state):
    """A Quest with a Round limit."""
    quest = CONTENT.quests["rising_water"]
    state.dungeon.quest = quest.id
    for deck, half in zip(state.dungeon.halves, halves_of(quest), strict=True):
        deck.restock(half)
    state.dungeon.piles = {1: first_pile(state.dungeon)}


def _only_the_quest_room(state):
    for half in state.dungeon.halves:
        half.discards += [card for card in half.pool if card == "any_card"]
        half.pool = [card for card in half.pool if card != "any_card"]


def rare_positions():
    groups = (
        fights,
        assaults,
        rooms,
        between_quests,
        single_powers,
        the_exorcist_alone,
        quests,
        odds_and_ends,
        shops,
        house_numbers,
        the_last_few,
        among_the_ailing,
    )
    return [game for group in groups for game in group()]

"""A hero is asked about a free move where waiting could change it, and nowhere else.

Each case is played with every free move declined. The cards have no `asks_at`, so that only what
their moves touch can be the reason for a question.
"""

import pytest

import tabletop_engine as tt
from tabletop_engine.core import Binding, Lasting, Modifier
from tabletop_engine.games import darkest_night as dn
from tabletop_engine.testing import table_with
from tests.card_fields.places import cards_of, edited_everywhere
from tests.card_fields.trials import pack_of

from .table import ability, active, blights, hero, pack, spent, start

CONTENT = tt.new_game("darkest_night").content
UNLISTED = pack_of(
    {
        name: blank
        for name, card in cards_of(CONTENT).items()
        if (blank := edited_everywhere(card, dn.cards.CardAbility, "asks_at", lambda _: ())) != card
    }
)
FREE = (dn.Use, dn.Give, dn.Take, dn.Store)
GRACE = 'do = [{ type = "gain", track = "grace" }]'


def asked(at, table, script, packs=()):
    """The questions that are put for free moves alone, each with its seat unless that is 0."""
    game, steps, found = start(at, *table, content=[UNLISTED, *packs]), script.split(","), []
    while (decision := game.decision) and decision.kind != "halt":
        assert len(found) < 20
        own = [option for option in decision.options if not isinstance(option, FREE)]
        if decision.seat == tt.CHANCE or len(own) > 1 or steps[:1] == ["!"]:
            if steps[0] == "stop":
                break
            if steps[0] == "!":  # a free move is made at this question
                steps.pop(0)
            game.apply(steps.pop(0))
        else:
            about = decision.about if isinstance(decision.about, str) else decision.kind
            found.append(f"{decision.seat or ''}{about}".replace(" ", "_"))
            game.apply(own[0])
    assert steps in ([], [""], ["stop"])
    return " ".join(found)


def holding(sheet, *cards):
    """A hero with these powers and items, to be placed later."""
    powers = [card for card in cards if card in CONTENT.powers]
    items = [card for card in cards if card not in powers]
    return lambda at="forest", seat=0, **more: hero(
        sheet, at, *powers, seat=seat, items=items, **more
    )


def lasting(value, until):
    return table_with(lasting=(Lasting(Modifier(value, 1), Binding(0, "dark_veil"), until),))


def here(*kinds):
    return blights("forest", *kinds)


def at_home(*kinds):
    return blights("monastery", *kinds)


CONTACTS, SAP = holding("rogue", "contacts"), holding("rogue", "sap")
LIFE, VEIL = holding("acolyte", "false_life"), holding("acolyte", "dark_veil")
COWL, STONE = holding("knight", "vanishing_cowl"), holding("knight", "waystone")
RELIC, CHEST = holding("knight", "relic"), holding("knight", "treasure_chest")
KNIGHT, ROGUE, SCHOLAR = holding("knight"), holding("rogue"), holding("scholar")
ORDERS = holding("acolyte", "false_orders")
STORE = table_with(stored=("relic",))
WIZARD = holding("wizard", "arcane_energy", "fiendfire", "rune_of_nullification")
RUNE = active("rune_of_nullification", blight="lich")
DIVERTED = (
    holding("rogue", "contacts", "diversion")("ruins"),
    active("diversion", "ruins", "corruption"),
)
IGNORED = table_with(marks=(dn.Mark("ignored", 0, "forest", "taint"),))

CASES = [
    # Secrecy: before it is read, capped or floored; before the power is stopped or refreshed.
    ("event", [CONTACTS()], "dead_servant,concede", "event_drawn"),
    ("event", [CONTACTS()], "dark_champion,elude,6", ""),
    ("event", [CONTACTS(secrecy=2)], "raid", ""),
    ("event", [CONTACTS(secrecy=1)], "raid", "loss"),
    ("event", [CONTACTS(secrecy=0)], "betrayal", "nothing_to_lose"),
    ("event", [CONTACTS(grace=0)], "anathema", ""),
    ("event", [CONTACTS(grace=0)], "dark_scrying", "dark_scrying"),
    ("event", [CONTACTS("ruins", secrecy=0)], "elude,6", "caught"),
    ("event", [CONTACTS()], "looters,concede", "exhaustion"),
    ("movement", [CONTACTS()], "6", "necromancer_roll"),
    ("movement", [CONTACTS("monastery")], "6", ""),
    ("end", [CONTACTS(), here("spies")], "", ""),
    ("end", [CONTACTS("monastery")], "", "before_end"),
    ("end", [CONTACTS("monastery"), at_home("spies")], "", "before_end turn_over"),
    ("action", [CONTACTS("monastery")], "pray,1,1", "refresh"),
    ("action", [CONTACTS()], "hide", "secrecy_gain"),
    ("blight", [CONTACTS("ruins")], "map_3", "no_bonuses"),
    ("blight", [*DIVERTED, blights("ruins", "corruption")], "map_1", "blights_change"),
    ("action", [*DIVERTED, blights("ruins", "corruption", "lich")], "use diversion lich",
     "blights_change"),
    ("event", [*DIVERTED, blights("ruins", "corruption")], "upheaval,map_1", ""),
    ("action", [holding("rogue", "contacts", "diversion")(), here("lich")], "use diversion lich",
     ""),
    ("action", [ORDERS(), CONTACTS("village", 1), here("corruption")], "use false_orders village",
     "1no_bonuses"),
    ("event", [CONTACTS("ruins"), blights("ruins", "spies")], "ritual,pick allow,map_1", ""),
    ("action", [CONTACTS(), RELIC(seat=1)], "take relic knight,agree,pass", ""),
    # Grace.
    ("action", [holding("acolyte", "false_life", "false_orders")(grace=1), here("taint")],
     "use false_orders village", "blights_change"),
    ("action", [holding("acolyte", "false_life", "wolf_form")(grace=1), here("taint")],
     "use wolf_form", ""),
    ("event", [holding("rogue", "diversion", "false_life")(grace=1), here("taint"),
     active("diversion", "forest", "taint")], "looters,concede", "exhaustion blights_change"),
    ("end", [LIFE(grace=1), here("spies")], "", ""),
    ("event", [LIFE(grace=1)], "anathema", ""),
    ("event", [LIFE(grace=0)], "anathema", "nothing_to_lose"),
    ("event", [LIFE(grace=1, secrecy=0)], "betrayal", ""),
    ("event", [LIFE(grace=0)], "lich,concede,stop", "wound"),
    ("event", [LIFE(grace=1)], "altar,6,pick spend_secrecy", "grace_gain"),
    ("blight", [LIFE("ruins", grace=1)], "map_4", "no_grace_gain"),
    ("action", [LIFE(grace=1), here("taint")], "attack taint,fight,6", "blights_change"),
    ("action", [LIFE(grace=1), here("lich")], "attack lich,fight,6", ""),
    ("end", [LIFE(grace=1), here("spies", "taint"), IGNORED], "", "turn_over"),
    ("end", [LIFE(grace=1), here("spies"), lasting("all_dice", "turn")], "", "turn_over"),
    ("end", [LIFE(grace=1), here("taint"), IGNORED], "", ""),
    ("turn", [LIFE(grace=1), here("corruption"), lasting("ignores_blights", "next_turn 0")],
     "next 0,stop", "between_turns"),
    ("turn", [LIFE(grace=1), here("corruption"), lasting("ignores_blights", "next_turn 0")],
     "next 1,stop", ""),
    ("turn", [LIFE(grace=1), here("spies"), lasting("ignores_blights", "next_turn 0")],
     "next 0,stop", ""),
    ("turn", [LIFE(grace=1), here("taint")], "next 0,stop", ""),
    # Blights and their might.
    ("end", [VEIL(), here("spies")], "", "blight"),
    ("end", [COWL(), here("shades", "zombies")], "stop", "before_end"),
    ("end", [COWL(), here("spies", "spies", "taint")], "", "blight blight"),
    ("event", [VEIL(), here("lich")], "altar,6,pick spend_secrecy", ""),
    ("action", [holding("rogue", "sap", "diversion")(), here("lich")], "use diversion lich", ""),
    ("turn", [VEIL()], "next 0,stop", "between_turns"),
    ("turn", [VEIL()], "next 1,stop", ""),
    ("action", [COWL(), here("dark_fog")], "search,1", "after_roll"),
    ("action", [COWL(), here("unholy_aura")], "attack unholy_aura,fight,6", ""),
    ("event", [COWL(), here("dark_fog")], "close_call,6", ""),
    ("event", [COWL(), here("spies")], "upheaval,map_4", ""),
    ("event", [COWL("ruins"), blights("ruins", "spies")], "ritual,pick allow,map_3", "no_bonuses"),
    ("blight", [COWL("ruins"), blights("ruins", "spies")], "map_3", ""),
    ("action", [SAP(), here("lich")], "attack lich,fight,6", "after_roll"),
    ("action", [SAP(), here("lich")], "search,1", ""),
    ("event", [SAP(), here("taint")], "lich,fight,6", ""),
    ("event", [SAP(), here("lich")], "upheaval,map_1", "blights_change"),
    ("end", [SAP(), here("taint")], "", "before_end"),
    ("end", [SAP(), here("spies")], "", "before_end turn_over"),
    # A Waystone, before a Start step in which the place or Secrecy tells.
    ("start", [STONE()], "", ""),
    ("start", [STONE("ruins", secrecy=2)], "", ""),
    ("start", [STONE("ruins", secrecy=1)], "", "before_start"),
    ("start", [STONE(secrecy=1)], "", ""),
    ("start", [STONE("ruins"), lasting("all_dice", "turn")], "", "before_start"),
    ("start", [holding("rogue", "stealth", "waystone")("ruins", grace=0)], "", "before_start"),
    ("start", [STONE(), holding("rogue", "ghost_mail")("swamp", 1)], "", "before_start"),
    # Trades.
    ("end", [holding("knight", "key")(), ROGUE(seat=1)], "", "before_end"),
    ("end", [holding("knight", "key", "waystone")(), ROGUE("swamp", 1)], "!,use waystone swamp",
     ""),
    ("turn", [holding("knight", "key")(), ROGUE(seat=1)], "next 0,stop", ""),
    ("event", [holding("knight", "key")(grace=0), ROGUE(seat=1)], "lich,concede,stop", "wound"),
    ("event", [holding("knight", "key")(), ROGUE(seat=1)], "lich,fight,6", ""),
    ("event", [holding("knight", "key")(), ROGUE(seat=1)], "anathema", ""),
    ("event", [holding("knight", "key")("ruins", secrecy=0), ROGUE("ruins", 1)],
     "fight,1,spend grace", "after_roll"),
    ("event", [holding("knight", "key")("ruins", secrecy=0), ROGUE("ruins", 1)], "elude,6", ""),
    ("event", [holding("knight", "blood_ring")(), ROGUE(seat=1)], "looters,concede", "exhaustion"),
    ("action", [KNIGHT("monastery"), table_with(stored=("blood_ring",))], "pray,1,1", ""),
    ("action", [KNIGHT("monastery"), table_with(stored=("blood_ring",)), spent("blood_ring")],
     "pray,1,1", "refresh"),
    ("event", [KNIGHT(), holding("rogue", "blood_ring")(seat=1)], "lich,fight,6", "before_roll"),
    ("event", [KNIGHT(), holding("rogue", "blood_ring")(seat=1)], "lich,elude,6", ""),
    ("event", [KNIGHT(), holding("rogue", "blood_ring")(seat=1), spent("blood_ring")],
     "lich,fight,6", ""),
    ("event", [WIZARD(), holding("rogue", "blood_ring")(seat=1), spent("blood_ring")], "midnight",
     "before_event event_drawn"),
    ("event", [KNIGHT(), holding("rogue", "starry_veil")(seat=1)], "cultist,elude,6", ""),
    ("end", [KNIGHT(), holding("rogue", "vanishing_cowl")(seat=1), here("spies")], "",
     "before_end blight"),
    ("event", [holding("knight", "sprint")(), holding("rogue", "blood_ring")(seat=1),
     spent("blood_ring")], "lich,fight,6", ""),
    ("action", [holding("knight", "blood_ring")("monastery"), spent("blood_ring")],
     "pray,resolve prayer,1,1", "refresh"),
    ("event", [KNIGHT(), holding("rogue", "starry_veil")(seat=1)],
     "anathema,!,use starry_veil,refuse", ""),
    ("turn", [CHEST(), ROGUE(seat=1)], "next 0,stop", "before_start before_event"),
    ("end", [holding("rogue", "contacts", "waystone")(), KNIGHT(seat=1)], "!,use waystone swamp",
     "secrecy_gain"),
    # Relics.
    ("turn", [STORE], "next 1,!,take relic,stop", "1between_turns"),
    ("action", [holding("rogue", "stealth", "relic")("monastery"), at_home("curse"),
     *[holding(s)("swamp", n) for n, s in ((1, "knight"), (2, "scholar"), (3, "seer"))]],
     "attack curse,concede,resolve defense curse", "loss"),
    ("turn", [RELIC(), ROGUE(seat=1)], "next 0,stop", "before_turn between_turns"),
    ("turn", [RELIC(), ROGUE(seat=1)], "next 1,stop", "1between_turns"),
    ("turn", [RELIC("monastery"), *[holding(s)("swamp", n) for n,
     s in ((1, "rogue"), (2, "scholar"), (3, "seer"))]], "next 0,stop", "before_turn"),
    ("turn", [STORE], "next 1,stop", "1between_turns"),
    ("action", [STORE], "hide", ""),
    ("action", [RELIC(), ROGUE(seat=1)], "hide", "secrecy_gain"),
    ("action", [RELIC("monastery"), *[holding(s)("swamp", n) for n,
     s in ((1, "rogue"), (2, "scholar"), (3, "seer"))]], "hide", ""),
    ("event", [RELIC("ruins"), ROGUE("ruins", 1)], "midnight", "before_event"),
    ("event", [RELIC(), ROGUE(seat=1)], "betrayal", ""),
    ("event", [RELIC(), holding("rogue", "stealth")(seat=1)], "anathema", "loss"),
    ("event", [KNIGHT(), holding("rogue", "relic")(seat=1)], "dead_servant,concede", "event_drawn"),
    ("event", [RELIC(grace=1), ROGUE(seat=1)], "lich,concede,spend grace", "1companion_wounded"),
    ("event", [KNIGHT(), holding("rogue", "relic")(seat=1)], "lich,concede,spend grace", ""),
    ("movement", [KNIGHT(), holding("rogue", "relic")(seat=1)], "1", "1necromancer_roll"),
    ("movement", [RELIC(), ROGUE(seat=1), SCHOLAR(seat=2)], "1",
     "necromancer_roll 1necromancer_roll 2necromancer_roll"),
    # A power that might be drawn or refreshed: for its hero, and for others if it reaches them.
    ("event", [CHEST()], "close_call,1", "before_event event_drawn before_roll after_roll loss"),
    ("action", [CHEST()], "search,6,map_3", "before_roll after_roll map_drawn"),
    ("necromancer", [CHEST()], "1,map_1", ""),
    ("necromancer", [holding("acolyte", "treasure_chest")()], "1,map_1", "necromancer_roll"),
    ("necromancer", [holding("acolyte", "treasure_chest", "blinding_black")()], "1,map_1", ""),
    ("blight", [holding("scholar", "treasure_chest")("ruins")], "map_1", "before_blight"),
    ("blight", [holding("scholar", "treasure_chest")()], "map_1", ""),
    ("start", [KNIGHT(), holding("seer", "treasure_chest")("swamp", 3)], "", "3any_turn_start"),
    ("action", [KNIGHT(), holding("priest", "treasure_chest")(seat=1)], "pass", "1nearby"),
    ("action", [KNIGHT(), holding("priest", "treasure_chest")("swamp", 1)], "pass", ""),
    ("action", [KNIGHT(), holding("rogue", "treasure_chest")(seat=1)], "pass", ""),
    ("action", [KNIGHT(), holding("rogue", *["treasure_chest"] * 4)("swamp", 1)], "pass",
     "1meanwhile"),
    ("action", [KNIGHT(), WIZARD("swamp", 1), RUNE, spent("fiendfire")], "pass", ""),
    ("action", [KNIGHT(), WIZARD("swamp", 1), RUNE, spent("rune_of_nullification")], "pass",
     "1meanwhile"),
    ("action", [KNIGHT(), holding("wizard", "treasure_chest", "rune_of_nullification")("swamp", 1),
     RUNE, spent("rune_of_nullification")], "pass", "1meanwhile"),
    *[
        ("action", [KNIGHT(), holding("rogue", "treasure_chest", "diversion", power)("swamp", 1),
         blights("swamp", "corruption"), active("diversion", "swamp", "corruption"),
         spent("diversion")], "pass", questions)
        for power, questions in (("arcane_energy", "1meanwhile"), ("vanish", ""))
    ],
]  # fmt: skip


@pytest.mark.parametrize(("at", "table", "script", "questions"), CASES)
def test_where_a_question_is_put(at, table, script, questions):
    assert asked(at, table, script) == questions


def any_time(card, fields):
    return ability(card, f'when = "any_time", {fields}')


EXHAUST, DISCARD = 'costs = [{ type = "exhaust" }]', 'costs = [{ type = "discard" }]'
KEY, CHARGE = holding("knight", "key"), holding("knight", "charge")
PAIR = KNIGHT(), holding("rogue", "key")(seat=1)
FAR = KNIGHT(), holding("rogue", "key")("swamp", 1)
LATE_LOOK = (
    '{ type = "look_up", by = "roll", rows = [] }, { type = "look_up", by = "secrecy", rows = [] }'
)
SEVERAL = 'do = [{ type = "gain", track = "%s", amount = 2%s }]'
GRANT = 'do = [{ type = "grant", modifier = { value = "%s", add = 1 }, until = "%s", to = "%s" }]'
FOG = ability("blights.dark_fog", 'value = "search_dice", add = -1', key="modifiers")
INTERCEDES = ability("powers.false_life", 'value = "intercession"', key="shared_modifiers")
SHARED = f"optional = true, shared = true, {GRACE}"
ON_A_GAIN = ability("powers.charge", f'when = "grace_gain", optional = true, {GRACE}, {EXHAUST}')

PACK_CASES = [
    (ability("powers.charge", f'when = "turn_start", {GRACE}'), "start", [CHEST()], "",
     "before_start"),
    (ability("items.key", f'when = "turn_start", {GRACE}',
     f'when = "any_time", {DISCARD}, {GRACE}'), "start", PAIR, "", "before_start"),
    # The last of its kind goes back to the Stock, where a search can find it.
    (any_time("items.key", f"{DISCARD}, {GRACE}"), "action",
     [KNIGHT(), holding("rogue", *["key"] * 15)("swamp", 1)], "pass", "1meanwhile"),
    (any_time("items.key", f"{DISCARD}, {GRACE}"), "event",
     [KEY(), holding("rogue", *["bottled_magic"] * 4)(seat=1)], "lich,fight,6", "after_roll"),
    (any_time("items.key", f'{DISCARD}, {GRACE}, conditions = [{{ type = "with_necromancer" }}]'),
     "darkness", PAIR, "", "necromancer_turn"),
    (ability("blights.spies", f'when = "turn_start", {GRACE}'), "start",
     [COWL("ruins"), blights("ruins", "spies")], "stop", "before_start blight"),
    (ability("items.key", f'when = "turn_end", {GRACE}'), "end",
     [holding("prince", "key", "safe_house", "dark_veil")(), active("safe_house", "forest")],
     "stop", ""),
    (ON_A_GAIN, "action", [KNIGHT(), LIFE("swamp", 1, grace=1)], "pass", "1meanwhile"),
    (ON_A_GAIN, "action", [KNIGHT(), CONTACTS("swamp", 1)], "pass", ""),
    (ability("blights.spies", f'when = "turn_start", {GRACE}'), "start",
     [STONE(), blights("swamp", "spies")], "", "before_start"),
    (pack("monsters.necromancer", "strength = 4"), "action",
     [SAP("ruins"), blights("ruins", "lich")], "attack necromancer,fight,6", "blights_change"),
    (pack("events.altar", f"do = [{LATE_LOOK}]"), "event", [CONTACTS()], "altar,1", "look_up"),
    (FOG, "action", [COWL(), here("dark_fog")], "search,1", "before_roll"),
    (FOG, "action", [COWL(), here("spies")], "search,1", ""),
    (FOG, "action", [holding("wizard", "divination", "vanishing_cowl")(), here("spies"),
     blights("swamp", "dark_fog")], "use divination swamp,1", "before_roll"),
    (INTERCEDES, "event", [KNIGHT(), LIFE(seat=1, grace=0)], "anathema", "1nearby_grace_loss"),
    (INTERCEDES, "event", [KNIGHT(), LIFE(seat=1, grace=0)], "betrayal", ""),
    (pack("items.key", "copies = 14"), "event", [KNIGHT(), LIFE(seat=1, grace=0)], "anathema", ""),
    # What an any-time ability touches follows from its parts.
    (any_time("items.key", f"{DISCARD}, {GRACE}"), "event", [KEY()], "anathema", ""),
    (any_time("items.key", f'{DISCARD}, {GRACE}, asks_at = ["event_drawn"]'), "event", [KEY()],
     "anathema", "event_drawn"),
    (any_time("items.key", f"{DISCARD}, " + SEVERAL % ("grace", "")), "event", [KEY()], "anathema",
     ""),
    (any_time("items.key", f"{DISCARD}, " + SEVERAL % ("grace", ", up_to = 4")), "event", [KEY()],
     "anathema", "loss"),
    (any_time("items.key", f"{DISCARD}, " + SEVERAL % ("secrecy", ", up_to = 6")), "event", [KEY()],
     "betrayal", "loss"),
    (any_time("items.key", f"{DISCARD}, " + SEVERAL % ("grace", ', to = "turn_hero"')), "action",
     FAR, "pass", "1meanwhile"),
    (any_time("items.key", f'limit = {{ per = "turn" }}, {GRACE}'), "action", FAR, "pass",
     "1meanwhile"),
    (any_time("items.key", f'limit = {{ per = "game" }}, {GRACE}'), "action", FAR, "pass", ""),
    (any_time("items.key", f"{DISCARD}, " + GRANT % ("ignores_blights", "next_turn", "you")),
     "action", FAR, "pass", ""),
    (any_time("items.key", f"{DISCARD}, " + GRANT % ("ignores_blights", "turn", "you")), "action",
     FAR, "pass", "1meanwhile"),
    (any_time("items.key", f"{DISCARD}, " + GRANT % ("all_dice", "next_turn", "you")), "action",
     FAR, "pass", "1meanwhile"),
    (any_time("items.key", f"{DISCARD}, " + GRANT % ("ignores_blights", "next_turn", "turn_hero")),
     "action", FAR, "pass", "1meanwhile"),
    (any_time("artifacts.blood_ring", f"{EXHAUST}, {GRACE}"), "turn",
     [holding("knight", "blood_ring")()], "next 0,stop", "between_turns"),
    (any_time("powers.charge", f"{EXHAUST}, {GRACE}"), "turn", [CHARGE()], "next 0,stop", ""),
    (ability("powers.sap", f'when = "event_drawn", {SHARED}, {EXHAUST}'),
     "event", [KNIGHT(), SAP(seat=1)], "midnight", "event_drawn"),
    (ability("items.key", f'when = "pray", {GRACE}'), "event", PAIR, "midnight",
     "before_event event_drawn"),
    (ability("items.key", 'value = "all_dice"', key="modifiers"), "event", PAIR, "midnight",
     "before_event event_drawn"),
    (ability("items.key", 'value = "necromancer_rolls"', key="modifiers"), "darkness", PAIR, "",
     "necromancer_turn 1necromancer_turn"),
    (ability("items.key", f'when = "blight_created", {GRACE}'), "darkness", PAIR, "",
     "necromancer_turn 1necromancer_turn"),
    *[
        (ability("artifacts.blood_ring", fields, key=key), "event",
         [KNIGHT(), holding("rogue", "blood_ring")(seat=1)], "midnight", "before_event event_drawn")
        for key, fields in (
            ("shared_modifiers", 'value = "all_dice"'), ("while_exhausted", 'value = "all_dice"'),
            ("tactics", 'mode = "fight", dice = 2'),
        )
    ],
    (ability("powers.charge", f'when = "action", shared = true, {GRACE}'), "action",
     [ROGUE(), CHEST(seat=1)], "pass", "1nearby"),
    (ability("items.key", f'when = "before_roll", {SHARED}, {DISCARD}'),
     "action", [table_with(stored=("key",))], "pray,1,1", "before_roll"),
]  # fmt: skip


@pytest.mark.parametrize(("content", "at", "table", "script", "questions"), PACK_CASES)
def test_it_follows_from_what_a_packs_card_says(content, at, table, script, questions):
    assert asked(at, table, script, [content]) == questions


@pytest.mark.parametrize(
    ("table", "moment", "seats"),
    [
        ([holding("knight", "key")(), ROGUE(seat=1)], "before_end", [0, 1]),
        ([holding("knight", "key")(), ROGUE(seat=1)], "event_drawn", []),
        ([table_with(stored=("key",)), KNIGHT()], "before_end", [1, 2, 3]),
        ([table_with(stored=("key",))], "event_drawn", []),
        ([CONTACTS()], "caught", [0]),
        ([CONTACTS(), spent("contacts")], "caught", []),
        ([holding("rogue", "contacts", "vanish")(), spent("contacts")], "caught", []),
    ],
)
def test_the_quick_tests_spare_listing_the_moves(table, moment, seats):
    position, narrowing = start("action", *table).table(), dn.GAME.free_moves.narrowing
    assert [seat for seat in range(4) if narrowing.may_ask(position, seat, moment, None)] == seats
    assert narrowing.may_ask_anyone(position, moment) == bool(seats)


@pytest.mark.parametrize(
    ("table", "packs", "seats"),
    [
        ([holding("rogue", "key")(seat=1), KNIGHT()], [], [0, 1]),
        ([table_with(stored=("key",)), KNIGHT()], [], [1, 2, 3]),
        (
            [holding("wizard", "rune_of_clairvoyance")(), active("rune_of_clairvoyance")],
            [],
            [0, 1, 2, 3],
        ),
        ([], [ability("powers.sap", f'when = "action", shared = true, {GRACE}')], [0, 1, 2, 3]),
        ([], [ability("items.key", f'when = "action", shared = true, {GRACE}')], []),
    ],
)
def test_moves_ride_along_only_for_a_hero_with_something_at_hand(table, packs, seats):
    position, could = (
        start("action", *table, content=packs).table(),
        dn.GAME.free_moves.could_ride_along,
    )
    assert [seat for seat in range(4) if could(position, seat)] == seats

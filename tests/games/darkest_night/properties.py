"""What must be true across each event of any game. The figures are the rulebook's."""

import networkx as nx

from tabletop_engine.core import Drawn, PhasePlayed, Rolled
from tabletop_engine.games import darkest_night as dn
from tabletop_engine.testing import Property, whenever

HIS_BOARD = nx.cycle_graph(["mountains", "castle", "swamp", "ruins", "forest", "village"])
HIS_BOARD.add_edges_from(("village", place) for place in ("castle", "swamp", "ruins"))


def both(t):
    return t.before.heroes[t.event.seat], t.after.heroes[t.event.seat]


def in_phase(name, **cases):
    """A property of one phase, when it is played to its end."""

    def applies(t):
        return t.event.name == name and not t.cut_short

    def decorate(check):
        def in_that_phase(t):
            if applies(t):
                check(t)

        in_that_phase.__name__ = check.__name__
        named = {case: lambda t, test=test: applies(t) and test(t) for case, test in cases.items()}
        return whenever(PhasePlayed, {"played": applies, **named})(in_that_phase)

    return decorate


@whenever(
    dn.Travelled,
    {"below": lambda t: t.before.hero.secrecy < 5, "at cap": lambda t: t.before.hero.secrecy >= 5},
)
def travel_gains_secrecy(t):
    was = t.before.hero.secrecy
    assert t.after.hero.secrecy == (was + 1 if was < 5 else was)


@whenever(dn.Travelled)
def travel_is_one_step(t):
    assert t.after.hero.location in t.content.locations[t.before.hero.location].neighbours


@whenever(dn.Hid, {"exhausted": lambda t: set(t.before.exhausted) & set(t.before.hero.powers)})
def hiding_refreshes(t):
    if not t.inside(dn.Exhausted):
        assert not set(t.after.exhausted) & {*t.before.hero.powers, *t.before.hero.items}


@whenever(dn.Prayed, {"gains": lambda t: t.inside(dn.Gained)})
def prayer_needs_fours(t):
    gains = [each.amount for each in t.children if isinstance(each, dn.Gained)]
    hits = sum(value >= 4 for value in t.inside(dn.RollSettled)[0].values)
    assert gains == [hits] or not gains
    assert (
        gains or not hits or "taint" in t.before.blights[t.before.hero.location] or t.before.active
    )


@whenever(dn.Gained, {"capped": lambda t: t.event.up_to, "free": lambda t: not t.event.up_to})
def a_gain_stops_at_its_ceiling(t):
    was, now = (getattr(hero, t.event.track) for hero in both(t))
    cap = 99 if t.event.up_to is None else t.event.up_to
    assert now == (was if was >= cap else min(cap, was + t.event.amount))


@whenever(dn.Gained)
def taint_stops_grace(t):
    plain = not (t.before.active or t.before.lasting or t.before.marks)
    assert not (
        plain and t.event.track == "grace" and "taint" in t.before.blights[both(t)[0].location]
    )


@whenever(dn.Lost, {"spent": lambda t: t.event.spent, "lost": lambda t: not t.event.spent})
def losses_stop_at_zero_and_payments_are_whole(t):
    was, now = (getattr(hero, t.event.track) for hero in both(t))
    assert now == (was - t.event.amount if t.event.spent else max(0, was - t.event.amount))


@whenever(
    dn.Attacked,
    {"failed": lambda t: any(not each.successes for each in t.inside(dn.CombatDecided))},
)
def an_attack_costs_secrecy(t):
    hero = t.before.hero
    excused = {"death_mask", "stealth"} & {*t.after.heroes[hero.seat].powers} or t.before.lasting
    if not (t.cut_short or excused or t.inside(dn.Gained)):
        assert t.after.hero.secrecy <= max(0, hero.secrecy - len(t.event.targets))


@whenever(dn.Attacked, {"at 25": lambda t: t.before.darkness >= 25 and t.inside(dn.RollSettled)})
def a_blight_falls_to_its_might(t):
    rolls = [each for each in t.children if isinstance(each, dn.RollSettled)]
    eased = t.before.marks or {"sap", "counterspell"} & {
        p for h in t.after.heroes for p in h.powers
    }
    if rolls and len(t.event.targets) == 1 and not eased and not t.inside(dn.DarknessChanged):
        might = t.content.blights[t.event.targets[0]].might + (t.before.darkness >= 25)
        assert t.inside(dn.CombatDecided)[0].successes == sum(v >= might for v in rolls[0].values)


@whenever(dn.BlightDestroyed)
def a_shroud_falls_first(t):
    plain = not (t.before.active or t.before.lasting or t.before.marks)
    assert (
        t.event.blight == "shroud"
        or not plain
        or "shroud" not in t.before.blights[t.event.location]
    )


@whenever(dn.BlightCreated, {"monastery": lambda t: t.event.location == "monastery"})
def a_blight_comes_from_the_stock(t):
    assert t.after.stock[t.event.blight] == t.before.stock[t.event.blight] - 1
    assert len(t.before.blights[t.event.location]) < 4 or t.event.location == "monastery"


@whenever(dn.DarknessChanged, {"past 30": lambda t: t.before.darkness + t.event.by > 30})
def darkness_past_thirty_blights_the_monastery(t):
    total = t.before.darkness + t.event.by
    assert t.after.darkness == min(30, max(0, total))
    if not t.cut_short:
        assert [each.location for each in t.inside(dn.BlightCreated)] == ["monastery"] * (
            total - 30
        )


@in_phase(
    "darkness", desecrated=lambda t: any("desecration" in b for b in t.before.blights.values())
)
def desecrations_add_darkness(t):
    if not any(each.blight == "desecration" for each in t.after.active.values()):
        count = sum(blights.count("desecration") for blights in t.before.blights.values())
        assert t.inside(dn.DarknessChanged)[0].by == 1 + count


@whenever(
    dn.NecromancerMoved, {"tie": lambda t: any(h.secrecy == t.event.roll for h in t.before.heroes)}
)
def he_detects_above_secrecy(t):
    if t.event.roll and not t.before.current(dn.NecromancerTurn).blind:
        seen = [
            h.seat for h in t.before.heroes if h.location in HIS_BOARD and h.secrecy < t.event.roll
        ]
        assert list(t.event.detected) == seen


@whenever(dn.NecromancerMoved, {"pursuit": lambda t: t.event.detected})
def he_closes_on_the_nearest(t):
    def nearest(state):
        places = [t.before.heroes[seat].location for seat in t.event.detected]
        return min(nx.shortest_path_length(HIS_BOARD, state.necromancer, place) for place in places)

    if t.event.detected and not t.options.necromancer_player:
        assert nearest(t.after) == max(0, nearest(t.before) - 1)


@in_phase(
    "blight",
    empty_from_10=lambda t: t.before.darkness >= 10 and not t.before.blights[t.before.necromancer],
    at_20=lambda t: t.before.darkness >= 20,
)
def darkness_adds_blights(t):
    state, roll = t.before, t.before.current(dn.NecromancerTurn).roll
    due = (
        1
        + (state.darkness >= 10 and not state.blights[state.necromancer])
        + (state.darkness >= 20 and 1 <= roll <= 2)
    )
    assert len(t.inside(dn.BlightCreated)) - due in (0, int(t.options.fifth_hero))


@in_phase("start", relic=lambda t: "relic" in t.before.hero.items)
def the_start_step_costs_secrecy(t):
    hero = t.before.hero
    due = ("relic" in hero.items) + (hero.location == t.before.necromancer)
    due += sum(
        (each.item, each.receiver) == ("relic", hero.sheet) and each.giver in t.content.heroes
        for each in t.inside(dn.ItemMoved)
    )
    # Ghost Mail's payment, where a Taint or a Form then blocks the gain.
    due += sum(lost.amount for lost in t.inside(dn.Lost) if lost.spent and lost.track == "secrecy")
    if not (
        t.inside(dn.Gained) or t.after.lasting or {"death_mask", "stealth"} & {*t.after.hero.powers}
    ):
        assert t.after.hero.secrecy == max(0, hero.secrecy - due)


@in_phase(
    "event",
    caught=lambda t: t.before.hero.secrecy == 0 and t.before.hero.location == t.before.necromancer,
)
def the_event_step(t):
    hero = t.before.hero
    if not (t.inside(dn.Entered) or t.inside(dn.Gained) or t.inside(dn.Lost) or t.inside(dn.Acted)):
        caught = hero.secrecy == 0 and hero.location == t.before.necromancer
        drew = any(each.deck == "events" for each in t.inside(Drawn))
        assert drew == (hero.location != "monastery" and not caught)


@in_phase(
    "turn",
    stayed=lambda t: (
        not t.inside(dn.Entered)
        and t.after.heroes[t.inside(dn.TurnBegan)[0].seat].location == "monastery"
    ),
)
def only_a_whole_turn_at_home_gives_secrecy(t):
    seat, end = t.inside(dn.TurnBegan)[0].seat, t.children[-1]
    stayed = t.before.heroes[seat].location == "monastery" and not t.inside(dn.Entered)
    assert any(isinstance(each, dn.Gained) for each in end.children) == stayed


@whenever(dn.Entered, {"cursed": lambda t: "curse" in t.before.blights[t.event.location]})
def a_curse_takes_grace(t):
    was, now = both(t)
    helped = t.before.active or t.after.lasting or t.after.marks or t.inside(dn.Gained)
    if not (t.cut_short or helped or any("intercession" in h.powers for h in t.after.heroes)):
        assert now.grace == max(0, was.grace - t.before.blights[t.event.location].count("curse"))


@whenever(dn.Wounded, {"fatal": lambda t: t.inside(dn.Died), "paid": lambda t: t.inside(dn.Lost)})
def a_wound_is_paid_for_or_fatal(t):
    assert (
        t.inside(dn.Died)
        or t.before.lasting
        or [e for e in t.inside(dn.Lost) if e.track == "grace"]
    )


@whenever(dn.Died, {"with items": lambda t: t.before.hero.items})
def death_raises_darkness_and_ends_powers(t):
    assert t.after.darkness == min(30, t.before.darkness + 1)
    assert all(
        each.seat != t.event.seat and each.target != t.event.sheet
        for each in t.after.active.values()
    )


@whenever(dn.HeroAppeared, {"replacement": lambda t: both(t)[0].replacement})
def a_replacement_is_weaker(t):
    late, hero, sheet = "turn" in t.before.phases, both(t)[1], t.content.heroes[t.event.sheet]
    assert (hero.grace, hero.secrecy, len(hero.powers)) == (
        sheet.grace - late,
        sheet.secrecy - late,
        3 - late,
    )


@whenever(dn.RelicRetrieved)
def a_relic_takes_keys(t):
    was, now = both(t)
    first_of_five = t.options.fifth_hero and len(t.before.undiscovered) == 4
    assert was.items.count("key") - now.items.count("key") == (5 if first_of_five else 3)
    assert set(t.before.undiscovered) - set(t.after.undiscovered) == {was.location}


@whenever(
    dn.Searched,
    {
        "found": lambda t: t.inside(dn.Found),
        "fog": lambda t: "dark_fog" in t.before.blights[t.event.location],
    },
)
def a_search_needs_the_difficulty(t):
    rolls, plain = (
        t.inside(dn.RollSettled),
        not (t.before.active or t.after.lasting or t.after.marks),
    )
    if rolls and plain:
        difficulty = t.content.locations[t.event.location].search_difficulty
        difficulty += 2 * t.before.blights[t.event.location].count("dark_fog")
        assert bool(t.inside(dn.Found)) == (max(rolls[0].values) >= difficulty)


@whenever(dn.TacticUsed)
def no_tactics_under_confusion(t):
    plain = not (t.before.active or t.before.lasting or t.before.marks)
    assert not (plain and "confusion" in t.before.blights[t.before.hero.location])
    assert t.event.tactic in t.before.hero.powers


@whenever(
    dn.Encountered,
    {"conceded": lambda t: any(each.mode == "concede" for each in t.inside(dn.CombatDecided))},
)
def conceding_rolls_nothing(t):
    conceded = [each.mode for each in t.inside(dn.CombatDecided)][:1] == ["concede"]
    assert conceded != any(isinstance(each, (Rolled, dn.RollSettled)) for each in t.children)


@whenever(
    dn.ItemMoved,
    {
        "between heroes": lambda t: (
            t.event.receiver in t.content.heroes and t.event.giver in t.content.heroes
        )
    },
)
def items_move_within_a_location(t):
    places = {hero.sheet: hero.location for hero in t.before.heroes} | {
        p: p for p in t.before.blights
    }
    if t.event.giver in places:
        assert places[t.event.giver] == places[t.event.receiver]


ALL = [each for each in list(globals().values()) if isinstance(each, Property)]

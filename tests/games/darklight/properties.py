"""Rules that hold across events, in whole games."""

from tabletop_engine.games import darklight as dl
from tabletop_engine.testing import whenever


def values(t, state, name):
    return dl.values(t, state.figure(name))


def hero(state, t):
    return state.party[t.event.seat]


@whenever(
    dl.Wounded,
    cases={
        "fatal": lambda t: (
            t.after.figure(t.event.figure).wounds == values(t, t.after, t.event.figure)["health"]
        )
    },
)
def wounds_stop_at_health(t):
    was, health = (
        t.before.figure(t.event.figure).wounds,
        values(t, t.before, t.event.figure)["health"],
    )
    assert t.after.figure(t.event.figure).wounds == min(health, was + t.event.wounds)


@whenever(dl.Damaged, cases={"stopped": lambda t: t.event.damage <= t.event.armour})
def armour_is_taken_off(t):
    dealt = [each.wounds for each in t.children if isinstance(each, dl.Wounded)]
    assert dealt in ([], [t.event.damage - t.event.armour]) and all(each > 0 for each in dealt)


@whenever(dl.Healed)
def healing_removes_wounds(t):
    assert t.after.figure(t.event.figure).wounds == max(
        0, t.before.figure(t.event.figure).wounds - t.event.amount
    )


@whenever(
    dl.ToHitRolled, cases={"one": lambda t: t.event.die == 1, "six": lambda t: t.event.die == 6}
)
def ones_miss_and_sixes_are_critical(t):
    assert (t.event.result == "critical") == (t.event.die == 6)
    assert t.event.die > 1 or t.event.result == "miss"


@whenever(dl.Attacked, cases={"melee": lambda t: t.event.kind == "melee"})
def melee_needs_a_neighbour(t):
    assert (
        t.event.kind == "ranged"
        or dl.range_between(t.before.figure(t.event.attacker), t.before.figure(t.event.target)) == 1
    )


@whenever(dl.Killed)
def a_kill_is_a_trophy(t):
    assert t.after.figure(t.event.figure) is None
    assert len(hero(t.after, t).trophies) == len(hero(t.before, t).trophies) + 1


@whenever(dl.FightEnded)
def a_fight_ends_without_monsters_or_trophies(t):
    assert not t.before.dungeon.monsters and not any(each.trophies for each in t.after.party)


@whenever(dl.Died)
def death_costs_souls_and_an_injury(t):
    assert (hero(t.after, t).souls, len(hero(t.after, t).injuries)) == (
        0,
        len(hero(t.before, t).injuries) + 1,
    )


@whenever(dl.HeartUsed)
def the_heart_spends_one_use(t):
    assert t.after.dungeon.heart == t.before.dungeon.heart - 1 >= 0


@whenever(dl.MarkerMoved)
def the_marker_goes_clockwise(t):
    assert t.event.space == t.before.dungeon.marker.value % 12 + 1


@whenever(dl.DarknessRolled, cases={"one": lambda t: t.event.roll == 1})
def a_one_moves_the_marker(t):
    assert bool(t.inside(dl.MarkerMoved)) == (t.event.roll == 1 and not t.options.dm_darkness)


@whenever(dl.Explored)
def an_explore_adds_one_tile_in_peace(t):
    assert not t.before.in_combat and not t.before.dungeon.layout.archways[t.event.archway].door
    assert t.after.dungeon.layout.tiles[:-1] == t.before.dungeon.layout.tiles


@whenever(dl.Moved, cases={"tumble": lambda t: t.event.how == "tumble"})
def nobody_outruns_their_movement(t):
    bystanders = {each.id: each for each in t.before.dungeon.bystanders}
    mover = t.before.figure(t.event.figure) or bystanders[t.event.figure]
    (x, y), (a, b) = mover.square, t.event.square
    most = {"move": dl.values(t, mover)["movement"], "push": 3}.get(t.event.how, 1)
    assert max(abs(x - a), abs(y - b)) <= most


@whenever(dl.Rested)
def resting_refills_one(t):
    assert hero(t.after, t).stamina == hero(t.before, t).stamina + 1


@whenever(dl.Channelled)
def channelling_follows_mind(t):
    have, darkness = dl.values(t, hero(t.after, t)), t.after.dungeon.darkness
    share = have["mind"] if darkness == 6 else -(-have["mind"] // 2)
    assert t.event.source == (0 if darkness == 1 else max(0, share + have["source"]))


@whenever(dl.Spawned)
def a_spawn_is_combat(t):
    monster = t.after.figure(t.event.figure)
    assert t.after.in_combat and (monster.wounds == 0 or monster.npc)  # who may be provoked again


ALL = [each for each in list(globals().values()) if isinstance(each, type(a_spawn_is_combat))]

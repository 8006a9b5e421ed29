"""Rules as properties of whole games, under every mode and party size."""

from collections import Counter
from itertools import pairwise

from tabletop_engine.core import Rolled
from tabletop_engine.games import darkest_doom as dd
from tabletop_engine.testing import Property, whenever

RANKS = ["beater", "hunter", "leader"]


def was(t):
    return t.before.guardian(t.event.figure)


def now(t):
    return t.after.guardian(t.event.figure)


def fame_gained(t):
    """Apart from the rewards of Order Achievements that were claimed on the way."""
    changes = [e for claim in t.inside(dd.AchievementClaimed) for e in claim.descendants()]
    rewards = [e.amount for e in changes if isinstance(e, dd.TrackChanged) and e.track == "fame"]
    return now(t).fame - was(t).fame - sum(rewards)


def touches(t, zone):
    return t.content.zones[zone].neighbours


@whenever(dd.Acted, cases={"step": lambda t: t.event.action.startswith("step")})
def a_step_goes_next_door_for_one_ap_or_two(t):
    verb, _, zone = t.event.action.partition(" ")
    if verb == "step":
        dear = zone.endswith("citadel") and t.before.filaments[zone] == 3
        assert zone in touches(t, was(t).zone)
        assert t.inside(dd.TrackChanged)[0].amount == -1 - dear >= -was(t).ap


@whenever(dd.Entered, cases={"occupied": lambda t: t.before.figure_at(t.event.zone)})
def entering_a_figures_zone_starts_a_battle(t):
    foe = t.before.figure_at(t.event.zone)
    foes = [e.defender for e in t.inside(dd.Battled) if e.defender != "priestess"]
    on_the_way_back = t.event.zone in ("winter_mountain", "monolith")
    assert foes[:1] == [foe.name] if foe else not foes or on_the_way_back
    assert len(foes) <= 1 + on_the_way_back


@whenever(dd.DoomMoved, cases={"wraps": lambda t: t.after.doom < t.before.doom})
def the_marker_moves_a_space_per_moon(t):
    assert t.after.doom in range(1, 6)
    assert (t.after.doom - t.before.doom - t.event.moons) % 5 == 0


@whenever(dd.Eclipsed, cases={"strikes": lambda t: t.before.pools != t.after.pools})
def an_eclipse_feeds_each_building_beside_a_pool_once(t):
    for building, count in t.before.filaments.items():
        beside = set(touches(t, building)) & set(t.before.pools)
        assert t.after.filaments[building] == min(3, count + bool(beside))
        assert t.cut_short or not beside & set(t.after.pools)


@whenever(dd.AmbushDecided, cases={"pass": lambda t: not t.event.missing})
def a_check_counts_the_symbols_without_a_die(t):
    assert t.event.missing == (Counter(t.event.pattern) - Counter(t.event.dice)).total()


@whenever(dd.PoolEntered, cases={"removed": lambda t: now(t).fame > was(t).fame})
def a_pool_pays_its_difficulty_or_contaminates(t):
    for decided in t.inside(dd.AmbushDecided):
        assert fame_gained(t) == (0 if decided.missing else len(decided.pattern))
        deck = t.before.decks["contamination"]
        spare = len(deck) + len(deck.discards) > 1  # the last card is never gained
        gained = len(dd.contamination_in_hand(now(t))) - len(dd.contamination_in_hand(was(t)))
        assert t.inside(dd.AchievementClaimed) or gained == (decided.missing > 0 and spare)


@whenever(
    dd.Died, cases={"dark temple": lambda t: t.before.filaments[f"{t.event.figure}_temple"] == 3}
)
def the_dead_are_reborn_at_home(t):
    temple = f"{t.event.figure}_temple"
    assert (now(t).zone, now(t).fame) == (temple, was(t).fame - 3)
    if now(t).role == "player":
        assert now(t).harm_supply == (1 if t.before.filaments[temple] == 3 else now(t).health)
        assert now(t).moths == min(3, was(t).moths + 1)


@whenever(dd.Battled, cases={"a death": lambda t: t.inside(dd.Died)})
def after_a_battle_the_two_are_apart(t):
    first, second = t.after.figure(t.event.attacker), t.after.figure(t.event.defender)
    assert t.cut_short or not (first and second) or first.zone != second.zone


@whenever(dd.Battled)
def only_players_roll_in_battle(t):
    names = (t.event.attacker, t.event.defender)
    players = [g for g in t.before.guardians if g.name in names and g.role == "player"]
    assert len([event for event in t.children if isinstance(event, Rolled)]) <= len(players)


@whenever(dd.Harmed)
def harm_stops_at_zero(t):
    assert now(t).harm_supply == max(0, was(t).harm_supply - t.event.harm)


@whenever(dd.TrackChanged)
def the_log_gives_what_a_track_changed_by(t):
    assert getattr(now(t), t.event.track) - getattr(was(t), t.event.track) == t.event.amount != 0


@whenever(dd.Evolved)
def evolution_is_one_level_in_place(t):
    old, new = t.before.figure(t.event.figure), t.after.figure(t.event.figure)
    assert abs(RANKS.index(new.level) - RANKS.index(old.level)) == 1
    assert (old.zone, old.token) == (new.zone, new.token)


@whenever(dd.CreatureGenerated)
def new_creatures_are_beaters_in_free_marked_zones(t):
    assert t.event.zone in t.content.map_events[t.before.map_event].creatures
    assert not t.before.figure_at(t.event.zone)
    assert t.after.creatures[-1].level == "beater"


@whenever(dd.Pursued, cases={"full move": lambda t: len(t.inside(dd.CreatureStepped)) == 3})
def a_creature_walks_along_borders_and_lodges_and_past_three_only_off_another(t):
    route = [t.before.figure(t.event.figure).zone, *(e.zone for e in t.inside(dd.CreatureStepped))]
    for number, (left, zone) in enumerate(pairwise(route)):
        assert zone in touches(t, left) or (left.endswith("lodge") and zone.endswith("lodge"))
        assert number < 3 or isinstance(t.before.figure_at(left), dd.Creature)


@whenever(
    dd.BuildingAttacked,
    cases={"hunter": lambda t: t.before.figure(t.event.figure).level == "hunter"},
)
def a_creature_in_reach_adds_filaments_by_level(t):
    attacker, building = t.before.figure(t.event.figure), t.event.building
    assert attacker.zone in (building, *touches(t, building))
    assert t.after.filaments[building] == min(
        3, t.before.filaments[building] + RANKS.index(attacker.level) + 1
    )


@whenever(dd.QuestDeclared)
def quests_are_declared_from_afar(t):
    assert dd.distance(t.table_before, was(t).zone, t.event.zone) >= 3


@whenever(dd.QuestCompleted, cases={"declared": lambda t: was(t).quest_token})
def a_quest_pays_fame_and_a_stat_on_the_spot(t):
    stat = was(t).marked_stat
    assert was(t).zone == t.content.quests[t.event.quest].zone
    assert fame_gained(t) == (3 if was(t).quest_token else 1)
    assert getattr(now(t), stat) == min(8, getattr(was(t), stat) + 1)


@whenever(dd.Allied, cases={"take-over": lambda t: t.event.citadel in t.before.alliances})
def an_alliance_matches_the_fame_and_never_lowers_the_track(t):
    old, new = t.before.alliances.get(t.event.citadel), t.after.alliances[t.event.citadel]
    assert new.points == min(6, was(t).fame) >= (old.points if old else 1)
    assert now(t).fame == was(t).fame


@whenever(dd.TrapSprung)
def a_sprung_trap_is_anothers_and_comes_back(t):
    assert t.event.owner != t.event.figure
    old, new = (s.guardian(t.event.owner).traps.count(t.event.zone) for s in (t.before, t.after))
    assert t.cut_short or new < old


@whenever(dd.EquipmentUsed)
def equipment_decays_with_use(t):
    old, new = ({each.card: each.decay for each in g.equipment} for g in (was(t), now(t)))
    assert t.cut_short or new.get(t.event.card, 0) < old[t.event.card]


@whenever("play_order")
def the_next_order_follows_the_days_fame(t):
    if not t.cut_short and not t.inside(dd.AchievementClaimed):
        fames = [t.before.guardians[seat].fame for seat in t.after.play_order]
        assert fames == sorted(fames, reverse=True)
        assert not any(each.fame for each in t.after.guardians)


ALL = [each for each in list(globals().values()) if isinstance(each, Property)]

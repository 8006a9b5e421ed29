"""What must always hold under the Advanced rules and with a Dark Master."""

from collections import Counter

from tabletop_engine.core import PhasePlayed, invariant, require, require_same

from .. import events as ev
from ..actions import Heal, Resurrect
from ..aliases import Table
from ..queries.sheets import values
from ..queries.table import in_the_game, items_owned
from .invariants import Change


@invariant("invariant.journey-cards-conserved")
def journey_cards_are_conserved(table: Table) -> None:
    campaign = table.state.campaign
    deck = campaign.journey_deck
    require_same([*deck.with_discards, *campaign.other_terrain], table.content.journeys, "Journey")
    require(
        0 <= campaign.days_left.value <= len(deck),
        "more cards are dealt than there are",
        days_left=campaign.days_left.value,
        cards=len(deck),
    )


@invariant("invariant.dread-in-range")
def dread_is_in_range(table: Table) -> None:
    space = table.state.campaign.dread.value
    require(0 <= space <= table.content.measures.dread_spaces, "off the Dread Wheel", space=space)


@invariant("invariant.reputation-in-range")
def reputation_is_in_range(table: Table) -> None:
    for each in table.state.campaign.settlements:
        require(
            all(abs(score) <= table.content.numbers.most_reputation for score in each.reputation),
            f"Reputation in {each.name} is off its chart",
            reputation=each.reputation,
        )


@invariant("invariant.special-locations", on=PhasePlayed)
def special_locations_stay(t: Change) -> None:
    before, after = t.before.campaign.settlements, t.after.campaign.settlements
    for was, now in zip(before, after, strict=False):
        require(
            now.specials[: len(was.specials)] == was.specials,
            f"{now.name} lost a Location",
            was=was.specials,
            now=now.specials,
        )
    for each in after:
        most = t.content.settlements[each.kind].special_spaces
        require(
            len(set(each.specials)) == len(each.specials) <= most,
            f"{each.name}'s Locations",
            specials=each.specials,
            spaces=most,
        )


@invariant("invariant.party-together")
def the_party_is_together(table: Table) -> None:
    state = table.state
    require(
        state.place == "settlement" or not state.campaign.inside,
        "someone was left in town",
        inside=state.campaign.inside,
    )
    if state.place != "quest":
        left = [each.id for each in state.party if each.status == "escaped"]
        left += [each.id for each in state.dungeon.monsters]
        require(not left, "someone was left at the dungeon", who=left)


@invariant("invariant.calendar-forward", on=PhasePlayed)
def the_calendar_goes_forward(t: Change) -> None:
    days = t.after.campaign.day - t.before.campaign.day
    dated = t.event.name in ("quest", "journey_day", "settlement_day")
    if dated and t.options.campaign and not t.cut_short:
        require(days == 1, f"{t.event.name} took {days} days")
    require(days >= 0, "the calendar went back", days=days)


@invariant("invariant.health-after-severe")
def severe_wounds_leave_some_health(table: Table) -> None:
    for each in in_the_game(table):
        require(
            values(table, each)["health"] >= 1,
            f"{each.id} has no Health left",
            severe_wounds=each.severe_wounds,
        )


@invariant("invariant.trade-conserves", on=ev.Traded)
def a_trade_conserves(t: Change) -> None:
    def goods(table: Table) -> tuple[list[str], int, int]:
        state = table.state
        things = sorted(items_owned(table) + [thing for each in state.party for thing in each.belt])
        return things, sum(a.souls for a in state.party), sum(a.crowns for a in state.party)

    was, now = goods(t.table_before), goods(t.table_after)
    require(was == now, "a trade made or lost something", was=was, now=now)


@invariant("invariant.unique-items")
def unique_items_are_unique(table: Table) -> None:
    for item, count in Counter(items_owned(table) + list(table.state.copies)).items():
        require(count == 1 or "unique" not in table.content.items[item].keywords, f"two {item}")


@invariant("invariant.perks-distinct")
def perks_are_distinct(table: Table) -> None:
    for each in table.state.dungeon.monsters:
        require(
            len(set(each.perks)) == len(each.perks), f"{each.id} has a Perk twice", perks=each.perks
        )
        printed = table.content.monsters[each.kind].at_level(each.level).perks
        require(
            each.level >= 4 or len(each.perks) <= printed,
            f"{each.id} is too low for Perks",
            level=each.level,
            perks=each.perks,
        )


@invariant("invariant.levels-and-skills")
def skills_follow_levels(table: Table) -> None:
    for each in in_the_game(table):
        own = table.content.accursed[each.sheet].accursed_class
        require(
            len(each.skills) <= each.level <= table.content.measures.top_level and each.level >= 1,
            f"{each.id}'s Level",
            level=each.level,
            skills=each.skills,
        )
        require(
            all(table.content.skills[s].accursed_class == own for s in each.skills),
            f"{each.id} has a Skill of another Class",
            skills=each.skills,
        )


@invariant("invariant.dm-has-no-accursed")
def the_dark_master_has_no_accursed(table: Table) -> None:
    decision, master = table.decision, table.options.players
    require(
        len(table.state.party) == master > table.state.leader,
        "the Dark Master is in the party",
        party=len(table.state.party),
        leader=table.state.leader,
    )
    if decision is not None and decision.seat == master:
        uses = [each for each in decision.options if isinstance(each, (Heal, Resurrect))]
        require(not uses, "the Dark Master is offered the Heart", options=uses)
        require(
            decision.kind not in ("movement", "attack", "defend", "prepare"),
            "the Dark Master has an Accursed's choice",
            kind=decision.kind,
        )


@invariant("invariant.dm-cannot-touch-dread", phases=("journey_day", "settlement_day"))
def only_dice_and_cards_move_the_dread_marker(t: Change) -> None:
    space = t.before.campaign.dread.value
    for each in t.inside(ev.DreadRolled):
        steps = each.dice[0] + t.after.campaign.dread_steps
        if each.dice[0] == each.dice[1] and not t.after.campaign.dread_steps:
            space = (space + steps - 1) % t.content.measures.dread_spaces + 1
        elif each.dice[0] == each.dice[1]:
            return  # a card changed the move, and may have done so between two rolls
    require(
        t.after.campaign.dread.value == space,
        "the Dread Marker moved by itself",
        expected=space,
        found=t.after.campaign.dread.value,
    )


@invariant("invariant.dm-screen")
def the_screen_hides(table: Table) -> None:
    if screen := table.options.screen:
        seen = table.as_seen_by(0)
        dungeon, campaign = seen.dungeon, seen.campaign
        shown = {
            "decks": any(dungeon.piles.values()) or dungeon.event_deck.pool or dungeon.cards.pool,
            "darkness": dungeon.marker.value != 1,
            "journey": campaign.days_left.value != campaign.days_left.low,
            "dread": campaign.dread.value,
        }
        leaks = [each for each in screen if shown[each]]
        require(not leaks, "a leak: a player sees behind the screen", what=leaks)

"""Rulebook, Battle: against players, Bot Guardians, Creatures and the Priestess."""

from collections.abc import Sequence

from tabletop_engine.core import Binding, Fired, apply_outcomes, offer, pick_one, take_turns, wants

from ..actions import AmplifiedSenses
from ..aliases import Ctx
from ..cards import PATH, PRIESTESS
from ..events import Battled, Struck
from ..queries.dice import battle_dice, hits, kill_fame, parries, priestess_line
from ..queries.guardians import claimable, has_ability
from ..queries.seats import decider
from ..queries.zones import push_zones, temple_of, without_figures
from ..state import Battle, Creature, Figure, Guardian, Side
from .achievements import newly_met, pause_for, record_deed
from .darkness.doom_track import add_rolled_dice, advance_doom
from .darkness.leader import shrug_off
from .endings import end_game
from .hands import draw_face_up, put_away
from .harm import (
    after_prevention,
    defeat,
    die,
    displace,
    lose_harm_supply,
    push,
    read_attack_card,
    score_kill,
)


def battle(ctx: Ctx, attacker: Figure, defender: Figure) -> None:
    players = [f for f in (attacker, defender) if isinstance(f, Guardian) and f.role == "player"]
    met_before = [claimable(ctx, player) for player in players]
    fight = Battle(_side(ctx, attacker), _side(ctx, defender))
    with ctx.event(Battled, attacker.name, defender.name), ctx.scope(fight):
        for figure, side in ((attacker, fight.attacker), (defender, fight.defender)):
            if not side.rolls:
                side.card, side.level = draw_face_up(ctx, "creature_attacks"), figure.level
                line = read_attack_card(ctx, figure, side.card)
                side.attacks, side.harm_supply = line.attacks, line.harm_supply
        if players and Creature in (type(attacker), type(defender)):
            _echo(ctx, fight, players[0])
        if _roll_and_react(ctx, fight, players):
            _deal_harm(ctx, fight, attacker, defender)
        _discard_cards(ctx, fight)
    for player, before in zip(players, met_before, strict=True):
        pause_for(ctx, player, newly_met(ctx, player, before))


def battle_priestess(ctx: Ctx, guardian: Guardian) -> None:
    fight = Battle(_side(ctx, guardian), Side(PRIESTESS, rolls=False))
    own, hers = fight.attacker, fight.defender
    with ctx.event(Battled, guardian.name, PRIESTESS), ctx.scope(fight):
        hers.card = draw_face_up(ctx, "creature_attacks")
        line = priestess_line(ctx, ctx.content.creature_attacks[hers.card])
        hers.attacks, hers.harm_supply = line.attacks, line.harm_supply
        _echo(ctx, fight, guardian)
        if _roll_and_react(ctx, fight, [guardian]):
            is_beaten = hits(ctx, own) >= hers.harm_supply
            harm = after_prevention(ctx, guardian, hers.attacks - parries(own))
            lose_harm_supply(ctx, guardian, harm)
            if not guardian.harm_supply:
                die(ctx, guardian)
            elif is_beaten:
                end_game(ctx, "priestess", [guardian])
            else:
                record_deed(ctx, guardian, "battle_survived")
                displace(ctx, guardian, PATH)
        _discard_cards(ctx, fight)


def _side(ctx: Ctx, figure: Figure) -> Side:
    if isinstance(figure, Guardian) and figure.role == "player":
        return Side(figure.name, symbols=ctx.content.spectre_card.symbols_with(figure.spectre))
    return Side(figure.name, rolls=False)


def _discard_cards(ctx: Ctx, fight: Battle) -> None:
    for side in (fight.attacker, fight.defender):
        if side.card:
            put_away(ctx, side.card)


def _echo(ctx: Ctx, fight: Battle, player: Guardian) -> None:
    if ctx.state.echo:
        card = fight.foe(player.name).card
        with ctx.event(Fired, card):
            apply_outcomes(ctx, ctx.content.creature_attacks[card].echo, Binding(player.seat, card))


def _roll_and_react(ctx: Ctx, fight: Battle, players: list[Guardian]) -> bool:
    """Spells, dice, Moons, and Spells again. `False` if a death broke the battle off."""
    _alternate(ctx, fight, players, "before_roll")
    if fight.broken_off:
        return False
    sides = [fight.side(player.name) for player in players]
    counts = [_dice_to_roll(ctx, *each) for each in zip(players, sides, strict=True)]
    moons = [add_rolled_dice(ctx, *each) for each in zip(sides, counts, strict=True)]
    for player, side, rolled in zip(players, sides, moons, strict=True):
        advance_doom(ctx, player, side, rolled)
    _alternate(ctx, fight, sorted(players, key=lambda player: -player.witchcraft), "after_roll")
    if fight.broken_off:
        return False
    for side in (fight.attacker, fight.defender):
        ctx.emit(Struck, side.figure, hits(ctx, side), parries(side))
    return True


def _alternate(ctx: Ctx, fight: Battle, players: list[Guardian], moment: str) -> None:
    """The players make one free move each in turn, until all have passed."""

    def go(seat: int) -> bool:
        side = fight.side(ctx.state.guardians[seat].name)
        return not fight.broken_off and offer(ctx, seat, moment, facts=side)

    take_turns([player.seat for player in players], go)


def _dice_to_roll(ctx: Ctx, player: Guardian, side: Side) -> int:
    count = battle_dice(ctx, player, side.extra_dice)
    may_amplify = count and has_ability(ctx, player, "amplified_senses")
    if may_amplify and wants(ctx, player.seat, "amplify", AmplifiedSenses()):
        ctx.emit(Fired, player.sheet)
        side.symbols += ("sword", "sword")
        return count - 1
    return count


def _is_killed(ctx: Ctx, fight: Battle, figure: Figure, harm: int) -> bool:
    side = fight.side(figure.name)
    if isinstance(figure, Creature):
        return shrug_off(ctx, figure, harm, side.harm_supply) >= side.harm_supply
    if not side.rolls:
        return harm >= side.harm_supply
    lose_harm_supply(ctx, figure, after_prevention(ctx, figure, harm))
    return not figure.harm_supply


def _fame_on_card(ctx: Ctx, side: Side) -> int:
    """At the level at which a Creature fought, even if it has evolved since."""
    return kill_fame(ctx.content.creature_attacks[side.card], side.level) if side.card else 0


def _deal_harm(ctx: Ctx, fight: Battle, attacker: Figure, defender: Figure) -> None:
    """Harm is simultaneous: both sides score their kills before either dies."""
    pairs = ((attacker, defender), (defender, attacker))
    harms = [hits(ctx, fight.side(foe.name)) - parries(fight.side(one.name)) for one, foe in pairs]
    kills = [
        (victim, killer)
        for (victim, killer), harm in zip(pairs, harms, strict=True)
        if _is_killed(ctx, fight, victim, harm)
    ]
    dead = [victim.name for victim, _ in kills]
    for figure, foe in pairs:
        if foe.name in dead:
            score_kill(ctx, figure, foe, _fame_on_card(ctx, fight.side(foe.name)))
        if isinstance(figure, Guardian):
            if figure.name in dead:
                figure.zone = ""  # so that neither rebirth pushes the other body about
            else:
                record_deed(ctx, figure, "battle_survived")
    for victim, killer in kills:
        if isinstance(victim, Creature):
            defeat(ctx, victim, killer, fight.side(victim.name).level)
    for victim, _ in kills:
        if isinstance(victim, Guardian):
            die(ctx, victim)
    if not kills:
        _give_ground(ctx, attacker, defender)


def _give_ground(ctx: Ctx, attacker: Figure, defender: Figure) -> None:
    """A player pushes the defender out of a shared Zone. A Creature or a Bot drives one home."""
    is_shared = attacker.zone == defender.zone
    if isinstance(attacker, Guardian) and attacker.role == "player":
        if is_shared:
            push(ctx, attacker.seat, defender)
    elif isinstance(defender, Guardian) and (is_shared or not ctx.state.uncorrected):
        homeward = ctx.content.open_board.first_steps(defender.zone, temple_of(ctx, defender))
        zones: Sequence[str] = without_figures(ctx, homeward)
        if is_shared and not zones:
            zones = push_zones(ctx, defender.zone)
        if zones:
            zone = pick_one(ctx, decider(defender), "retreat", zones, defender.name)
            displace(ctx, defender, zone)

"""Rulebook, Harm and Death of a Guardian: suffering, dying, rebirth, and Harm outside battle."""

from tabletop_engine.core import Fired, open_window, pick_one

from ..aliases import Ctx
from ..cards import Level, Line
from ..events import CreatureKilled, Died, Displaced, Harmed
from ..queries.dice import KILL_FAME, creature_line, with_leader_power
from ..queries.guardians import BLACK_FEATHERS_MANA, loose_relics
from ..queries.seats import decider
from ..queries.zones import contaminated, push_zones, temple_of
from ..state import Arrival, Battle, Creature, Figure, Guardian, Turn, Volley, Wound
from .achievements import record_deed
from .darkness.leader import absorb, eliminate, reveals_leader_card, shrug_off
from .darkness.lightless import spend_token
from .hands import draw_face_up, put_away
from .tracks import change_track, gain_moth


def displace(ctx: Ctx, figure: Figure, zone: str) -> None:
    with ctx.event(Displaced, figure.name, zone):
        figure.zone = zone


def push(ctx: Ctx, seat: int, figure: Figure) -> None:
    displace(ctx, figure, pick_one(ctx, seat, "push", push_zones(ctx, figure.zone), figure.name))


def after_prevention(ctx: Ctx, guardian: Guardian, harm: int) -> int:
    """Let a player prevent Harm, and say how much is left."""
    if harm <= 0:
        return 0
    with ctx.scope(Wound(guardian.name, harm)) as wound:
        open_window(ctx, guardian.seat, "harm")
    return wound.harm


def use_black_feathers(ctx: Ctx, guardian: Guardian, wound: Wound) -> None:
    ctx.emit(Fired, guardian.sheet)
    change_track(ctx, guardian, "mana", -BLACK_FEATHERS_MANA)
    wound.harm -= 1


def lose_harm_supply(ctx: Ctx, guardian: Guardian, harm: int) -> None:
    if harm:
        with ctx.event(Harmed, guardian.name, harm):
            guardian.harm_supply = max(0, guardian.harm_supply - harm)


def suffer(ctx: Ctx, guardian: Guardian, harm: int, dealer: Guardian | None = None) -> None:
    lose_harm_supply(ctx, guardian, after_prevention(ctx, guardian, harm))
    if not guardian.harm_supply:
        score_kill(ctx, dealer, guardian)
        die(ctx, guardian)


def score_kill(ctx: Ctx, killer: Figure | None, victim: Figure, on_card: int = 0) -> None:
    """A Creature is worth the Fame `on_card`."""
    if not isinstance(killer, Guardian):
        return
    if isinstance(victim, Creature):
        change_track(ctx, killer, "fame", on_card)
        record_deed(ctx, killer, "creature_kill")
    else:
        change_track(ctx, killer, "fame", ctx.content.numbers.guardian_kill_fame)
        record_deed(ctx, killer, "guardian_kill")


def die(ctx: Ctx, guardian: Guardian) -> None:
    state, temple = ctx.state, temple_of(ctx, guardian)
    with ctx.event(Died, guardian.name), ctx.scope(Arrival(guardian.name)):
        _break_off_for(ctx, guardian)
        guardian.zone, guardian.deaths = temple, guardian.deaths + 1
        change_track(ctx, guardian, "fame", -ctx.content.numbers.death_fame)
        if guardian.role == "player":
            guardian.harm_supply = 1 if contaminated(ctx, temple) else guardian.health
            guardian.mana = guardian.witchcraft
            guardian.relics, guardian.spectre = loose_relics(guardian), 0
            gain_moth(ctx, guardian)
        while intruder := state.figure_at(temple, guardian):
            push(ctx, decider(guardian), intruder)


def _break_off_for(ctx: Ctx, dead: Guardian) -> None:
    """A death ends the Guardian's turn and battle, and the attacks that were lined up."""
    for scope in ctx.state.scopes:
        if isinstance(scope, Turn) and scope.seat == dead.seat:
            scope.over = True
        elif isinstance(scope, Battle) and scope.side(dead.name).figure == dead.name:
            scope.broken_off = True
    for creature in ctx.state.creatures:
        if creature.target == dead.name:
            creature.lapsed = True


def defeat(ctx: Ctx, creature: Creature, killer: Figure | None, level: Level) -> None:
    """It leaves the map, unless it fought as the Leader and absorbs the player who outlived it."""
    if (
        level == "leader"
        and creature.seat is None
        and isinstance(killer, Guardian)
        and killer.zone
        and reveals_leader_card(ctx, killer)
    ):
        absorb(ctx, killer, creature)
    else:
        _remove_creature(ctx, creature)


def _remove_creature(ctx: Ctx, creature: Creature) -> None:
    state = ctx.state
    with ctx.event(CreatureKilled, creature.name, creature.level):
        spend_token(state, creature)
        state.creatures.remove(creature)
        creature.zone = ""
        if creature.seat is not None:
            eliminate(ctx, state.guardians[creature.seat])


def read_attack_card(ctx: Ctx, figure: Figure, card: str) -> Line:
    """What a Creature Attack card gives a Creature or a Bot Guardian."""
    ctx.emit(Fired, card)
    attack = ctx.content.creature_attacks[card]
    if not isinstance(figure, Creature):
        return attack.line(figure.level)
    line = creature_line(ctx, attack, figure.level)
    if figure.seat is None:
        return line
    return with_leader_power(ctx, line, ctx.state.guardians[figure.seat])


def harm_outside_battle(
    ctx: Ctx, dealer: Guardian | None, victim: Figure, harm: int, *, stacks: bool
) -> None:
    """Harm a Creature or a Bot. If it `stacks`, it adds to that of the Spells just before it."""
    turn = ctx.state.find(Turn) if stacks else None
    if turn and turn.volley and turn.volley.figure == victim.name:
        supply, fame, harm = turn.volley.harm_supply, turn.volley.fame, turn.volley.harm + harm
    else:
        card = draw_face_up(ctx, "creature_attacks")
        supply = read_attack_card(ctx, victim, card).harm_supply
        fame = ctx.content.creature_attacks[card].line(victim.level).fame
        put_away(ctx, card)
    if isinstance(victim, Creature):
        harm = shrug_off(ctx, victim, harm, supply)
    if turn:
        turn.volley = Volley(victim.name, supply, harm, fame) if harm < supply else None
    if harm >= supply:
        score_kill(ctx, dealer, victim, KILL_FAME[victim.level] if fame is None else fame)
        if isinstance(victim, Creature):
            defeat(ctx, victim, dealer, victim.level)
        else:
            die(ctx, victim)

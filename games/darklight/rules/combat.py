"""Rulebook, Melee Attacks and Ranged Attacks: from To Hit to Damage.

Also Critical Misses and Critical Hits, Evasion, Tumble, Unarmed Attack, Dual Wielding Attacks
and Cleave.
"""

from collections.abc import Sequence
from typing import Final

from tabletop_engine.core import (
    AROUND,
    PASS,
    Action,
    Binding,
    Dice,
    Fired,
    Square,
    chebyshev,
    step,
    wants,
)

from ..actions import Attack, Blow, Cleave, Concerning, Evade, Reroll, Tumble
from ..aliases import Ctx, Position
from ..cards import Item, Strike
from ..events import Attacked, Evaded, ToHitRolled
from ..queries.geometry import Board
from ..queries.sheets import halved, skills_of, values
from ..queries.table import (
    adjacent,
    adjacent_monsters,
    board,
    free_steps,
    in_sight,
    lit_tiles,
    sees,
    squares_of,
)
from ..state import Accursed, Character, Monster, Turn
from .accursed.items import in_slot
from .accursed.tracks import spend_stamina
from .bonuses import credit_cards
from .figures import put
from .harm import can_be_harmed, damage
from .moments import MonsterAttack, just_before, set_off
from .rolls import D3, ONE_D6, roll

UNARMED: Final = "unarmed"
BOTH: Final = "both"
_ADDS_TO_DAMAGE: Final = {"melee": "strength", "ranged": "perception"}
CLEAVES: Final = {Cleave("clockwise"): 1, Cleave("anticlockwise"): -1}


def weapons_for(at: Position, accursed: Accursed, weapon: str) -> list[Item]:
    """The cards behind the `weapon` of an `Attack`."""
    names = in_slot(at, accursed, "hand") if weapon == BOTH else [weapon]
    return [] if weapon == UNARMED else [at.content.items[name] for name in names]


def kinds_of(weapons: Sequence[Item]) -> list[str]:
    """The kinds of attack that these weapons can make together. One with no Keyword is Melee."""
    ranged = [card for card in weapons if "ranged" in card.keywords]
    kinds = ["melee"] if all("melee" in card.keywords for card in ranged) else []
    return [*kinds, "ranged"] if weapons and len(ranged) == len(weapons) else kinds


def kind_of(at: Position, accursed: Accursed, weapons: Sequence[Item]) -> str:
    """Weapons of both kinds shoot, unless an adjacent enemy rules that out."""
    kinds = kinds_of(weapons)
    return kinds[-1 if len(kinds) == 1 or not adjacent_monsters(at, accursed) else 0]


def attack_options(at: Position, accursed: Accursed, turn: Turn) -> list[Action]:
    """The attacks that an Accursed can still make this turn."""
    ground, here, monsters = board(at), accursed.square, at.state.dungeon.monsters
    around = ground.adjacent[here]
    allies = [each for each in at.state.party if each.square in around and each.status == "alive"]
    if not (monsters or allies):
        return []
    lit, near = lit_tiles(at), adjacent_monsters(at, accursed)
    close: list[Character] = [*near, *allies]
    in_reach = [each.id for each in close if _in_range(ground, lit, here, each, 1)]
    options: list[Action] = []
    if monsters:
        held = [at.content.items[item] for item in in_slot(at, accursed, "hand")]
        arms = {card.id: [card] for card in held if card.damage}
        if len(held) == 2 and all(c.damage for c in held) and kinds_of(held):
            arms[BOTH] = held
        for weapon, cards in arms.items():
            kind = kind_of(at, accursed, cards)
            if not _allowed(at, accursed, (*turn.attacks, (kind, weapon))):
                continue
            if kind == "melee":
                options += [Attack(each.id, weapon) for each in near if each.id in in_reach]
            elif not near:
                most = min(card.range for card in cards)
                options += [
                    Attack(each.id, weapon)
                    for each in monsters
                    if _in_range(ground, lit, here, each, most)
                ]
    if in_reach and _allowed(at, accursed, (*turn.attacks, ("melee", UNARMED))):
        options += [Attack(target, UNARMED) for target in in_reach]
    return options


def _in_range(ground: Board, lit: set[int], here: Square, target: Character, most: int) -> bool:
    for square in squares_of(target):
        if chebyshev(here, square) <= most and in_sight(ground, lit, here, square):
            return True
    return False


def _allowed(at: Position, accursed: Accursed, attacks: tuple[tuple[str, str], ...]) -> bool:
    """Whether the allowance covers `attacks`. A weapon's extra attacks are made with it alone."""
    have, cards = values(at, accursed), at.content.items
    if len(attacks) == 1 and have[f"{attacks[0][0]}_attacks"] > 0:
        return True
    left = {"melee": max(0, have["melee_attacks"]), "ranged": max(0, have["ranged_attacks"])}
    dual = any(weapon == BOTH for _, weapon in attacks)
    shared = 0  # the extra attacks of a weapon of both kinds may be of either
    for weapon in dict.fromkeys(weapon for _, weapon in attacks):
        extra = 0
        if not dual and weapon in cards:
            extra = cards[weapon].extra_attacks * max(1, accursed.equipped.count(weapon))
        made = {kind: count for kind in left if (count := attacks.count((kind, weapon)))}
        if len(made) > 1:
            shared, extra = shared + extra, 0
        for kind, count in made.items():
            left[kind] -= max(0, count - extra)
    return min(0, left["melee"]) + min(0, left["ranged"]) + shared >= 0


def number_to_hit(
    at: Position, attacker: Character, target: Character, kind: str, weapon: str = ""
) -> int:
    """What the To Hit die must show, Criticals aside."""
    bonus = values(at, attacker)[f"{kind}_hit"] + target.prone
    if isinstance(attacker, Monster):
        return strike_of(at, attacker, kind).to_hit - bonus
    bonus += sum(card.to_hit for card in weapons_for(at, attacker, weapon))
    sheet = at.content.accursed[attacker.sheet]
    printed = sheet.melee_to_hit if kind == "melee" else sheet.ranged_to_hit
    return printed - bonus + (weapon in (UNARMED, BOTH))


def strike_of(at: Position, monster: Monster, kind: str) -> Strike:
    card = at.content.monsters[monster.kind]
    return card.ranged if kind == "ranged" and card.ranged else card.melee


def roll_to_hit(
    ctx: Ctx, attacker: Character, target: Character, kind: str, weapon: str = ""
) -> str:
    """A "miss", a "hit" or a "critical"."""
    credit_cards(ctx, attacker, f"{kind}_attacks", f"{kind}_hit")
    needed = number_to_hit(ctx, attacker, target, kind, weapon)
    die, turn = ctx.roll()[0], ctx.state.dungeon.turn
    if isinstance(attacker, Accursed) and turn and turn.rerolls < values(ctx, attacker)["rerolls"]:
        about = Concerning("miss" if die == 1 or die < needed else "hit", attacker.id, die)
        if die < 6 and wants(ctx, attacker.seat, "reroll", Reroll(), about):
            credit_cards(ctx, attacker, "rerolls")
            turn.rerolls += 1
            die = ctx.roll()[0]
    result = "critical" if die == 6 else "hit" if die > 1 and die >= needed else "miss"
    ctx.emit(ToHitRolled, attacker.id, die, result)
    return result


def attack(ctx: Ctx, accursed: Accursed, turn: Turn, choice: Attack) -> None:
    """One attack of the allowance, and any Cleave that follows."""
    target, weapons = ctx.state.figure(choice.target), weapons_for(ctx, accursed, choice.weapon)
    assert target is not None
    kind = kind_of(ctx, accursed, weapons)
    turn.attacks += ((kind, choice.weapon),)
    slew = _strike(ctx, accursed, target, kind, choice.weapon)
    swings = slew and kind == "melee" and len(weapons) == 1
    cleaves = swings and ("cleave" in weapons[0].keywords or values(ctx, accursed)["cleave"] > 0)
    if cleaves and isinstance(target, Monster):
        _cleave(ctx, accursed, target, weapons[0])


def _strike(ctx: Ctx, accursed: Accursed, target: Character, kind: str, weapon: str) -> bool:
    """One attack by an Accursed. Says whether it killed."""
    weapons = weapons_for(ctx, accursed, weapon)
    just_before(ctx, "attack", target, target.id if isinstance(target, Accursed) else "")
    with ctx.event(Attacked, accursed.id, target.id, kind):
        for card in weapons:
            ctx.emit(Fired, card.id)
        result = roll_to_hit(ctx, accursed, target, kind, weapon)
        if result == "miss":
            return False
        dice = [card.damage for card in weapons if card.damage] or [D3]
        wounds = resolve_hit(
            ctx, accursed, target, kind, dice, result == "critical", weapon == BOTH
        )
        slew = not can_be_harmed(ctx, target)
        if wounds and not slew:
            for card in weapons:
                set_off(ctx, card.on_wound, Binding(accursed.seat, card.id, target.id))
            for skill in skills_of(ctx, accursed) if isinstance(target, Monster) else ():
                on = Binding(accursed.seat, skill, target.id)
                set_off(ctx, ctx.content.skills[skill].on_wound, on)
        return slew


def damage_bonus(at: Position, attacker: Character, kind: str) -> int:
    have = values(at, attacker)
    return have[_ADDS_TO_DAMAGE[kind]] + have[f"{kind}_damage"]


def most_wounds(at: Position, monster: Monster, target: Accursed, kind: str) -> int:
    """What a Monster's Critical Hit would cause."""
    have, blow = values(at, target), strike_of(at, monster, kind).damage.most
    blow += damage_bonus(at, monster, kind) + ONE_D6.most * at.options.hard_mode
    return max(0, blow - min(have["armour"], have["endurance"]))


def resolve_hit(
    ctx: Ctx, attacker: Character, target: Character, kind: str, dice: list[Dice], critical: bool,
    dual: bool = False,
) -> int:  # fmt: skip
    """Resolve a hit from the defence to the Wounds, and return how many it causes."""
    bonus = damage_bonus(ctx, attacker, kind)
    if ctx.options.hard_mode and isinstance(attacker, Monster):
        dice = [*dice, ONE_D6]
    most, rolled = sum(each.most for each in dice), dual or not critical
    if isinstance(target, Accursed) and target.stamina and not target.prone:
        least = sum(each.least for each in dice) if rolled else most
        blow = Blow(attacker.id, kind, critical, least + bonus, most + bonus)
        evaded = _defend(ctx, attacker, target, blow)
        if evaded is None:
            return 0
        bonus -= evaded
    credit_cards(ctx, attacker, _ADDS_TO_DAMAGE[kind], f"{kind}_damage")
    total = sum(roll(ctx, each) for each in dice) if rolled else most
    by = attacker.seat if isinstance(attacker, Accursed) else None
    return damage(ctx, target, max(0, total + bonus), by, critical=critical)


def _defend(ctx: Ctx, attacker: Character, target: Accursed, blow: Blow) -> int | None:
    """How much Damage is Evaded, or `None` if a Tumble avoids the hit."""
    choice = ctx.ask(target.seat, "defend", [Evade(), *tumbles(ctx, target), PASS], blow)
    if isinstance(choice, Tumble):
        tumble(ctx, target, choice)
        out_of_reach = blow.kind == "melee" and not adjacent(ctx, attacker, target)
        if out_of_reach or not sees(ctx, attacker, target):
            return None
        choice = ctx.ask(target.seat, "defend", (Evade(), PASS), blow) if target.stamina else PASS
    if choice is PASS:
        return 0
    spend_stamina(target, 1)
    ctx.emit(Evaded, target.seat)
    credit_cards(ctx, target, "evasion", "agility")
    return halved(values(ctx, target)["evasion"])


def tumbles(at: Position, accursed: Accursed) -> list[Action]:
    if accursed.stamina < at.content.numbers.tumble_cost:
        return []
    x, y = accursed.square
    return [Tumble(to[0] - x, to[1] - y) for to in free_steps(at, accursed)]


def tumble(ctx: Ctx, accursed: Accursed, choice: Tumble) -> None:
    spend_stamina(accursed, ctx.content.numbers.tumble_cost)
    put(ctx, accursed, step(accursed.square, (choice.dx, choice.dy)), "tumble")


def _cleave(ctx: Ctx, accursed: Accursed, victim: Monster, weapon: Item) -> None:
    ring = [step(accursed.square, by) for by in AROUND]
    start = min(ring.index(square) for square in squares_of(victim) if square in ring)
    arcs = {c: [ring[(start + n * way) % 8] for n in range(1, 8)] for c, way in CLEAVES.items()}
    options = [each for each, arc in arcs.items() if _next_in_line(ctx, accursed, list(arc))]
    choice = ctx.ask(accursed.seat, "cleave", [*options, PASS])
    if not isinstance(choice, Cleave):
        return
    credit_cards(ctx, accursed, "cleave")
    enemy = _next_in_line(ctx, accursed, arcs[choice])
    while enemy and _strike(ctx, accursed, enemy, "melee", weapon.id):
        enemy = _next_in_line(ctx, accursed, arcs[choice])
        if enemy and not wants(ctx, accursed.seat, "cleave", choice, Concerning("on", enemy.id)):
            return


def _next_in_line(at: Position, accursed: Accursed, arc: list[Square]) -> Monster | None:
    """Swing on through `arc`, using it up, to the next enemy."""
    ground, here, state = board(at), accursed.square, at.state
    while arc and accursed.status == "alive":
        square = arc.pop(0)
        if not ground.sees(here, square):
            return None
        level = square in ground.adjacent[here]
        for monster in state.dungeon.monsters:
            if square in squares_of(monster) and (level or monster.size == 2):
                return monster if sees(at, accursed, monster) else None
        friends = (*state.living, *state.dungeon.bystanders)
        if level and any(square in squares_of(each) for each in friends):
            return None
    return None


def monster_hits(ctx: Ctx, monster: Monster, target: Accursed, kind: str, critical: bool) -> None:
    strike = strike_of(ctx, monster, kind)
    if resolve_hit(ctx, monster, target, kind, [strike.damage], critical):
        ctx.state.dungeon.focus = target.room
        set_off(ctx, strike.on_wound, Binding(target.seat, monster.kind, target.id))
        for perk in monster.perks:
            set_off(ctx, ctx.content.perks[perk].on_wound, Binding(target.seat, perk, target.id))


def monster_attacks(ctx: Ctx, monster: Monster, target: Accursed, kind: str) -> None:
    just_before(ctx, "monster_attack", MonsterAttack(monster, target, kind), target.id)
    with ctx.event(Attacked, monster.id, target.id, kind):
        result = roll_to_hit(ctx, monster, target, kind)
        if result != "miss":
            monster_hits(ctx, monster, target, kind, result == "critical")

"""The part of the contract about secrets: changing one changes nothing that another seat sees."""

from __future__ import annotations

from typing import Any, Final

from tabletop_engine.bots.simple import RandomBot
from tabletop_engine.core.base.errors import RuleError
from tabletop_engine.core.content.codec import plain
from tabletop_engine.core.flow.kernel import NEVER, Kernel
from tabletop_engine.core.model.actions import Action, find_label
from tabletop_engine.core.model.decision import CHANCE
from tabletop_engine.core.model.events import Disclosed
from tabletop_engine.core.pieces.chance import Source
from tabletop_engine.core.pieces.decks import Concealed, Deck, Zone
from tabletop_engine.core.pieces.secrets import holders, redeal
from tabletop_engine.core.play.game import Game
from tabletop_engine.testing.failures import ContractError

_MOST_DICE: Final = 4


def difference(a: Any, b: Any, path: str = "") -> str:
    """Where two pieces of plain data first differ."""
    if isinstance(a, dict) and isinstance(b, dict) and a.keys() == b.keys():
        return next((difference(a[k], b[k], f"{path}.{k}") for k in a if a[k] != b[k]), "")
    if isinstance(a, list) and isinstance(b, list) and len(a) == len(b):
        pairs = enumerate(zip(a, b, strict=True))
        return next((difference(x, y, f"{path}[{i}]") for i, (x, y) in pairs if x != y), "")
    return "" if a == b else f"{path.lstrip('.')}: {str(a)[:200]} against {str(b)[:200]}"


def _secrets_from(game: Game[Any], seat: int) -> int:
    """How many cards and numbers on the table `seat` does not know."""
    count = 0
    for holder in holders(game.state):
        if type(holder) is Concealed:
            count += not holder.seen_by >> seat & 1
        else:
            cards = holder.items if type(holder) is Zone else holder.top + holder.bottom
            count += sum(not card.seen_by >> seat & 1 for card in cards)
    return count


def _all_that_is_seen(game: Game[Any], seat: int) -> dict[str, Any]:
    view, essentials = game.view(seat), game.rules.spec.words.essentials
    return {
        "view": view.to_dict(),
        "options": [str(action) for action in view.legal_actions()],
        "events": [[type(event).__name__, plain(event), event.text] for event in view.events],
        "encoding": view.encode().parts,
        "text": view.briefing(),
        "essentials": [*essentials(view)] if essentials else [],
        "key": view.key(),
    }


def _require_same_sight(a: Game[Any], b: Game[Any], seat: int, change: str) -> None:
    if found := difference(_all_that_is_seen(a, seat), _all_that_is_seen(b, seat)):
        raise ContractError(f"A leak: seat {seat} can tell when {change}. {found}")


def _frozen_in_place(game: Game[Any]) -> Game[Any]:
    """A copy that stops at the next roll or draw, and logs from here on."""
    twin = game.clone()
    twin.settle_chance(Source())
    twin.observe()
    return twin


def _step_both(
    games: tuple[Game[Any], Game[Any]],
    actions: tuple[Action, Action],
    seat: int,
    least: int,
    change: str,
) -> None:
    """Make the moves, and then roll the same dice in both games, until something is shown."""
    for rolled in range(_MOST_DICE):
        for game, action in zip(games, actions, strict=True):
            game.apply(action)
            shown = game.is_over or _secrets_from(game, seat) < least
            if shown or any(isinstance(event, Disclosed) for event in game.events):
                return
        _require_same_sight(*games, seat, change + ", after the next roll" * bool(rolled))
        roll = games[0].decision
        if roll is None or (roll.seat, roll.kind) != (CHANCE, "roll"):
            return
        face = roll.options[(games[0].decisions + rolled) % len(roll.options)]
        actions = face, face


def check_sample(game: Game[Any], seat: int, action: Action, seed: int) -> None:
    """A sample is a valid game that `seat` cannot tell from the true one, now or after `action`."""
    view = game.view(seat)
    try:
        sample = view.sample(seed)
        sample.check_invariants()
    except RuleError as error:
        raise ContractError(
            f"A leak: the game breaks when what seat {seat} cannot see is dealt again, so a secret "
            f"has shaped a public question, or is copied outside its Deck or Zone. {error}"
        ) from error
    hidden = _secrets_from(game, seat)
    if hidden:
        pair = _frozen_in_place(game), _frozen_in_place(sample)
        _require_same_sight(*pair, seat, "the hidden cards are dealt again")
        if same := find_label(str(action), sample.legal_actions()):
            change = f"the hidden cards are dealt again, once {str(action)!r} is chosen"
            _step_both(pair, (action, same), seat, hidden, change)
    elif found := difference(view.to_dict(), sample.view(seat).to_dict()):
        raise ContractError(f"A leak: a sample does not fit seat {seat}'s view. {found}")
    _require_same_samples(game, sample, seat, seed + 1)
    other = _with_other_secrets_all_along(game, seat, seed) if hidden else None
    if other is not None and other.view(seat).to_dict() == view.to_dict():
        _require_same_samples(game, other, seat, seed + 1)


def _with_other_secrets_all_along(game: Game[Any], seat: int, seed: int) -> Game[Any] | None:
    """Unlike a sample, it had other secrets before the effect in progress began."""
    checkpoint, tape = game.bookmark().shortest()
    state = game.rules.clone_state(checkpoint.state)
    redeal(state, seat, seed)
    kernel = Kernel(game.rules, checkpoint._replace(state=state), [*tape], Source(), None)
    try:
        kernel.play(NEVER)
    except RuleError:  # what has happened since does not fit those secrets
        return None
    kernel.source = game.source
    return Game(kernel)


def _require_same_samples(a: Game[Any], b: Game[Any], seat: int, seed: int) -> None:
    first, second = a.view(seat).sample(seed), b.view(seat).sample(seed)
    if (first.state, first.decision) != (second.state, second.decision):
        found = difference(*(plain((each.state, each.decision)) for each in (first, second)))
        raise ContractError(f"A leak: equal views of seat {seat} give different samples. {found}")
    for each in (first, second):
        each.rollout(RandomBot(seed).policy, 6)
    if first.state != second.state:
        found = difference(plain(first.state), plain(second.state))
        raise ContractError(
            f"A leak: a secret outlives a re-deal, in a local or an effect. {found}"
        )
    first.check_invariants()


def check_hidden_answer(game: Game[Any], action: Action, seed: int) -> None:
    """A card drawn in secret, or a choice made in secret, could as well have been another."""
    decision = game.decision
    assert decision is not None
    others = [option for option in decision.options if option is not action]
    if not others or (decision.seat == CHANCE and decision.kind == "roll"):
        return
    other = others[seed % len(others)]
    for seat in range(game.seats):
        if not decision.seen_by >> seat & 1:
            least = _secrets_from(game, seat) + (decision.seat == CHANCE)
            pair = _frozen_in_place(game), _frozen_in_place(game)
            _step_both(pair, (action, other), seat, least, f"a secret is {action} or {other}")


def check_deck_names(game: Game[Any]) -> None:
    names = [holder.name for holder in holders(game.state) if type(holder) is Deck]
    if len(names) != len(set(names)):
        raise ContractError(f"Each deck needs a name of its own: {names}")

"""The finite list of a game's actions, which gives each a stable integer id."""

from collections.abc import Iterable, Iterator

from tabletop_engine.core.base.errors import IllegalActionError, RuleError
from tabletop_engine.core.model.actions import PASS, Action


class Catalogue:
    """Ids depend on the game, its options and its content alone. `PASS` is always 0."""

    def __init__(self, actions: Iterable[Action]) -> None:
        self._actions = tuple(dict.fromkeys((PASS, *actions)))
        self._ids = {action: number for number, action in enumerate(self._actions)}

    def __len__(self) -> int:
        return len(self._actions)

    def __iter__(self) -> Iterator[Action]:
        return iter(self._actions)

    def __contains__(self, action: object) -> bool:
        return action in self._ids

    def action(self, number: int) -> Action:
        if not 0 <= number < len(self._actions):
            raise IllegalActionError(f"There is no action {number}: ids are 0 to {len(self) - 1}.")
        return self._actions[number]

    def id(self, action: Action) -> int:
        try:
            return self._ids[action]
        except KeyError:
            raise RuleError(f"{action!r} is not in the game's catalogue of actions") from None

    def mask(self, actions: Iterable[Action]) -> bytearray:
        """A byte for each id: 1 for those of `actions`."""
        mask, ids = bytearray(len(self._actions)), self._ids
        for action in actions:
            mask[ids[action] if action in ids else self.id(action)] = 1
        return mask

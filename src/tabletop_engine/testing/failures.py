"""How the testing kit fails."""


class RuleFailure(AssertionError):
    """A property or an invariant did not hold, or a rule raised."""

    seed: int | None = None
    """Of the whole game."""
    steering_steps: int | None = None
    """How many steps from that seed it took, if it was found by steering."""
    test: str = ""
    """The source of a test that fails in the same way: a short scenario, if one was found."""
    facts: int = 0
    """How many lines that test needs to arrange its table."""
    steps: int = 0
    """How many choices, dice and draws it scripts."""


class ChoiceLost(AssertionError):
    """A free move at a skipped window leads to a table that default play cannot reach."""

    def __init__(self, moment: str, account: str) -> None:
        super().__init__(moment, account)
        self.moment = moment

    def __str__(self) -> str:
        return str(self.args[1])


class NeverCameUp(AssertionError):
    """A property, or one of its named cases, was never put to the test."""


class ScenarioError(AssertionError):
    """The game did not follow the script."""


class ContractError(AssertionError):
    """A game breaks the contract that bots, saves and adapters rely on."""

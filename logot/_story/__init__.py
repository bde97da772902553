"""Word problems: a text with no kind, whose rules and instance are both translated by a model."""

from returns.result import Result

from logot._effects import Effects
from logot._fault import Fault
from logot._options import Options
from logot._solution import Solution


def solve_story(
    text: str, effects: Effects, options: Options = Options()
) -> Result[Solution, Fault]:
    """Solve a word problem. The answer is a table, a plan, an option's letter or a truth value."""
    # Late, so that a puzzle with a kind doesn't wait for it.
    from logot._story._solve import solve

    return solve(text, effects, options)

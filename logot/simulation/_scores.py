"""The paper's three measures."""

from collections.abc import Iterable

from attrs import frozen


@frozen
class Scores:
    """Counts, and rates from 0 to 1. A rate of no items is None."""

    total: int
    correct: int
    unknown: int

    @property
    def accuracy(self) -> float | None:
        return _share(self.correct, self.total)

    @property
    def unknown_rate(self) -> float | None:
        return _share(self.unknown, self.total)

    @property
    def execution_accuracy(self) -> float | None:
        """The paper's Acc / (1 - UNK): accuracy among the items that got a verdict."""
        return _share(self.correct, self.total - self.unknown)


def score(outcomes: Iterable[tuple[str | bool | None, str | bool]]) -> Scores:
    """From pairs of prediction and label. `unknown`, and None for a failure, never score."""
    pairs = list(outcomes)
    decided = [(given, label) for given, label in pairs if given not in (None, "unknown")]
    correct = sum(given == label for given, label in decided)
    return Scores(len(pairs), correct, len(pairs) - len(decided))


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None

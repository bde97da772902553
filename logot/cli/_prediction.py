"""A model's prediction, as text and as JSON."""

from collections import Counter
from typing import Any

from logot.simulation import Prediction

_MOST_LINES = 20


def evidence_json(prediction: Prediction | None) -> dict[str, Any]:
    shown = prediction or Prediction(verdict="unknown")
    return {
        "evidence": shown.evidence,
        "reason": shown.reason or None,
        "witness": shown.witness,
        "core": shown.core,
        "votes": shown.votes,
    }


def prediction_lines(prediction: Prediction) -> list[str]:
    tally = ", ".join(f"{count} {vote}" for vote, count in Counter(prediction.votes).most_common())
    votes = f" (votes: {tally})" if len(prediction.votes) > 1 else ""
    given = [*prediction.witness, *prediction.core]
    if len(given) > _MOST_LINES:
        given[_MOST_LINES:] = [f"and {len(given) - _MOST_LINES:,} more"]
    lines = [
        f"Prediction: {prediction.verdict}{votes}",
        f"Evidence:   {prediction.evidence}. {prediction.reason}",
        *(f"  {line}" for line in given),
    ]
    if prediction.evidence != "verified" and prediction.verdict != "unknown":
        lines.append("The prediction is only the model's word.")
    return lines

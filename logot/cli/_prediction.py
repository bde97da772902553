"""A model's prediction: as text, as JSON, and as the last resort of `logot solve --predict`."""

from collections import Counter
from typing import Any

from attrs import evolve
from returns.result import Failure, Result, Success

from logot import Effects, Fault, Options, Program, Puzzle, translate_rules, translate_state
from logot._text import printable
from logot.simulation import Method, Prediction, predict

_MOST_LINES = 20
_NO_PROGRAM = Fault("model", "No program was built.")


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


def prediction_json(prediction: Prediction) -> dict[str, Any]:
    return {"verdict": prediction.verdict, **evidence_json(prediction)}


def prediction_text(prediction: Prediction) -> str:
    heading = "\nThis is not a solution. A model was asked whether the program has one."
    return printable("\n".join([heading, *prediction_lines(prediction)]))


def predict_after(
    fault: Fault, puzzle: Puzzle | None, effects: Effects, options: Options
) -> tuple[Fault, Prediction | None]:
    """The fault, with what the prediction cost. Bad input and a failed backend get none."""
    if fault.blame not in ("limit", "model"):
        return fault, None
    method = Method(time_limit=min(options.time_limit, Method().time_limit))
    predicted = _whole(fault, puzzle, effects).bind(
        lambda program: predict(program, effects, method=method)
    )
    if isinstance(predicted, Failure):
        message = f"{fault.message}\nThere is no prediction either. {predicted.failure().message}"
        return evolve(fault, message=message, trace=fault.trace + predicted.failure().trace), None
    return evolve(fault, trace=fault.trace + predicted.unwrap().trace), predicted.unwrap()


def _whole(fault: Fault, puzzle: Puzzle | None, effects: Effects) -> Result[Program, Fault]:
    """A failed translation leaves half a program, or none. The kind gives the rest, at no cost."""
    if not puzzle or (fault.program and fault.stage not in ("rt", "st")):
        return Success(fault.program) if fault.program else Failure(_NO_PROGRAM)
    built = {fault.stage: Success(fault.program)} if fault.program else {}
    rules = built.get("rt") or translate_rules(puzzle.kind, effects)
    state = built.get("st") or translate_state(puzzle, effects, Options(state_by="reader"))
    return Result.do(first | second for first in rules for second in state)

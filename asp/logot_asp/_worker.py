"""The clingo worker."""

import clingo
import clingo.core

from logot_asp._serve import Data, Interim, serve

clingo.core._to_str = lambda text: clingo.core._ffi.string(text).decode(errors="replace")  # type: ignore


def handle(job: Data, interim: Interim) -> Data:
    said: list[str] = []
    text = "\n".join(job["codes"])
    if "#include" in text:
        return {"errors": [["#include is not allowed.", None, None]]}
    control = clingo.Control(
        [str(job["most"]), "--project=project", "--opt-mode=optN"], lambda _, m: said.append(m), 999
    )
    text += "".join(f"\n#defined {p}." for p in job["inputs"])
    text += "".join(f"\n#show {p}.#project {p}." for p in job["outputs"])
    text += "".join(f"\n#show {p}." for p in job["extras"])
    try:
        control.add(text)
        control.ground([("base", [])])
    except RuntimeError:
        return {"errors": [[m, None, None] for m in said]}
    found, cost = [], []
    with control.solve(yield_=True) as models:
        for model in models:
            if model.optimality_proven or not model.cost:
                found.append([str(atom) for atom in model.symbols(shown=True)])
                cost = model.cost
        complete = models.get().exhausted
    warnings = [[m, None, None] for m in said]
    return {"found": found, "complete": complete, "cost": cost, "warnings": warnings}


if __name__ == "__main__":
    serve(handle)

"""From runs to a report in one format."""

from collections.abc import Sequence
from importlib.util import find_spec

from returns.result import Failure, Result, Success

from logot._bench._records import Run
from logot._fault import Fault
from logot._report import _puzzles, _simulation, _studies
from logot._report._csv import items_csv, scores_csv
from logot._report._document import Section
from logot._report._markdown import to_markdown
from logot._report._measured import Measured, measured, series
from logot._report._page import to_html
from logot._report._points import panels
from logot._report._results import results_section, warnings
from logot._report._terminal import to_text

_NO_PLOT = "The plot needs matplotlib. Install it with `pip install matplotlib`."


def render(runs: Sequence[Run], format: str, width: int = 100) -> Result[str | bytes, Fault]:
    cells = measured(runs)
    match format:
        case "text":
            return Success(to_text(sections(cells), width, warnings(runs)))
        case "markdown":
            return Success(to_markdown(sections(cells), warnings(runs)))
        case "csv":
            return Success(scores_csv(cells))
        case "csv-items":
            return Success(items_csv(cells))
    both = panels(series(cells))
    if absent := why_no_plot():
        if format == "html":
            return Success(to_html(runs, cells, sections(cells), [], absent))
        return Failure(Fault("config", absent))

    from logot._report._plot import plot

    if format == "html":
        # A picture for each panel, so that a phone can stack them.
        plots = [(panel, plot([panel], both, "svg")) for panel in both]
        return Success(to_html(runs, cells, sections(cells), plots, ""))
    image = plot(both, both, format)
    return Success(image.decode() if format == "svg" else image)


def why_no_plot() -> str:
    return "" if find_spec("matplotlib") else _NO_PLOT


def sections(cells: Sequence[Measured]) -> list[Section]:
    ours = series(cells)
    return [
        results_section(cells),
        _puzzles.accuracy_section(ours),
        _puzzles.cost_section(ours),
        _simulation.z3py_section(cells),
        _simulation.prontoqa_section(cells),
        _simulation.smtlib_section(cells),
        _studies.voting_section(cells),
        _studies.robustness_section(cells),
        _studies.errors_section(cells),
    ]

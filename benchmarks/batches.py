"""The paper's 1,400 puzzles through the command: its speed, its memory, and a second core."""

import json
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil

from benchmarks import cases

HEADINGS = ["Puzzles", "Flags", "Right", "Proved unique", "Seconds", "CPU seconds", "MB"]


class Run(NamedTuple):
    right: int
    unique: int
    seconds: float
    cpu_seconds: float
    megabytes: float


def batches(data):
    """One command for each of the seven kinds, start-up included. Memory is of all processes."""
    puzzles = [cases.paper(data, kind) for kind in cases.KINDS]
    for copies, flags in (
        (1, "--first --jobs 2"),
        (1, "--jobs 2"),
        (1, "--first --jobs 1"),
        (10, "--first --jobs 2"),
        (10, "--first --jobs 1"),
    ):
        runs = [_run(each * copies, flags) for each in puzzles]
        right, unique, seconds, cpu, _ = map(sum, zip(*runs, strict=True))
        total, most = copies * sum(map(len, puzzles)), max(run.megabytes for run in runs)
        counts = (f"{count:,}" for count in (right, unique))
        yield [f"{total:,}", f"`{flags}`", *counts, f"{seconds:.1f}", f"{cpu:.1f}", f"{most:.0f}"]


def _run(puzzles, flags):
    with TemporaryDirectory() as folder:
        batch, results = Path(folder, "batch.jsonl"), Path(folder, "results.jsonl")
        lines = (json.dumps({"id": i, "text": case.text}) for i, case in enumerate(puzzles))
        batch.write_text("\n".join(lines), encoding="utf-8")
        command = [sys.executable, "-m", "logot.cli", "solve", str(batch), "--batch", "--json"]
        command += ["--kind", puzzles[0].kind, "--model", "none", *flags.split()]
        start, most, cpu = time.perf_counter(), 0, _cpu_of_children()
        with results.open("w") as output:
            process = psutil.Popen(command, stdout=output, stderr=subprocess.DEVNULL)
            while process.poll() is None:
                with suppress(psutil.NoSuchProcess, psutil.TimeoutExpired):
                    most = max(
                        most, sum(p.memory_info().rss for p in (process, *process.children()))
                    )
                    process.wait(0.1)
        seconds, cpu = time.perf_counter() - start, _cpu_of_children() - cpu
        told = [json.loads(line) for line in results.read_text(encoding="utf-8").splitlines()]
    right = sum(
        result["status"] == "solved" and case.is_right(result["answer"])
        for case, result in zip(puzzles, told, strict=True)
    )
    return Run(right, sum(result["unique"] is True for result in told), seconds, cpu, most / 2**20)


def _cpu_of_children():
    times = psutil.Process().cpu_times()
    return times.children_user + times.children_system

"""Each mistake ends in a message that names it, an exit status and, if asked for, JSON."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from logot.cli import _COMMANDS

GOOD = "good.txt --kind sudoku"
MISTAKES = {
    "": "Missing argument",
    "missing.txt --kind sudoku": "missing.txt: No such file",
    ". --kind sudoku": "directory",
    "latin.txt --kind sudoku": "latin.txt is not UTF-8",
    "wide.txt --kind sudoku": "wide.txt is not UTF-8",
    "huge.txt --kind sudoku": "1,000,000 bytes",
    "good.txt --kind soduko": "sudoku",
    f"{GOOD} --frist": "--first",
    f"{GOOD} --time-limit nan": "finite",
    f"{GOOD} --time-limit inf": "finite",
    f"{GOOD} --time-limit 0": "--time-limit",
    f"{GOOD} --jobs 0": "--jobs",
    f"{GOOD} --repairs -1": "--repairs",
    f"{GOOD} --budget -1": "--budget",
    f"{GOOD} --state-by magic": "--state-by",
    f"{GOOD} --state-by model": "--model",
    f"{GOOD} --config missing.toml": "missing.toml",
    f"{GOOD} --svg nowhere/a.svg": "no folder nowhere",
    f"{GOOD} --svg .": "folder",
    f"{GOOD} --program good.txt": "already exists",
    f"{GOOD} --program a --trace ./a": "can't both",
    f"{GOOD} --batch --svg a.svg": "--batch",
    "empty.txt --kind sudoku --batch": "empty",
    "lines.jsonl --kind sudoku": "Add --batch",
    "good.txt --batch": "--kind",
}


@pytest.fixture(autouse=True)
def files(logot):
    Path("good.txt").write_text("...1\n1...\n...3\n2...\n")
    Path("lines.jsonl").write_text('{"id": 1, "text": "...11......32..."}\n')
    Path("empty.txt").write_text("\n")
    Path("latin.txt").write_bytes("café".encode("latin-1"))
    Path("wide.txt").write_bytes("...1".encode("utf-16-le"))
    Path("huge.txt").write_text("." * 1_000_001)


@pytest.mark.parametrize(("args", "mention"), MISTAKES.items(), ids=MISTAKES)
def test_a_mistake(logot, args, mention):
    plain = logot("solve", *args.split())
    assert (plain.exit_code, plain.stdout) == (2, "")
    assert mention in plain.stderr

    result = logot("solve", *args.split(), "--json")
    fields = json.loads(result.stdout)
    assert (result.exit_code, fields["status"], fields["answer"]) == (2, "error", None)
    assert fields["error"]["blame"] in ("input", "config")
    assert mention in fields["error"]["message"]


def test_json_and_a_file_cannot_share_standard_output(logot):
    result = logot("solve", *GOOD.split(), "--program", "-", "--json")
    assert "can't both" in result.json["error"]["message"]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk(logot):
    result = logot("solve", *GOOD.split(), "--svg", "/dev/full")
    assert result.exit_code == 2
    assert "No space left" in result.stderr
    assert "unique" in result.stdout

    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "logot.cli", "solve", *GOOD.split()]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, timeout=120)
    assert done.returncode == 3
    assert done.stderr == "Error: Can't write the output: No space left on device.\n"


def test_every_listed_subcommand_has_help(logot):
    listed = [name for name in _COMMANDS if f"\n  {name} " in logot("--help").stdout]
    assert {"solve", "kinds"} <= set(listed)
    for name in listed:
        assert logot(name, "--help").stdout.startswith(f"Usage: logot {name}")


@pytest.mark.parametrize("args", ["--help", f"solve {GOOD}"])
def test_heavy_libraries_stay_unloaded(args):
    command = [sys.executable, "-X", "importtime", "-m", "logot.cli", *args.split()]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    loaded = {line.rpartition("| ")[2].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0
    assert "click" in loaded
    assert not loaded & {"httpx", "hypothesis", "jinja2", "numpy", "rich.console", "z3"}

"""The simulators are the yardstick, so they are checked against things that owe them nothing."""

import csv
import json
import re
import subprocess
import sys
from itertools import product

import pytest

from logot.testing import REFERENCES, obeys
from logot.testing._blocks import Literal, Move, Scene
from logot.testing._grids import rows_of


def solutions(name, instance):
    return list(REFERENCES[name].solutions(instance))


def empty(height, width):
    return ((0,) * width,) * height


def square(cells):
    side = round(len(cells) ** 0.5)
    return tuple(tuple(cells[at : at + side]) for at in range(0, len(cells), side))


def words(text):
    return tuple(map(tuple, text.split()))


def numbers(text):
    return tuple(tuple(map(int, row)) for row in text.split())


@pytest.mark.parametrize(
    ("name", "side", "known"), [("sudoku", 4, 288), ("fillomino", 2, 5), ("fillomino", 3, 445)]
)
def test_empty_grids_have_the_known_number_of_solutions(name, side, known):
    found = solutions(name, empty(side, side))
    assert len(found) == len(set(found)) == known


@pytest.mark.parametrize(
    ("name", "puzzle", "tokens"),
    [
        ("hitori", "1", "x-"),
        ("hitori", "1121", "x-"),
        ("hitori", "112 231 121", "x-"),
        ("hitori", "11 11", "x-"),
        ("fillomino", "0000", "1234"),
        ("fillomino", "020 001", "123456"),
    ],
)
def test_listing_and_judging_agree(name, puzzle, tokens):
    grid = numbers(puzzle)
    every = product(product(tokens, repeat=len(grid[0])), repeat=len(grid))
    assert set(solutions(name, grid)) == {
        rows for rows in every if obeys(name, grid, rows).unwrap()
    }


def test_any_hitori_cell_may_be_shaded():
    assert set(solutions("hitori", ((1,),))) == {words("x"), words("-")}


@pytest.mark.parametrize(
    ("name", "puzzle", "answer", "verdict"),
    [
        ("sudoku", "1... .... .... ....", "1234 3412 2143 4321", True),
        ("sudoku", "2... .... .... ....", "1234 3412 2143 4321", False),
        ("sudoku", ".... .... .... ....", "1234 2341 3412 4123", False),
        ("sudoku", ".... .... .... ....", "1235 3512 2153 5321", False),
        ("sudoku", ".... .... .... ....", "1234 3412 2143 432.", False),
        ("sudoku", ".... .... .... ....", "1234 3412 2143", False),
        ("sudoku", ".... .... .... ....", "", False),
        ("sudoku", "...... " * 6, "123456 456123 231564 564231 312645 645312", True),
        ("sudoku", "...... " * 6, "142536 253614 361425 415263 526341 634152", False),
        ("hitori", "11 23", "x- --", True),
        ("hitori", "11 23", "-- --", False),
        ("hitori", "11 23", "xx --", False),
        ("hitori", "11 23", "x- -x", False),
        ("hitori", "11 23", "x- -?", False),
        ("fillomino", "1.. ...", "155 555", True),
        ("fillomino", "2.. ...", "155 555", False),
        ("fillomino", "....", "2222", False),
        ("fillomino", "....", "1333 1", False),
    ],
)
def test_one_answer_is_judged_by_the_rules(name, puzzle, answer, verdict):
    assert obeys(name, words(puzzle), words(answer)).unwrap() is verdict


@pytest.mark.parametrize(
    ("name", "puzzle", "blame"),
    [
        ("kakuro", "1", "config"),
        ("fillomino", "", "input"),
        ("fillomino", "12 3", "input"),
        ("hitori", "1.", "input"),
        ("sudoku", "12", "input"),
    ],
)
def test_what_is_no_puzzle_gets_no_verdict(name, puzzle, blame):
    assert obeys(name, words(puzzle), words(puzzle)).failure().blame == blame


def test_simulators_run_without_hypothesis():
    code = (
        "import sys; from logot.testing import REFERENCES, obeys;"
        "assert list(REFERENCES['hitori'].solutions(((1, 2),)));"
        "assert 'hypothesis' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True, timeout=60)


def test_an_illegal_move_leaves_a_projection_with_no_answer():
    scene = Scene({"a": "table"}, [Move("a", "table", "table")], [Literal("a", None)])
    assert solutions("blocks-projection", scene) == []
    assert solutions("blocks-plan-verification", scene) == [False]


def test_the_papers_sudoku(shared):
    with (shared / "data/paper/sudoku.csv").open() as lines:
        items = list(csv.DictReader(lines))
    assert all(obeys("sudoku", square(i["puzzle"]), square(i["solution"])).unwrap() for i in items)
    puzzle = square([int(token) for token in items[0]["puzzle"].replace(".", "0")])
    assert solutions("sudoku", puzzle) == [square(items[0]["solution"])]


@pytest.mark.parametrize("name", ["hitori", "fillomino"])
def test_the_papers_other_grids(shared, name):
    for item in json.loads((shared / f"data/paper/{name}.json").read_text()).values():
        answer = square(item["answer"].translate(str.maketrans("bw", "x-")))
        assert obeys(name, square(item["question"]), answer).unwrap()
        assert not obeys(
            name, square(item["question"]), rows_of(empty(*[item["size"]] * 2))
        ).unwrap()


PLACE = r"the (\w+)(?: block)?"


def claims(text):
    found = re.findall(rf"{PLACE} is (not )?(?:clear|on (?:top of )?{PLACE})", text.lower())
    return [Literal(block, place or None, not denied) for block, denied, place in found]


@pytest.mark.parametrize(
    ("name", "file", "moves", "goal"),
    [
        ("projection", "projection", "action_sequence", "query"),
        ("legality", "legality", "query", "state"),
        ("plan-verification", "planning", "query", "goal"),
        ("goal-recognition", "goalrecognition", "observations", "query"),
    ],
)
def test_the_papers_blocks_world_labels(shared, name, file, moves, goal):
    for line in (shared / f"data/paper/{file}.jsonl").read_text().splitlines():
        item = json.loads(line)
        deeds = re.findall(rf"moves {PLACE} from {PLACE} (?:on)?to {PLACE}", item[moves])
        state = {block: place for block, place, _ in claims(item["state"]) if place}
        scene = Scene(state, [Move(*deed) for deed in deeds], claims(item[goal]))
        assert solutions(f"blocks-{name}", scene) == [bool(item["label"])], item["problem_id"]

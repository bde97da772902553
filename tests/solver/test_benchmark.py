"""The benchmark runs, and its generated questions are labelled as the solver answers them."""

from benchmarks import cases, race


def test_a_row_gives_checked_timings_for_logot_and_the_baselines(monkeypatch):
    row = race.Row(lambda _: cases.many_blocks(4, 2, 8), {"horizon-8, packed": 2, "puzzlekit": 1})
    monkeypatch.setitem(race.ROWS, "small", row)
    monkeypatch.setattr(race, "_RUNS", 1)
    lines = list(race.race("small", None, None, "wall", 60))
    assert [line[2] for line in lines] == ["8 of 8", "4 of 4", "not installed"]
    assert {case.label for case in row.load(None)} == {True, False}


def test_a_wrong_answer_is_seen():
    case = cases.Case("fillomino", "1 3\n2 - -")
    assert case.is_right([["2", "2", "1"]])
    assert not case.is_right([["2", "2", "2"]])

"""Scripted replies that run cleanly and would give a wrong answer as a checked one."""

import pytest

from tests.story.pets import ANSWER, OUTLINE, PIECES, TEXT, code
from tests.story.test_opinions import CLASH, CLASHING
from tests.story.test_questions import DIE, THROW, choose

OPEN = TEXT.replace("paid $3.00", "didn't pay $2.25")
HONEST = {7: ':- person(E,"Ben"), fee(E,"$2.25").'}


@pytest.mark.parametrize(
    "invention",
    [
        {1: ':- person(E,"Cy"), not fee(E,"$1.50").'},
        {0: '1 { seen : person(E,"Cy"), fee(E,"$1.50") } 1.'},
        {0: 'bad :- person(E,"Cy"), not fee(E,"$1.50"), not bad.'},
    ],
)
def test_an_invented_clue_does_not_settle_an_open_story(tell, invention):
    solution, _ = tell(OPEN, OUTLINE, code(HONEST | invention), code(HONEST), code(HONEST))
    assert solution.unique is False
    stubborn, _ = tell(OPEN, OUTLINE, *[code(HONEST | invention)] * 2)
    assert "a condition of its own" in stubborn.notes[-1]
    assert not any("names the items" in check for check in stubborn.checks)


def test_a_clue_that_names_everybody_is_no_list(tell):
    outline = {**OUTLINE, "background": [1, 2, 3, 4, 8]}
    text = f"{TEXT}\nCy paid more than Zoë, who paid less than Ben."
    heeded = code({8: ':- person(A,"Cy"), person(B,"Zoë"), fee_value(A,X), fee_value(B,Y), X < Y.'})
    assert tell(text, outline, code(), heeded, heeded)[0].status == "unsatisfiable"
    solution, _ = tell(f"{TEXT}\nThere are a cat, a dog and an eel.", outline, code())
    assert (solution.answer, len(solution.notes)) == (ANSWER, 1)


def test_a_repair_cannot_bend_another_clue_unseen(tell):
    typo = CLASH.replace("not pet(", "not pets(")
    bent = CLASH.replace('not fee(E,"$1.50")', 'fee(E,"$1.50")')
    assert tell(CLASHING, OUTLINE, typo, bent, CLASH, CLASH)[0].status == "unsatisfiable"


@pytest.mark.parametrize(("amount", "right", "wrong"), [("$1", 100, 1), ("$0.75", 75, 750)])
def test_an_amount_in_another_unit_than_its_category(tell, amount, right, wrong):
    text = TEXT.replace("paid $0.75", f"paid less than {amount} plus a cent")
    clue = PIECES[5].replace("X != Y+75.", "X > Y+{}. {}")
    more = PIECES[5].replace("X != Y+75", "X <= Y")
    assert tell(text, OUTLINE, code({5: clue.format(right, more)}))[0].usage.calls == 2
    solution, _ = tell(text, OUTLINE, *[code({5: clue.format(wrong, more)})] * 2)
    assert f"lacks {right}, which {amount} is" in solution.notes[-1]
    assert not any("numbers match" in check for check in solution.checks)


TABLE = {"background": [1], "clues": [2], "question": [3], "ask": "table"}
TABLE |= {"columns": [{"heading": "Start"}]}
JOB = "A job starts on the hour. It waits 30 hours for paint.\n{}"


def job(horizon, goal=""):
    return code({3: f"row(T) :- start(T). {goal}"}, {0: horizon, 2: ":- start(T), T < 30."})


@pytest.mark.parametrize(
    "short",
    [
        "1 { start(0..24) } 1.",
        "#const h = 24. 1 { start(0..h) } 1.",
        "horizon(24). 1 { start(0..H) } 1 :- horizon(H).",
    ],
)
def test_a_short_horizon_is_no_contradiction(tell, short):
    fault, _ = tell(JOB.format("When?"), TABLE, job(short), job(short))
    assert (fault.blame, "range at 24" in fault.message) == ("limit", True)
    stated, _ = tell(JOB.format("When, by hour 24?"), TABLE, job(short), job(short))
    assert stated.status == "unsatisfiable"


def test_an_optimum_that_a_range_cuts_off_is_doubted(tell):
    outline = {**TABLE, "objective": {"heading": "start"}}
    reply = job("1 { start(0..40) } 1.", "#maximize { T : start(T) }.")
    solution, _ = tell(JOB.format("What is the latest start?"), outline, reply, reply)
    assert "a better solution beyond" in solution.notes[-1]


def test_the_wrong_end_is_outvoted(tell):
    outline = {**TABLE, "objective": {"heading": "start"}}
    text = JOB.format("What is the earliest start, up to 40?")
    late, early = (
        job("1 { start(0..40) } 1.", f"#{m}imize {{T : start(T)}}.") for m in ("max", "min")
    )
    assert tell(text, outline, late, early, early)[0].answer == (("30",),)


def test_an_outline_cannot_make_an_open_question_closed(tell):
    invented = {**TABLE, "objective": {"heading": "start"}}
    assert 'no "objective"' in tell(JOB.format("When?"), invented, repairs=0)[0].message
    asked = {"background": [1], "clues": [2], "question": [3], "ask": "yes-no"}
    for question, mode in [("Is it 6?", "must be true"), ("Must it be 6?", "could be true")]:
        reply = code({3: "holds :- shows(6)."}, THROW)
        fault, _ = tell(DIE.format(question), {**asked, "mode": mode}, reply, repairs=0)
        assert 'Correct "mode"' in fault.message
    assert "otherwise" in choose(tell, "Which?", "??", mode="must be true", otherwise=5).message


def test_an_option_cannot_become_a_clue(tell):
    outline = {"background": [1], "clues": [2, 6], "question": [3], "options": [4, 5]}
    outline |= {"ask": "option", "mode": "must be true"}
    fault, _ = tell(DIE.format("Which? (a) 5 (b) 4 (c) 6"), outline, repairs=0)
    assert "[6] is lettered" in fault.message


def test_words_that_the_text_lacks_are_pointed_out(tell):
    outline = {**TABLE, "columns": [{"heading": "Start", "holds": "words"}], "words": ["T1"]}
    reply = code({3: 'row("T1") :- start(30).'}, {0: "1 { start(29..30) } 1.", 2: ":- start(29)."})
    assert 'not the text\'s: "T1"' in tell(JOB.format("When?"), outline, reply)[0].notes[-1]

"""Doubts and independent translations, by scripted replies."""

import pytest

from tests.story.pets import ANSWER, OUTLINE, TEXT, code

CLASHING = TEXT.replace("Ben paid $3.00", "Zoë paid $1.50")
CLASH = code({7: ':- person(E,"Zoë"), not fee(E,"$1.50").'})
VACUOUS = code({7: ':- person(E,"Ben"), fee(E,"$3.00"), fee(E,"$1.50").'})
ANOTHER = code({7: ':- person(E,"Ben"), not fee(E,"$1.50").'})


def assert_independent(script):
    first, *others = script.asked[1:]
    assert [request.sample for request in others] == list(range(1, len(others) + 1))
    assert all(request.messages == first.messages for request in others)


def test_a_contradiction_is_confirmed_and_never_sent_back(tell):
    solution, script = tell(CLASHING, OUTLINE, CLASH, CLASH)
    assert (solution.status, solution.answer) == ("unsatisfiable", None)
    assert solution.conflict == (TEXT.split("\n")[4], "3. Zoë paid $1.50.")
    assert_independent(script)


def test_one_translation_that_bends_a_clue_does_not_mend_a_contradiction(tell):
    solution, script = tell(CLASHING, OUTLINE, CLASH, code(), CLASH)
    assert solution.status == "unsatisfiable"
    assert "2 of 3 independent translations agree" in solution.checks
    assert_independent(script)


def test_ambiguity_is_shown(tell):
    text = TEXT.replace("paid $3.00", "didn't pay $2.25")
    reply = code({7: ':- person(E,"Ben"), fee(E,"$2.25").'})
    solution, script = tell(text, OUTLINE, reply, reply)
    assert solution.unique is False
    assert ANSWER in {solution.answer, solution.other} != {ANSWER}
    assert "there is exactly one answer" not in solution.checks
    assert_independent(script)


@pytest.mark.parametrize("wrong", [CLASH, VACUOUS, ANOTHER], ids=["clash", "vacuous", "stray name"])
@pytest.mark.parametrize("first", [False, True])
def test_code_that_runs_and_is_wrong_is_outvoted(tell, wrong, first):
    solution, script = tell(TEXT, OUTLINE, wrong, code(), code(), first=first)
    assert (solution.answer, solution.unique, solution.usage.calls) == (ANSWER, True, 4)
    assert "outvoted" in solution.notes[-1]
    assert_independent(script)


def test_three_readings_that_differ_give_no_answer(tell):
    fault, script = tell(TEXT, OUTLINE, CLASH, ANOTHER, code())
    assert (fault.blame, fault.usage.calls) == ("model", 4)
    assert "disagree" in fault.message
    assert script.forgotten == script.asked


def test_a_clue_that_truly_says_nothing_is_noted(tell):
    outline, reply = {**OUTLINE, "clues": [5, 6, 7, 8]}, code({8: ':- pet(E,"cat"), pet(E,"dog").'})
    solution, _ = tell(TEXT + "\n4. The cat's owner has no dog.", outline, reply, reply)
    assert solution.answer == ANSWER
    assert "rules nothing out" in solution.notes[-1]
    assert not any("effect" in check for check in solution.checks)


def test_a_clue_that_follows_from_others_raises_no_doubt(tell):
    outline, reply = {**OUTLINE, "clues": [5, 6, 7, 8]}, {8: ':- person(E,"Ben"), pet(E,"dog").'}
    solution, _ = tell(TEXT + "\n4. Ben has no dog.", outline, code(reply))
    assert (solution.answer, solution.usage.calls) == (ANSWER, 2)


@pytest.mark.parametrize("part", ["background", "rules"])
def test_a_sentence_that_names_an_item_is_not_passed_over_in_silence(tell, part):
    outline = {**OUTLINE, part: [*OUTLINE.get(part, []), 8]}
    idle = code({8: "% given" * (part == "rules")})
    heeded = code({8: ':- person(E,"Cy"), pet(E,"cat").'})
    text = TEXT + "\nCy has no cat."
    assert tell(text, outline, idle, heeded, heeded)[0].status == "unsatisfiable"
    assert "but has no code" in tell(text, outline, idle, idle)[0].notes[-1]


def test_samples_must_all_agree(tell):
    solution, script = tell(TEXT, OUTLINE, code(), code(), code(), samples=3)
    assert "3 independent translations agree" in solution.checks
    assert_independent(script)
    flipped = code({6: ':- person(E,"Ben"), pet(E,"eel").'})
    assert "disagree" in tell(TEXT, OUTLINE, code(), code(), flipped, samples=3)[0].message
    assert tell(TEXT, OUTLINE, code(), flipped, samples=9)[0].usage.calls == 3


def test_first_claims_no_uniqueness(tell):
    solution, _ = tell(TEXT, OUTLINE, code(), first=True)
    assert (solution.answer, solution.unique) == (ANSWER, None)


def test_with_checks_off_none_is_claimed(tell):
    solution, _ = tell(TEXT, OUTLINE, VACUOUS, checks=False)
    assert (solution.checks, solution.usage.calls) == ((), 2)

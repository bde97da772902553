"""Sound replies to texts that point to an item or an optimum without the usual word for it."""

import pytest

from tests.story.pets import code

PEOPLE = {"id": "person", "heading": "Person", "items": ["Ann", "Bo", "Cy"]}
COLUMNS = [{"heading": "Person", "holds": "person"}, {"heading": "Age"}]
AGES = {"background": [1], "clues": [2, 3], "question": [4], "ask": "table"}
AGES |= {"categories": [PEOPLE], "columns": COLUMNS}
ALL_FIVE = 'age("Ann",5). age("Bo",5). age("Cy",5).'


def ages(tell, clue, written):
    text = f"Ann, Bo and Cy are cousins.\nAnn is 5.\n{clue}\nWho is how old?"
    reply = code({2: 'age("Ann",5).', 3: written, 4: "row(P,A) :- age(P,A)."}, {})
    return tell(text, AGES, reply, reply)[0]


@pytest.mark.parametrize(
    ("clue", "written"),
    [
        ("She is as old as Bo.", 'age("Bo",A) :- age("Ann",A).'),
        ("All of them are 5.", ALL_FIVE),
        ("| Age | 5 | 5 | 5 |", ALL_FIVE),
    ],
)
def test_a_pronoun_or_a_row_of_figures_raises_no_doubt(tell, clue, written):
    solution = ages(tell, clue, written)
    assert (solution.usage.calls, solution.notes) == (2, ())
    assert ("Bo", "5") in solution.answer


@pytest.mark.parametrize(
    ("clue", "written"),
    [
        ("She is as old as Bo.", 'age("Bo",5). age("Cy",5).'),
        ("Bo is as old as his dog.", 'age("Bo",A) :- age("Ann",A).'),
        ("2. She is as old as Bo.", 'age("Bo",A) :- age("Ann",A).'),
        ("All of them are 5.", 'age("Bo",5).'),
        ("Bo is 5.", ALL_FIVE),
    ],
)
def test_an_item_that_nothing_points_to_is_still_doubted(tell, clue, written):
    assert "which the sentence lacks" in ages(tell, clue, written).notes[-1]


def test_the_letters_of_a_cryptarithm_are_in_the_text(tell):
    def outline(letters):
        return {
            "rules": [2],
            "clues": [1],
            "ask": "table",
            "categories": [{"id": "letter", "heading": "Letter", "items": list(letters)}],
            "columns": [{"heading": "Letter", "holds": "letter"}, {"heading": "Digit"}],
        }

    text = "Solve TO + GO = OUT.\nEach letter is a different digit, and OUT is above 99."
    digits = 'row("T",T), row("O",O), row("G",G), row("U",U)'
    pieces = {
        0: "1 { row(L,0..9) } 1 :- letter(L).",
        1: f":- {digits}, 10*T+O + 10*G+O != 100*O+10*U+T.",
        2: ':- row(K,D), row(L,D), K < L. :- row("O",0).',
    }
    solution, _ = tell(text, outline("TOGU"), code(pieces=pieces))
    assert solution.answer == (("T", "2"), ("O", "1"), ("G", "8"), ("U", "0"))
    assert solution.notes == ()
    for letters in ("TOGUS", "TOUE"):
        assert "doesn't hold" in tell(text, outline(letters), repairs=0)[0].message


@pytest.mark.parametrize(
    ("question", "asked"),
    [
        ("What gives the top score?", True),
        ("How is it done cheaply?", True),
        ("Which choice saves money?", True),
        ("Which choice cuts the total cost?", True),
        ("Which face is on top?", False),
        ("What is the score?", False),
    ],
)
def test_an_optimum_may_be_asked_for_with_no_superlative(tell, question, asked):
    outline = {"clues": [1], "question": [2], "ask": "table", "columns": [{"heading": "Face"}]}
    outline |= {"objective": {"heading": "Face"}}
    reply = code(pieces={1: "1 { row(1..6) } 1.", 2: "#maximize { N : row(N) }."})
    outcome, _ = tell(f"A die shows 1 to 6.\n{question}", outline, reply, repairs=0)
    assert outcome.answer == (("6",),) if asked else "no least or greatest" in outcome.message

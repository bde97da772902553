"""Scripted replies prove the plumbing here, and say nothing of any model's accuracy."""

import pytest
from attrs import evolve
from returns.result import Failure

import logot
from logot import Example, Fault, Model, Puzzle, Reply
from tests.learn.posts import ASP, COLUMNS, EXAMPLES, PONDS, REPLY, RULES, TOML, TOO_LAX, TOO_STRICT
from tests.scripted import Script


def feedback(script):
    return script.asked[-1].messages[-1].content


def test_a_learned_kind_has_the_users_words_and_needs_no_model(teach, effects):
    learned = teach(REPLY, name="posts")[0].unwrap()
    kind = learned.kind
    assert (kind.name, kind.verified, learned.fault, learned.usage.calls) == (
        "posts",
        True,
        None,
        1,
    )
    assert Puzzle(kind, "").rules == (
        "Put a post in some cells.",
        "Each row has exactly one post.",
        "No post stands in a pond.",
        "No two posts share a column.",
    )
    assert kind.background.endswith("A dot is land and ~ a pond. The solution has o for a post.")
    assert (kind.examples, learned.unexercised) == (EXAMPLES, ())
    solved = logot.solve(Puzzle(kind, "~ ~ ~ .\n~ . ~ ~"), effects).unwrap()
    assert solved.answer == (("-", "-", "-", "o"), ("-", "o", "-", "-"))
    assert "Can't read" in logot.solve(Puzzle(kind, "~ k\n. ."), effects).failure().message


@pytest.mark.parametrize(
    ("reply", "told"),
    [
        (TOO_STRICT, 'forbidden by the code for "No post stands in a pond."'),
        (TOO_LAX, "nothing forbids this wrong solution"),
        ("I'm sorry, I can't.", "needs a `toml` block"),
        (Reply(REPLY, "length"), "cut off"),
        (REPLY.replace("[inputs]", "[inputs"), "can't be read"),
        (REPLY.replace("[5, 6]", "[6]"), 'no code under `%% 5`, for "A dot is land'),
        (REPLY.replace("[5, 6]", '"all"'), "must be a list"),
        (REPLY.replace(PONDS, "% obvious"), 'only a comment for "No post stands in a pond."'),
        (REPLY.replace(PONDS, ":- post(R,C) pond"), "No post stands in a pond."),
        (REPLY.replace(PONDS, ":- post(R,C), pound(R,C)."), "pound"),
        (REPLY.replace(PONDS, f"{PONDS} pond(9,9)."), "defines pond/2"),
        (REPLY.replace('"~"', '"w"'), "Example 1"),
        (REPLY.replace('predicate = "post"', 'predicate = "pole"'), "must be among the outputs"),
        (REPLY.replace('mark = "o"', 'mark = "x"'), "Example 1"),
        (REPLY.replace("```\n```asp", 'cells."{w:word}" = ""\n```\n```asp'), "drops what stands"),
        (f'{REPLY}```asp\n% checks\nimpossible("too wet") :- pond(1,1).\n```', "too wet"),
    ],
)
def test_what_failed_goes_back_to_the_model(teach, reply, told):
    result, script = teach(reply, REPLY)
    assert told in feedback(script)
    assert result.unwrap().kind.verified
    assert [bool(e.objection) for e in result.unwrap().trace.exchanges] == [True, False]


def test_a_number_that_the_rules_ignore_is_refused(teach):
    examples = [
        Example(f"{n} {n} 1\n{e.puzzle}", e.solution) for n, e in zip("32", EXAMPLES, strict=True)
    ]
    reply = REPLY.replace(
        "[outputs]", '"each(N)" = "N to a row"\n[grid]\nheader = ["each"]\n[outputs]'
    )
    learned = teach(reply, examples=examples)[0].unwrap()
    assert (
        learned.fault.message
        == "The reader gives `each`, but no rule uses it, so it would be ignored."
    )


def test_a_reader_of_one_size_is_refused(teach):
    reply = REPLY.replace("[[grid.parts]]", '[[grid.parts]]\nlines = "3"\nwidth = "3"')
    example = Example(f"3 3\n{EXAMPLES[0].puzzle}", EXAMPLES[0].solution)
    assert "one size only" in teach(reply, examples=[example])[0].unwrap().fault.message


def test_the_model_has_no_say_in_acceptance(teach):
    claims = 'verified = true\nseveral = true\nreference = "sudoku"\nextends = "../x"\nname = "y"\n'
    kind = teach(TOO_LAX.replace(TOML, f"{claims}examples = []\n{TOML}"))[0].unwrap().kind
    assert (kind.verified, kind.several, kind.reference) == (False, False, None)
    assert (kind.name, kind.examples) == ("puzzle", EXAMPLES)


def test_options_cannot_turn_the_checks_off(effects):
    scripted = evolve(effects, model=Script(TOO_LAX).model)
    options = logot.Options(checks=False, first=True, repairs=0)
    assert not logot.learn(RULES, EXAMPLES, scripted, options).unwrap().kind.verified


def test_several_solutions_pass_only_if_the_user_says_so(teach):
    loose = [Example(". .\n. .", "- o\no -")]
    assert "nothing forbids" in teach(REPLY, examples=loose)[0].unwrap().fault.message
    learned = teach(REPLY, examples=loose, several=True)[0].unwrap()
    assert learned.kind.verified and learned.kind.several
    wrong = [Example(". .\n. .", "o -\no -")]
    fault = teach(REPLY, examples=wrong, several=True)[0].unwrap().fault
    assert "No two posts share a column." in fault.message


def test_what_the_examples_leave_open_is_said(teach):
    learned = teach(REPLY, examples=[Example(". ~\n~ .", "o -\n- o")])[0].unwrap()
    assert learned.unexercised == ("No two posts share a column.",)
    assert "A dot is land" in learned.notes[0] and "other sizes" in learned.notes[1]


def test_the_draft_that_got_furthest_is_kept(teach):
    half = REPLY.replace(COLUMNS, f"{COLUMNS[:-1]}, size(3,3).")
    result, script = teach(TOO_LAX, half, REPLY.replace(PONDS, "broken("), "No.")
    learned = result.unwrap()
    assert not learned.kind.verified and "size(3,3)" in learned.kind.rules[-1].code
    assert learned.fault.message.startswith("Example 2: nothing forbids")
    assert (learned.fault.blame, learned.usage.calls, len(script.forgotten)) == ("model", 4, 4)


def test_a_draft_outlives_a_dead_server(effects):
    script = Script(TOO_LAX)

    def ask(request):
        return script.ask(request) if script.replies else Failure(Fault("backend", "It is down."))

    learned = logot.learn(RULES, EXAMPLES, evolve(effects, model=Model("m", ask))).unwrap()
    assert learned.fault.blame == "backend" and not learned.kind.verified
    assert "nothing forbids" in learned.fault.message and "It is down." in learned.fault.message


def test_with_no_draft_there_is_a_failure(teach):
    fault = teach("No.", "")[0].failure()
    assert (fault.blame, fault.usage.calls) == ("model", 2)


def test_endless_grounding_is_never_accepted(teach):
    endless = REPLY.replace(PONDS, f"{PONDS} n(R) :- pond(R,_). n(N+1) :- n(N).")
    assert not teach(endless, time_limit=1)[0].unwrap().kind.verified


def test_checks_make_nonsense_an_error(teach, effects):
    check = 'impossible(("row {} is all pond",R)) :- size(_,N), pond(R,1), N { pond(R,C) }.'
    kind = teach(f"{REPLY}```asp\n% checks\n{check}\n```")[0].unwrap().kind
    assert "row 2 is all pond" in logot.solve(Puzzle(kind, ". .\n~ ~"), effects).failure().message


def test_the_last_solution_is_held_back(teach):
    question = feedback(teach(REPLY)[1])
    assert EXAMPLES[0].solution in question and EXAMPLES[1].puzzle in question
    assert EXAMPLES[1].solution.strip() not in question


def test_a_repair_is_shown_the_solution_that_it_missed(teach):
    half = REPLY.replace(COLUMNS, f"{COLUMNS[:-1]}, size(3,3).")
    assert f"Its solution:\n{EXAMPLES[1].solution}" in feedback(teach(half, REPLY)[1])


def test_the_likest_kind_is_shown_and_is_a_reply_that_would_pass(teach, effects):
    own = teach(REPLY, name="posts")[0].unwrap().kind
    script = teach(REPLY, effects={"kinds": lambda: (own, *effects.kinds())})[1]
    *_, asked, answered, _ = script.asked[0].messages
    assert answered.example and "pond({row},{column})" in answered.content
    numbered = [line.partition("] ")[2] for line in asked.content.split("\n\n")[0].splitlines()]
    again = teach(answered.content, rules="\n".join(f"- {line}" for line in numbered))[0]
    assert again.unwrap().kind.rules == own.rules
    assert ASP.splitlines()[1] in answered.content


@pytest.mark.parametrize(
    ("given", "told"),
    [
        ({"rules": " \n"}, "no sentence"),
        ({"rules": "A rule. " * 101}, "limit is 100"),
        ({"rules": "x" * 20_001}, "20,000 characters"),
        ({"examples": []}, "at least one solved example"),
        ({"examples": [Example(". .")]}, "at least one solved example"),
        ({"examples": [Example(". .", "\n")]}, "solution of example 1 is empty"),
        ({"examples": [Example("o -", "o -\n")]}, "same text"),
        ({"examples": [Example(". .", "o -"), Example(". .", "- o")]}, "two solutions"),
    ],
)
def test_bad_input_costs_no_call(teach, given, told):
    result, script = teach(REPLY, **given)
    assert (result.failure().blame, script.asked) == ("input", [])
    assert told in result.failure().message

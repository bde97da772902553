"""A program that is silently wrong gets a warning, and a sound one gets none."""

import pytest

from logot import Piece
from tests.solver.programs import background, clue, solutions

COLOURS = "colour(red;green). 1 { c(C) : colour(C) } 1."


@pytest.mark.parametrize(
    ("code", "mentions"),
    [
        ("{ fill(1) }. :- fil(1).", "Nothing defines fil(1)"),
        ("{ fill(1) }. :- not fill(1,_).", "Nothing defines fill(1,_)"),
        (f"{COLOURS} :- c(rde).", "Is red meant?"),
        (f'{COLOURS} :- c("Green").', "Is green meant?"),
        (f"{COLOURS} :- c(C), C != gren.", "Is green meant?"),
        ("p(1/0).", "undefined"),
        ("p(a+1).", "undefined"),
        ("p(1..n).", "undefined"),
        (":- a > 100.", "a is no number"),
        ("#const n = 3. dir(n;s).", "#const turns n"),
        ("#const n = 3. dir(n). dir(s).", "#const turns n"),
        ("p(2147483647+1).", "wrap"),
        ("p(100000*100000).", "wrap"),
        ("n(100000). { p(X*50000) } :- n(X).", "wrap"),
        ("n(100000). q(1). r :- n(X), q(X*X).", "wrap"),
        ("p(2**40).", "wrap"),
        ("n(2000). p(X*X*X) :- n(X).", "wrap"),
        ("n(40000). p(X*X+X*X) :- n(X).", "wrap"),
        ("n(100000). ok :- n(X), n(Y), X*Y > 5, Z+1 = X.", "wrap"),
        ("w(1..3,2000000000). s(S) :- S = #sum { W,X : w(X,W) }.", "This sum"),
        ("n(100000). half(X) :- n(Y), 2*X = Y.", "can't be checked"),
        ("p(-7/2).", "toward zero"),
        ("w(a,5). w(b,5). s(S) :- S = #sum { W : w(_,W) }.", "only once"),
        ("a(5). b(5). s(S) :- S = #sum { W : a(W); W : b(W) }.", "only once"),
        ("w(a,5). w(b,5). #minimize { W : w(X,W) }.", "only once"),
        ("2 { late(1..3) }. :~ late(T). [1]", "only once"),
    ],
)
def test_a_silently_wrong_program_gets_a_warning(run, code, mentions):
    assert mentions in "\n".join(run(code).unwrap().warnings)


@pytest.mark.parametrize(
    "code",
    [
        "p(X) :- X > 1, X < 4.",
        "at(100000,1). at(100001,2). next(X) :- at(X+1,_). gap(D) :- at(X,D), at(X+D,_).",
        "#const n = 3. cell(1..n). last(n). first(1). :- cell(X), X > n.",
        "mode(must). ok :- mode(could). ok :- mode(must).",
        "side(left;right). :- side(X), X = middle.",
        "name(carl;carla). { in(X) } :- name(X). :- in(carl), in(carla).",
        "at(b1). { p(X) : at(X) }. :- p(b2).",
        "t(1;x). n(V) :- t(V), V < a.",
        "d(D) :- D = (north;south). :- not d(north).",
        "w(a,4). w(b,5). s(S) :- S = #sum { W : w(_,W) }.",
        "w(a,5). w(b,5). s(S) :- S = #sum { W,X : w(X,W) }.",
        "1 { late(1..3) }. #minimize { 1 : late(_) }.",
        "n(1..9). box(X,(X-1)/3) :- n(X). even(X) :- n(X), (X-5)\\2 = 0.",
        "n(1..4). half(X,H) :- n(X), H = (X-4)/2, (X-4)\\2 = 0.",
        "price(2000000000). less(P-1) :- price(P). before(X) :- price(Y), X+1 = Y.",
        "p(1). -p(2). q(X) :- -p(X). a ; b. { c : p(X) } = 1. #count { X : r(X) : p(X) }.",
        "#external e. a :- e. #heuristic a. [1,true] #edge (1,2) : a. #defined f/0. b :- f.",
    ],
)
def test_a_sound_program_gets_no_warning(run, code):
    assert run(code).unwrap().warnings == ()


def test_a_warning_names_the_sentence_and_quotes_the_line(run):
    (warning,) = run("a.", Piece("No b.", "c.\n:- b.")).unwrap().warnings
    assert warning.startswith('In the code for "No b.", at `:- b.`: Nothing defines b')


def test_an_instance_may_lack_an_input(run):
    rules = 'tree(R) :- tok(R,"tree"). mark(tree). w(R) :- wall(R).'
    result = run(rules, clue('tok(1,"tent").'), inputs=("tok/2", "wall/1"), outputs=("tree/1",))
    assert result.unwrap().warnings == ()


def test_a_constant_where_the_instance_has_a_string(run):
    result = run("t(R) :- tok(R,tree).", clue('tok(1,"tree").'), inputs=("tok/2",))
    assert 'Is "tree" meant?' in result.unwrap().warnings[0]


def test_a_clue_about_something_that_does_not_exist(run):
    (warning,) = run(background(COLOURS), clue(":- c(crimson).")).unwrap().warnings
    assert "No atom holds crimson" in warning


def test_an_output_that_no_rule_defines(run):
    (warning,) = run("p(1).", outputs=("p/2",), extras=("because/1",)).unwrap().warnings
    assert warning == "No rule defines the output p/2. There is only p/1."


def test_an_empty_program_has_one_empty_solution_and_no_output(run):
    assert solutions(run("")) == [[]]
    assert run("", outputs=("p/1",)).unwrap().warnings


def test_stored_rules_may_test_for_a_case_that_they_never_derive(run):
    assert run(Piece("By hand.", "{ p(a) }. :- p(b).")).unwrap().warnings == ()


def test_stored_rules_are_watched_when_an_instance_has_large_numbers(run):
    result = run(Piece("Area.", "area(X*X) :- side(X)."), clue("side(70000).", False))
    assert "wrap" in result.unwrap().warnings[0]

"""`logot models`."""

import json

from click.testing import CliRunner

from logot.cli import main
from tests.backends.calls import configure, quick_and_apart  # noqa: F401
from tests.fake_server import FakeServer, completion, error


def models(*args):
    return CliRunner().invoke(main, ["models", *args], catch_exceptions=False)


def test_with_no_model_it_says_how_to_name_one():
    listing, check = models(), models("--check")
    assert listing.exit_code == 0
    assert "no model" in listing.stdout and "ollama/MODEL" in listing.stdout
    assert check.exit_code == 2 and "LOGOT_MODEL" in check.stderr


def test_the_listing_names_the_choice_and_each_problem_and_sends_nothing(monkeypatch):
    monkeypatch.setenv("LOGOT_API_KEY", "a-secret-key")
    with FakeServer() as server:
        configure(f"""
            model = "near"
            [models.near]
            base_url = "{server.url}"
            [models.far]
            model = "openai/gpt-6-luna"
        """)
        text, report = models().stdout, json.loads(models("--json").stdout)
    assert not server.bodies
    assert "* near" in text and "OPENAI_API_KEY is not set" in text
    assert report["model"] == "near" and report["chosen_by"].endswith("logot.toml")
    assert [model["api_key_env"] for model in report["models"]] == ["LOGOT_API_KEY", None]
    assert "a-secret-key" not in text + str(report)


def test_each_check_makes_one_call():
    with FakeServer('{"lines": ["colour(box,blue)."]}') as server:
        flags = ("--check", "--model", "ollama/m", "--base-url", server.url)
        text, report = models(*flags).stdout, json.loads(models(*flags, "--json").stdout)
    assert len(server.bodies) == 2
    assert "ollama/m answers" in text and "100 tokens in" in text
    assert report["check"]["in_form"] and report["usage"]["calls"] == 1


def test_a_failed_check_has_the_same_fields_and_the_blames_exit_status():
    with FakeServer(error(401), completion("", "length"), "Hello!") as server:
        flags = ("--check", "--json", "--model", "m", "--base-url", server.url)
        runs = [models(*flags) for _ in range(3)]
    reports = [json.loads(run.stdout) for run in runs]
    assert [run.exit_code for run in runs] == [2, 3, 0]
    assert reports[0].keys() == reports[2].keys()
    assert reports[1]["error"]["blame"] == "model"
    assert not reports[2]["check"]["in_form"]

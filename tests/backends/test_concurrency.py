"""The thread map, and the caps that must hold under it."""

import signal
import subprocess
import sys
import threading
from itertools import count, islice

import pytest

from logot_backends import ConfigError, connect
from logot_backends._threads import LOOK_AHEAD, ThreadMap
from tests.backends.calls import ask, configure, quick_and_apart, request  # noqa: F401
from tests.fake_server import HANG, FakeServer, completion, error
from tests.scripted import Script

PATIENCE = 30
# A dollar for each thousand tokens written.
PRICED = "[models.any]\nprice = { input = 0, output = 1000 }\nmax_tokens = 1000\n"


def numbered(many):
    return (request(f"Item {n}.") for n in range(many))


@pytest.mark.parametrize("jobs", [1, 4])
def test_the_map_is_ordered_and_lazy(jobs):
    source = count()
    results = ThreadMap(jobs)(lambda n: n * n, source)
    assert next(source) == 0
    assert list(islice(results, 200)) == [n * n for n in range(1, 201)]
    results.close()
    assert next(source) <= 201 + LOOK_AHEAD * jobs
    assert list(ThreadMap(jobs)(str, [])) == []


def test_a_slow_item_does_not_hold_up_those_behind_it():
    far = threading.Event()

    def work(n):
        if n == 20:
            far.set()
        return n > 0 or far.wait(PATIENCE)

    assert all(ThreadMap(2)(work, range(100)))


def test_results_flow_while_the_source_waits():
    seen = threading.Event()

    def source():
        yield "first"
        yield seen.wait(PATIENCE)

    results = ThreadMap(2)(lambda item: item, source())
    assert next(results) == "first"
    seen.set()
    assert list(results) == [True]


@pytest.mark.parametrize(
    ("work", "items"),
    [(lambda n: 6 // n, [2, 1, 0, 3]), (lambda n: n, (6 // n for n in [2, 1, 0, 3]))],
)
def test_an_exception_surfaces_in_its_place(work, items):
    results = ThreadMap(3)(work, items)
    assert [next(results), next(results)] == [3, 6]
    with pytest.raises(ZeroDivisionError):
        next(results)


def test_nested_use_does_not_deadlock():
    mapper = ThreadMap(2)
    assert list(mapper(lambda n: sum(mapper(abs, range(n))), range(5))) == [0, 0, 1, 3, 6]


def test_one_map_can_feed_another_and_both_run_in_parallel():
    mapper, pair = ThreadMap(2), threading.Barrier(2, timeout=PATIENCE)
    first = mapper(lambda n: (pair.wait(), n)[1], range(4))
    assert list(mapper(str, first)) == ["0", "1", "2", "3"]


def test_sixteen_calls_overlap():
    together = threading.Barrier(16, timeout=PATIENCE)
    with (
        FakeServer(lambda _: str(together.wait())) as server,
        connect("any", base_url=server.url, jobs=16) as effects,
    ):
        replies = list(effects.map(effects.model.ask, numbered(32)))
    assert len({reply.unwrap().text for reply in replies}) == server.peak == 16


def test_concurrency_is_bounded_by_model():
    configure("[models.any]\nconcurrency = 2")
    with (
        FakeServer(latency=0.03) as server,
        connect("any", base_url=server.url, jobs=8) as effects,
    ):
        assert len([r.unwrap() for r in effects.map(effects.model.ask, numbered(12))]) == 12
    assert server.peak <= 2


def test_closing_the_map_hangs_up_and_leaves_the_model_usable():
    with (
        FakeServer(HANG, HANG, HANG, "later") as server,
        connect("any", base_url=server.url, jobs=3) as effects,
    ):
        results = effects.map(lambda n: n and effects.model.ask(request(str(n))), count())
        next(results)
        server.wait_until(lambda: server.active == 3)
        results.close()
        server.wait_until(lambda: server.active == 0)
        assert effects.model.ask(request("1")).unwrap().text == "later"
    assert len(server.bodies) == 4
    assert "closed" in effects.model.ask(request()).failure().message


@pytest.mark.parametrize("jobs", [1, 4])
def test_ctrl_c_ends_calls_in_flight(jobs):
    code = (
        "import signal, sys, logot, logot_backends\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        f"with logot_backends.connect('any', base_url=sys.argv[1], jobs={jobs}) as effects:\n"
        "    requests = (logot.Request((), sample=n) for n in range(99))\n"
        "    list(effects.map(effects.model.ask, requests))\n"
    )
    with FakeServer(HANG) as server:
        child = subprocess.Popen([sys.executable, "-c", code, server.url], stderr=subprocess.PIPE)
        try:
            server.wait_until(lambda: server.active == jobs)
            child.send_signal(signal.SIGINT)
            said = child.communicate(timeout=PATIENCE)[1]
        finally:
            child.kill()
    assert said.rstrip().endswith(b"KeyboardInterrupt") and said.count(b"Traceback") == 1
    assert len(server.bodies) == jobs


def writing(tokens):
    def reply(body):
        written = min(tokens, body["max_tokens"])
        usage = {"prompt_tokens": 5, "completion_tokens": written}
        return completion("a", "stop" if written == tokens else "length", usage)

    return reply


def test_the_budget_holds_under_concurrency_and_is_used_to_the_end():
    configure(PRICED)
    with (
        FakeServer(writing(500), latency=0.02) as server,
        connect("any", base_url=server.url, jobs=16, budget=5.375) as effects,
    ):
        results = list(effects.map(effects.model.ask, numbered(40)))
    replies = [reply for result in results if (reply := result.value_or(None))]
    faults = [result.failure() for result in results if not result.value_or(None)]
    assert len(replies) == 10
    assert {fault.blame for fault in faults} == {"limit"}
    assert sum(paid.usage.cost_usd for paid in replies + faults) == pytest.approx(5.375)


def test_a_reply_without_counts_is_charged_the_most_it_could_cost():
    configure("budget = 2\n" + PRICED)
    with (
        FakeServer(error(400), completion("a", usage=None)) as server,
        connect("any", base_url=server.url) as effects,
    ):
        results = list(map(effects.model.ask, numbered(4)))
    blames = [result.swap().map(lambda fault: fault.blame).value_or(None) for result in results]
    assert blames == ["backend", None, None, "limit"]


def test_a_spent_budget_still_serves_the_cache_and_free_models(monkeypatch):
    with FakeServer() as server:
        ask(server, "openai/gpt-6-luna", cache=True)
        monkeypatch.setenv("LOGOT_BUDGET", "0")
        assert ask(server, "openai/gpt-6-luna", cache=True).unwrap().text == "ok"
        assert ask(server, "openai/gpt-6-luna").failure().blame == "limit"
        assert ask(server, "ollama/m").unwrap().text == "ok"
    assert len(server.bodies) == 2


def test_calls_can_be_capped_for_any_model():
    script = Script(str.upper)
    with connect(script.model, jobs=8, max_calls=5) as effects:
        results = list(effects.map(effects.model.ask, numbered(20)))
    assert len(script.asked) == 5
    assert [r.failure().blame for r in results if not r.value_or(None)] == ["limit"] * 15
    with pytest.raises(ConfigError, match="max_calls"), connect(script.model, budget=1):
        pass

import os
import signal
from contextlib import contextmanager

import pytest
from attrs import evolve

from logot_backends import benchmark, read_run
from tests.bench.helpers import PAPER, facts, legality
from tests.conftest import ROOT
from tests.scripted import Script

distributed = pytest.importorskip("distributed")


@pytest.fixture(scope="module")
def cluster():
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        silence_logs=50,
    ) as started:
        yield started


def items(out):
    results = read_run(out).unwrap().results
    return [evolve(item, seconds=0) for each in results for item in each.items]


def test_a_worker_killed_mid_run_changes_nothing_and_costs_no_reply(cluster, tmp_path):
    steps, killed = [], []

    def advance():
        steps.append(None)
        if len(steps) == 15:
            killed.append(cluster.workers[0].pid)
            os.kill(killed[0], signal.SIGKILL)

    @contextmanager
    def progress(label, total):
        yield advance

    data = legality(tmp_path / "data.jsonl", 60)
    script = Script(lambda text: facts("blocks-legality", text))
    planned = benchmark(data, models=script.model, progress=progress, **PAPER).unwrap()
    solved = cluster.scheduler.n_tasks
    run = planned.run(tmp_path / "dask", scheduler=cluster.scheduler_address).unwrap()
    assert killed
    assert cluster.scheduler.n_tasks - solved >= 60
    assert (run.stopped, run.score.right, len(script.asked)) == (None, 60, 60)
    planned.run(tmp_path / "local").unwrap()
    assert items(tmp_path / "dask") == items(tmp_path / "local")


def test_z3_runs_on_the_cluster_too(cluster, tmp_path):
    solved = cluster.scheduler.n_tasks
    planned = benchmark(ROOT / "fixtures" / "z3py", limit=3).unwrap()
    assert planned.run(tmp_path, scheduler=cluster.scheduler_address).unwrap().score.right == 3
    assert cluster.scheduler.n_tasks - solved >= 3


def test_an_address_that_is_none_is_refused(tmp_path):
    planned = benchmark(legality(tmp_path / "data.jsonl", 1)).unwrap()
    assert planned.run(tmp_path / "run", scheduler="nonsense://").failure().blame == "config"
    assert not (tmp_path / "run").exists()

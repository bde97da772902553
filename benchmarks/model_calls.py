"""How well model calls overlap: 16 at once against one at a time, at 200 ms of latency.

    python -m benchmarks.model_calls

The server is a stand-in on loopback, in this process. The cache is on, in a temporary folder.
"""

import os
from tempfile import TemporaryDirectory
from time import perf_counter

from logot import Message, Request
from logot_backends import connect
from tests.fake_server import FakeServer, question


def calls_a_second(url, jobs):
    texts = [f"Item {number} of {jobs}." for number in range(15 * jobs)]
    with connect("stand-in", base_url=url, jobs=jobs) as effects:
        effects.model.ask(Request((Message("user", f"Warm up {jobs}."),))).unwrap()
        start = perf_counter()
        requests = (Request((Message("user", text),)) for text in texts)
        replies = [reply.unwrap().text for reply in effects.map(effects.model.ask, requests)]
        seconds = perf_counter() - start
    assert replies == texts
    return len(texts) / seconds


if __name__ == "__main__":
    with TemporaryDirectory() as cache, FakeServer(question, latency=0.2) as server:
        os.environ["XDG_CACHE_HOME"] = cache
        one, sixteen = calls_a_second(server.url, 1), calls_a_second(server.url, 16)
    print(f"1 at once: {one:.1f} calls/s; 16 at once: {sixteen:.1f} calls/s; {sixteen / one:.1f}x")

"""An OpenAI-compatible server on loopback, whose replies and failures the test supplies.

    with FakeServer(error(429), DROP, "on(a,b).", latency=0.2) as server:
        with connect("any", base_url=server.url) as effects: ...
        server.bodies[0]["messages"]

Replies are given in order, and the last one repeats. Each is a text, a `Response`, or a function
from the request's body to either. A server proves plumbing, never a model's accuracy.
"""

import json
import random
import socket
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from attrs import field, frozen


@frozen
class Response:
    status: int = 200
    # Bytes are sent as they are, and anything else as JSON.
    body: object = b""
    headers: dict = field(factory=dict)
    # "drop" closes unanswered, "cut" closes halfway through the body, "hang" waits for the client
    # to leave, and "trickle" sends blank lines until it does.
    mishap: str | None = None


USAGE = {"prompt_tokens": 100, "completion_tokens": 10}


def completion(content, finish="stop", usage=USAGE, **message):
    message = {"role": "assistant", "content": content, **message}
    choice = {"index": 0, "message": message, "finish_reason": finish}
    return Response(body={"choices": [choice], "usage": usage})


def error(status, message="It went wrong.", headers=None, **fields):
    return Response(status, {"error": {"message": message, **fields}}, headers or {})


BLANK = Response(body=b"\n\n")
DROP = Response(mishap="drop")
CUT = Response(body=completion("half of this").body, mishap="cut")
HANG = Response(mishap="hang")
TRICKLE = Response(mishap="trickle")
PASSING_FAILURES = (error(429), error(500), error(502), error(503), DROP, CUT, BLANK)


def question(body):
    """The last message of a request."""
    return body["messages"][-1]["content"]


def flaky(reply, rate=0.2, seed=0):
    """`reply`, but for a share of calls that fail in a way that a retry can mend."""
    dice = random.Random(seed)

    def answer(body):
        if dice.random() < rate:
            return dice.choice(PASSING_FAILURES)
        return reply(body) if callable(reply) else reply

    return answer


class FakeServer(ThreadingHTTPServer):
    request_queue_size = 256

    def __init__(self, *replies, latency=0.0):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.replies, self.latency = list(replies or ["ok"]), latency
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        # Of each request so far.
        self.bodies, self.headers, self.paths = [], [], []
        # Requests being served now, and the most that ever were.
        self.active = self.peak = 0
        self.changed, self.stopping = threading.Condition(), threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.stopping.set()
        self.shutdown()
        self.server_close()

    def wait_until(self, condition, seconds=30):
        with self.changed:
            assert self.changed.wait_for(condition, seconds), "the server waited in vain"


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def do_POST(self):
        server, size = self.server, int(self.headers["Content-Length"])
        content = self.rfile.read(size)
        if len(content) < size:
            raise ConnectionAbortedError
        body = json.loads(content)
        with server.changed:
            server.bodies.append(body)
            server.headers.append(self.headers)
            server.paths.append(self.path)
            server.active += 1
            server.peak = max(server.peak, server.active)
            reply = server.replies.pop(0) if len(server.replies) > 1 else server.replies[0]
            server.changed.notify_all()
        try:
            server.stopping.wait(server.latency)
            reply = reply(body) if callable(reply) else reply
            reply = completion(reply) if isinstance(reply, str) else reply
            if reply.mishap in ("hang", "trickle"):
                self._stall(reply.mishap == "trickle")
        finally:
            # Before the reply goes out, or the client's next request could count beside this one.
            with server.changed:
                server.active -= 1
                server.changed.notify_all()
        self.close_connection = bool(reply.mishap)
        if reply.mishap in (None, "cut"):
            data = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
            self._begin(reply.status, {"Content-Length": len(data), **reply.headers})
            self.wfile.write(data[: len(data) // 2] if reply.mishap else data)

    def _begin(self, status, headers):
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()

    def _stall(self, trickle):
        if trickle:
            self._begin(200, {"Connection": "close"})
        self.connection.settimeout(0.02)
        while not self.server.stopping.is_set():
            if trickle:
                self.wfile.write(b"\n")
            with suppress(TimeoutError):
                if not self.connection.recv(1, socket.MSG_PEEK):
                    return

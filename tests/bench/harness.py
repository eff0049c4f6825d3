"""Servers, requests and timing."""
import collections
import contextlib
import http.client
import json
import math
import os
import pathlib
import re
import subprocess
import tempfile
import time

HERE = pathlib.Path(__file__).resolve().parent
BUILD = HERE.parents[1] / "build"
MAZED = BUILD / "mazed"
CORES = sorted(os.sched_getaffinity(0))

Reply = collections.namedtuple("Reply", "status body ms decode solve encode")


class Row(collections.namedtuple("Row", "work peer ours theirs unit target")):
    """One comparison. `target` is the least ratio that is wanted."""

    @property
    def ratio(self):
        return self.ours / self.theirs if self.unit == "req/s" else self.theirs / self.ours


def mean_row(work, peer, rows, target):
    """The geometric mean of some rows."""
    def mean(numbers):
        return math.prod(numbers) ** (1 / len(numbers))
    return Row(work, peer, mean([row.ours for row in rows]), mean([row.theirs for row in rows]),
               rows[0].unit, target)


def program(name):
    return BUILD / "tests" / "bench" / f"bench_{name}"


def run(*words, **options):
    return subprocess.run([str(word) for word in words], check=True, capture_output=True,
                          **options).stdout


def on_core(core, *words):
    return ["taskset", "-c", str(core), *words]


@contextlib.contextmanager
def as_file(data):
    with tempfile.NamedTemporaryFile() as file:
        file.write(data)
        file.flush()
        yield file.name


def best_ms(work, repeats):
    def once():
        start = time.perf_counter()
        work()
        return (time.perf_counter() - start) * 1000
    return min(once() for _ in range(repeats))


class Server:
    """A process that names its port on standard error."""

    def __init__(self, *words):
        self.process = subprocess.Popen([str(word) for word in words], stderr=subprocess.PIPE)
        line = self.process.stderr.readline()
        self.port = int(re.search(rb"http://127.0.0.1:(\d+)", line)[1])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait()

    def post(self, route, body, headers=None):
        connection = http.client.HTTPConnection("127.0.0.1", self.port)
        start = time.perf_counter()
        connection.request("POST", f"/v1/{route}", body,
                           {"Content-Type": "application/json", **(headers or {})})
        response = connection.getresponse()
        content = response.read()
        ms = (time.perf_counter() - start) * 1000
        connection.close()
        timing = dict(re.findall(r"(\w+);dur=([\d.]+)", response.getheader("Server-Timing", "")))
        phases = [float(timing.get(name, 0)) for name in ("decode", "solve", "encode")]
        return Reply(response.status, content, ms, *phases)

    def best(self, route, body, repeats, by="ms"):
        replies = [self.post(route, body) for _ in range(repeats)]
        assert all(reply.status == 200 for reply in replies), replies[0].body[:400]
        return min(replies, key=lambda reply: getattr(reply, by))

    def solve(self, route, body, repeats=5):
        """The best `solve` time, and the reply."""
        reply = self.best(route, body, repeats, "solve")
        return reply.solve, json.loads(reply.body)

    def cpu_ms(self):
        """Of all its threads."""
        tasks = pathlib.Path(f"/proc/{self.process.pid}/task").iterdir()
        return sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 1e6

    def settle(self):
        """Waits until it has finished what it does in the background."""
        before = -math.inf
        while (now := self.cpu_ms()) - before > 1:
            before = now
            time.sleep(0.02)

    def warm_up(self, route, body, seconds=0.5):
        """Asks for long enough to earn a kept grid its index, and waits for that."""
        spent = 0
        while spent < seconds * 1000:
            spent += self.best(route, body, 1).ms
        self.settle()

    def metric(self, name):
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port)) as connection:
            connection.request("GET", "/metrics")
            text = connection.getresponse().read().decode()
        return float(re.search(rf"^mazed_{name} (.*)", text, re.M)[1])

    def peak_memory(self):
        status = pathlib.Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024


def mazed(*flags):
    return Server(MAZED, "--port", 0, "--log-level", "error", *flags)

"""The rate of small requests beside many connections that do nothing."""
import contextlib
import http.client
import resource

from harness import CORES, MAZED, Row, Server, on_core
from service import maze_request, request_rate

IDLE = 4000


@contextlib.contextmanager
def idle_connections(server):
    """Each has been served once, and must still be open at the end."""
    def probe(connection):
        connection.request("GET", "/healthz")
        assert connection.getresponse().read() == b'{"status":"ok"}'

    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    crowd = [http.client.HTTPConnection("127.0.0.1", server.port) for _ in range(IDLE)]
    for connection in crowd:
        probe(connection)
    yield
    for connection in crowd:
        probe(connection)
        connection.close()


def idle():
    request = maze_request(31)
    with Server(*on_core(CORES[0], MAZED, "--port", 0, "--max-memory", "1G")) as server:
        alone = request_rate(server, request)
        with idle_connections(server):
            crowded = request_rate(server, request)
    yield Row(f"31² maze, beside {IDLE:,} idle connections", "without them", crowded, alone,
              "req/s", 0.85)


PARTS = {"idle": idle}

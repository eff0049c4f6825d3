"""docker/nginx.conf, as a client sees it."""

import gzip
import json
import tempfile
import threading
import unittest
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from servers import Proxy, Replica, ask, connect, wait_until

CLIENTS = 6
REPLIES_BETWEEN_EVENTS = 100


def crossing(side):
    """From corner to corner of an open square, which takes 2 * (side - 1) steps."""
    return {"grid": ["." * side] * side, "entry": [0, 0], "exits": [[side - 1, side - 1]]}


class Behind(unittest.TestCase):
    flags = ()

    def setUp(self):
        self.replicas = [self.running(Replica(port, *self.flags)) for port in (8081, 8082)]
        self.running(Proxy(self.replicas, self.enterContext(tempfile.TemporaryDirectory())))

    def running(self, server):
        self.addCleanup(server.stop)
        return server

    def assert_crossed(self, response, side):
        self.assertEqual(response.status, 200, response.body)
        self.assertEqual(json.loads(response.body)["paths"][0]["steps"], 2 * (side - 1))

    def assert_problem(self, response, status, code):
        self.assertEqual(response.status, status, response.body)
        self.assertEqual(response.headers["Content-Type"], "application/problem+json")
        self.assertEqual(json.loads(response.body)["code"], code)
        self.assertEqual("Retry-After" in response.headers, code == "busy")


class Forwarding(Behind):
    def test_a_page_from_the_same_host_and_port_is_served(self):
        def from_page(origin):
            return ask("/v1/paths", crossing(3), {"Host": "maze.example:8443", "Origin": origin})

        self.assert_crossed(from_page("https://maze.example:8443"), 3)
        self.assert_problem(from_page("https://maze.example"), 403, "origin_not_allowed")

    def test_replies_are_gzipped(self):
        packed = ask("/v1/paths", crossing(300), {"Accept-Encoding": "gzip"})
        self.assertEqual(gzip.decompress(packed.body), ask("/v1/paths", crossing(300)).body)

    def test_a_large_body_passes_also_on_a_retry(self):
        self.replicas[0].kill()
        for _ in self.replicas:
            self.assert_crossed(ask("/v1/paths", crossing(6000)), 6000)

    def test_a_body_past_the_limit_is_refused(self):
        limit = json.loads(ask("/v1/limits").body)["max_body"]
        response = ask("/v1/paths", crossing(3), {"Content-Length": limit + 1})
        self.assert_problem(response, 413, "body_too_large")
        self.assertEqual(response.headers["Access-Control-Allow-Origin"], "*")

    def test_metrics_stay_inside(self):
        self.assertEqual(ask("/metrics").status, 404)


class Overload(Behind):
    flags = ("--max-memory=16MiB", "--slow-ms=600000")
    SIDE = 2500  # one such grid fits the budget, and no second one

    def occupy(self, replica):
        """An upload that stops short of its end holds its memory until it is closed."""
        body = json.dumps(crossing(3300)).encode()
        upload = self.enterContext(closing(connect(replica.port)))
        upload.request("POST", "/v1/paths", body[:-1], {"Content-Length": len(body)})
        wait_until(lambda: replica.metric("memory_bytes") >= 3300**2)
        return upload

    def cross(self):
        return ask("/v1/paths", crossing(self.SIDE))

    def test_a_busy_replica_is_passed_over_but_stays_in_use(self):
        busy = self.replicas[0]
        self.occupy(busy)
        for _ in range(8):
            self.assert_crossed(self.cross(), self.SIDE)
        self.assertGreaterEqual(busy.replies(503), 3)

    def test_when_all_are_busy_the_client_hears_so_and_can_come_back(self):
        uploads = [self.occupy(replica) for replica in self.replicas]
        for _ in range(3):
            response = self.cross()
            self.assert_problem(response, 503, "busy")
            self.assertIn("X-Request-Id", response.headers, "the reply is nginx's, not mazed's")
        uploads[0].close()
        wait_until(lambda: self.replicas[0].metric("memory_bytes") < self.SIDE**2)
        self.assert_crossed(self.cross(), self.SIDE)

    def test_without_replicas_even_a_page_from_another_origin_hears_busy(self):
        for replica in self.replicas:
            replica.kill()
        page = {"Origin": "https://game.example"}
        preflight = ask("/v1/paths", None, page | {"Access-Control-Request-Method": "POST"},
                        method="OPTIONS")
        self.assertEqual(preflight.status, 204)
        self.assertIn("Authorization", preflight.headers["Access-Control-Allow-Headers"])
        response = ask("/v1/paths", crossing(3), page)
        self.assert_problem(response, 503, "busy")
        self.assertEqual(response.headers["Access-Control-Expose-Headers"], "Retry-After")
        for reply in preflight, response:
            self.assertEqual(reply.headers["Access-Control-Allow-Origin"], "*")


class Failover(Behind):
    def keep_asking(self, side, done):
        """Alternates a posted and a kept grid; returns how often the kept one was sent again."""
        posted = crossing(side) | {"format": "moves"}
        grid_id = json.loads(ask("/v1/paths", posted | {"keep": True}).body)["grid_id"]
        resends = 0
        while not done.is_set():
            self.assert_crossed(ask("/v1/paths", posted), side)
            response = ask("/v1/paths", posted | {"grid": None, "grid_id": grid_id})
            if response.status == 404:
                self.assert_problem(response, 404, "unknown_grid")
                response = ask("/v1/paths", posted | {"keep": True})
                resends += 1
            self.assert_crossed(response, side)
            self.assertEqual(json.loads(response.body).get("grid_id", grid_id), grid_id)
        return resends

    def let_serve(self, replica):
        """Until it has answered more requests and holds every client's grid, or a client fails."""
        goal = replica.replies(200) + REPLIES_BETWEEN_EVENTS
        wait_until(
            lambda: any(client.done() for client in self.clients)
            or (replica.replies(200) >= goal and replica.metric("kept_grids") == CLIENTS)
        )

    def test_no_request_is_lost_to_a_crash_and_a_restart(self):
        first, second = self.replicas
        done = threading.Event()
        with ThreadPoolExecutor(CLIENTS) as pool:
            self.clients = [pool.submit(self.keep_asking, 400 + i, done) for i in range(CLIENTS)]
            try:
                self.let_serve(first)
                first.kill()
                self.let_serve(second)
                first.start()
                self.let_serve(first)
                self.assertEqual(second.stop(), 0)
                self.let_serve(first)
                second.start()
                self.let_serve(second)
            finally:
                done.set()
        for resends in [client.result() for client in self.clients]:
            self.assertGreaterEqual(resends, 2, "each restart empties a cache")


if __name__ == "__main__":
    unittest.main()

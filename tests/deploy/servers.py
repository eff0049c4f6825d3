"""Real mazed and nginx processes on fixed ports, for use inside a private network namespace."""

import http.client
import json
import os
import re
import socket
import subprocess
import tempfile
import time
from contextlib import closing
from pathlib import Path

PROXY_PORT = 8080


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("still not true after a minute")
        time.sleep(0.02)


def connect(port):
    return http.client.HTTPConnection("127.0.0.1", port, timeout=60)


def ask(path, fields=None, headers=None, port=PROXY_PORT, method=None):
    """Returns the response, with its bytes in `body`."""
    with closing(connect(port)) as connection:
        body = fields and json.dumps(fields)
        connection.request(method or ("POST" if body else "GET"), path, body, headers or {})
        response = connection.getresponse()
        response.body = response.read()
        return response


class Server:
    def __init__(self, port, command):
        self.port, self.command = port, command
        self.start()

    def start(self):
        self.log = tempfile.TemporaryFile("a+")
        self.process = subprocess.Popen(self.command, stderr=self.log)
        wait_until(self.is_listening)

    def is_listening(self):
        if self.process.poll() is not None:
            self.log.seek(0)
            raise ChildProcessError(self.log.read())
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def stop(self):
        self.process.terminate()
        self.log.close()
        return self.process.wait(60)

    def kill(self):
        self.process.kill()
        self.stop()


class Replica(Server):
    def __init__(self, port, *flags):
        # As in the image: on loopback alone, mazed would not serve its own origin.
        address = ["--host", "0.0.0.0", "--port", str(port)]
        super().__init__(port, [os.environ["MAZED_PROGRAM"], *address, "--drain-ms=0", *flags])

    def metric(self, name):
        text = ask("/metrics", port=self.port).body.decode()
        sample = re.search(rf"^mazed_{re.escape(name)} (\d+)$", text, re.MULTILINE)
        return int(sample[1]) if sample else 0

    def replies(self, status):
        return self.metric(f'requests_total{{route="/v1/paths",code="{status}"}}')


def substituted(text, pattern, replacement):
    changed, count = re.subn(pattern, replacement, text)
    assert count == 1, f"nginx.conf has {count} matches for {pattern}"
    return changed


class Proxy(Server):
    """docker/nginx.conf with other addresses and paths, and no other change."""

    def __init__(self, replicas, directory):
        os.chmod(directory, 0o755)  # for the workers, which are not root
        servers = "".join(rf"server 127.0.0.1:{replica.port}\1" for replica in replicas)
        spools = "".join(
            f"{kind}_temp_path {directory}/{kind};"
            for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        text = Path("docker/nginx.conf").read_text()
        text = substituted(text, r"server mazed:8080(.*;)", servers)
        text = substituted(text, r"pid /run", f"pid {directory}")
        text = substituted(text, r"\nhttp {", "\nhttp {" + spools)
        config = Path(directory, "nginx.conf")
        config.write_text(text)
        super().__init__(PROXY_PORT, ["/usr/sbin/nginx", "-c", config, "-g", "daemon off;"])

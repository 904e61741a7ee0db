"""One version of orbench-etl, used as an outside program uses it."""

import json
import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx

DRIVER = Path(__file__).with_name("driver.py")


class Program:
    def __init__(self, checkout):
        self.checkout = checkout
        self._options = {
            "cwd": checkout,
            "env": os.environ | {"PYTHONPATH": os.pathsep.join([str(checkout), os.environ["PYTHONPATH"]])},
        }

    def __enter__(self):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._driver = subprocess.Popen([sys.executable, "-P", DRIVER], text=True, **pipes, **self._options)
        assert Path(self.ask("package")).samefile(self.checkout / "orbench_etl")
        return self

    def __exit__(self, *_):
        self._driver.communicate()

    def ask(self, *request):
        print(json.dumps([*map(str, request)]), file=self._driver.stdin, flush=True)
        return json.loads(self._driver.stdout.readline() or '"The driver crashed."')

    def run(self, home, *arguments):
        answer = self.ask("command", "--home", home, *arguments)
        assert answer[0] == 0, (arguments, answer)
        return answer[1]

    def records(self, home, *arguments):
        return [json.loads(line) for line in self.run(home, *arguments, "--json").splitlines()]

    @contextmanager
    def serving(self, home):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        command = [sys.executable, "-m", "orbench_etl", "serve", "--home", home, "--port", str(port)]
        with (
            subprocess.Popen(command, stdout=subprocess.DEVNULL, **self._options) as server,
            httpx.Client(base_url=f"http://127.0.0.1:{port}", follow_redirects=True, timeout=60) as client,
        ):
            try:
                while not _answers(client):
                    assert server.poll() is None
                    time.sleep(0.1)
                yield client
            finally:
                server.terminate()


def _answers(client):
    with suppress(httpx.ConnectError):
        return client.get("/latest.json")

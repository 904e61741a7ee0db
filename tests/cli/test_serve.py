import json
import signal
import socket
import subprocess

import httpx
import pytest
from typer.testing import CliRunner

from orbench_etl.cli.main import app
from orbench_etl.domain.errors import OrbenchError
from orbench_etl.web import server as web_server
from orbench_etl.web.auth.access import NoAccountsError
from orbench_etl.web.auth.accounts import sign_in
from tests.support.command import COMMAND


def run(home, *words, **options):
    return CliRunner().invoke(app, [*words, "--home", str(home.path)], **options)


def test_it_serves_the_release_the_queue_and_the_api_until_interrupted(demo_home):
    command = [*COMMAND, "serve", "--home", demo_home.path, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            url = server.stdout.readline().split()[-1].removesuffix("/review")
            with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
                assert "Claude 2.1" in client.get("/").raise_for_status().text
                assert "Demo Nova 2" in client.get("/review?claims=1").raise_for_status().text
                assert "claim_id" in client.get("/api/v1/scores").raise_for_status().text
        finally:
            server.send_signal(signal.SIGINT)
        assert "Traceback" not in server.communicate(timeout=60)[1]
    assert server.returncode == 0


def test_it_refuses_another_address_without_accounts_before_it_listens(home, monkeypatch):
    monkeypatch.setattr(web_server, "listen", lambda *_: pytest.fail("it went on to listen"))

    result = run(home, "serve", "--host", "0.0.0.0")

    assert isinstance(result.exception, NoAccountsError)


def test_a_port_that_is_taken_is_a_plain_error(home):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run(home, "serve", "--port", str(taken.getsockname()[1]))

    assert isinstance(result.exception, OrbenchError)
    assert "is in use" in str(result.exception)


def test_an_account_is_added_with_a_piped_password(home):
    run(home, "users", "add", "Ada", input="correct horse battery\r\n")

    assert sign_in(home, "Ada", "correct horse battery", "127.0.0.1")
    assert json.loads(run(home, "users", "list", "--json").stdout)["name"] == "Ada"
    run(home, "users", "remove", "ada")
    assert "no accounts" in run(home, "users", "list").stdout

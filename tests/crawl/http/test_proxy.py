"""The proxy setting, and certificates where the system has none. The proxy here reaches only the test's own site."""

import base64
import select
import socket
import socketserver
import ssl
import threading
from pathlib import Path

import certifi
import pytest
import trustme

from orbench_etl.crawl import process
from tests.support.sites import crawl, post, redirect, source

LOGIN = "Basic " + base64.b64encode(b"curator:p@ss").decode()


@pytest.fixture
def proxied(web, tmp_path, monkeypatch):
    """A site, and a proxy that tunnels every name to it."""
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("lab.test").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    site = web({"/nova": post("Nova")}, tls=tls)

    class Tunnel(socketserver.BaseRequestHandler):
        def handle(self):
            head = self.request.recv(4096).decode()
            proxy.asked.append(head.split()[1])
            if LOGIN not in head:
                return self.request.sendall(b"HTTP/1.1 407 Proxy Authentication Required\r\n\r\n")
            with socket.create_connection(("127.0.0.1", site.port)) as server:
                self.request.sendall(b"HTTP/1.1 200 Connection established\r\n\r\n")
                other = {server: self.request, self.request: server}
                while data := (ready := select.select(list(other), [], [])[0][0]).recv(65536):
                    other[ready].sendall(data)
            return None

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Tunnel) as proxy:
        proxy.asked, proxy.daemon_threads, proxy.host = [], True, f"127.0.0.1:{proxy.server_address[1]}"
        threading.Thread(target=proxy.serve_forever, args=(0.05,), daemon=True).start()
        yield site, proxy
        proxy.shutdown()


def use_proxy(home, url):
    home.settings = home.settings.model_copy(update={"proxy_url": url, "crawl_delay": 0})


def test_a_name_that_only_the_proxy_can_resolve_is_crawled_under_the_same_guards(home, web, proxied):
    site, proxy = proxied
    inside = web()
    site.pages |= {"/robots.txt": "User-agent: *\nDisallow: /closed", "/inward": redirect(f"https://{inside.host}/x")}
    use_proxy(home, f"http://curator:p%40ss@{proxy.host}")
    wildcard = [f"*.0.0.1:{inside.port}"]

    names = ("nova", "closed", "inward")
    summary = crawl(home, *(source(x, "document", f"https://lab.test/{x}", document_hosts=wildcard) for x in names))

    assert summary.by_source == {"nova": "ok", "closed": "disallowed", "inward": "disallowed"}
    assert "private address" in summary.failures["inward"]
    assert set(proxy.asked) == {"lab.test:443"}
    assert not any("proxy-authorization" in hit.headers for hit in site.hits)


def test_a_proxy_that_refuses_is_named_and_its_password_is_not(home, proxied):
    use_proxy(home, f"http://curator:wrong-word@{proxied[1].host}")
    cause = crawl(home, source("nova", "document", "https://lab.test/nova")).failures["nova"]
    assert ("`proxy_url`" in cause, "wrong-word" in cause) == (True, False)


@pytest.mark.parametrize(("files", "chosen", "is_used"), [([], None, True), (["a.0"], None, False), ([], "x", False)])
def test_certifi_serves_only_where_the_system_has_no_certificates(tmp_path, monkeypatch, files, chosen, is_used):
    for name in files:
        Path(tmp_path, name).touch()
    paths = ssl.get_default_verify_paths()._replace(cafile=None, capath=str(tmp_path))
    monkeypatch.setattr(ssl, "get_default_verify_paths", lambda: paths)
    monkeypatch.delenv("SSL_CERT_DIR", raising=False)
    monkeypatch.setenv("SSL_CERT_FILE", chosen) if chosen else monkeypatch.delenv("SSL_CERT_FILE", raising=False)

    assert process._certificates() == ({"SSL_CERT_FILE": certifi.where()} if is_used else {})

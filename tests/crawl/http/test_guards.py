"""The guards. Every address that a crawl here could reach, even with the guards broken, is one of the test's own
servers: private, link-local and metadata addresses meet only the pure check."""

import asyncio
import gzip
import ssl
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from types import SimpleNamespace

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from orbench_etl.crawl.http.dns import Resolver, is_public
from orbench_etl.crawl.scope import Scope
from orbench_etl.documents.limits import MAX_BYTES
from orbench_etl.domain.sources import Source, SourceType
from orbench_etl.store.home import Home
from tests.support.crawls import documents, health
from tests.support.sites import Answer, Web, crawl, feed, pdf, post, redirect, source

# Loaded in the crawl's process in place of the suite's own guard, which it runs first.
STUB_RESOLVER = """
import runpy, socket
runpy.run_path({guard!r})
real = socket.getaddrinfo
socket.getaddrinfo = lambda name, *rest, **more: real("127.0.0.1" if name.endswith(".test") else name, *rest, **more)
"""
ENTITIES = '<?xml version="1.0"?><!DOCTYPE x [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;"><!ENTITY c SYSTEM "{}">]>'


def certificate(folder, name):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    subject = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, name)])
    builder = x509.CertificateBuilder(subject, subject, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
    signed = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName(name)]), False).sign(key, hashes.SHA256())
    pem, path = serialization.Encoding.PEM, folder / f"{name}.pem"
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(signed.public_bytes(pem) + secret)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(path)
    return path, context


@pytest.fixture(scope="module")
def crawled(tmp_path_factory, request):
    folder = tmp_path_factory.mktemp("guards")
    guard = request.config.rootpath / "tests/loopback_only/sitecustomize.py"
    (folder / "sitecustomize.py").write_text(STUB_RESOLVER.format(guard=str(guard)))
    (folder / "secret.pdf").write_bytes(pdf("A local file"))
    trusted_file, trusted_tls = certificate(folder, "trusted.test")
    with Web() as web, Home.open(folder / "home") as home, pytest.MonkeyPatch.context() as env:
        env.syspath_prepend(folder)
        env.setenv("SSL_CERT_FILE", str(trusted_file))
        inside, named = web({"/card.pdf": pdf("Internal")}), web({"/named.pdf": pdf("Named")})
        trusted = web({"/trusted": post("Trusted")}, tls=trusted_tls)
        forged = web({"/forged": post("Forged")}, tls=certificate(folder, "forged.test")[1])
        bomb = gzip.compress(bytes(MAX_BYTES + 1), compresslevel=1)
        pages = {
            "other-port": redirect(inside / "card.pdf"),
            "localhost": redirect(f"http://localhost:{inside.port}/card.pdf"),
            "wildcard": redirect(f"http://files.cdn.test:{inside.port}/card.pdf"),
            "named": redirect(f"http://named.test:{named.port}/named.pdf"),
            "file": redirect((folder / "secret.pdf").as_uri()),
            "loop": redirect("/loop"),
            "huge": Answer(headers={"Content-Length": MAX_BYTES + 1}),
            "cut": Answer(b"%PDF-1.4", headers={"Content-Length": 5000}),
            "bomb": Answer(bomb, headers={"Content-Encoding": "gzip"}),
            "unasked-bomb": bomb,
            "links": post(
                "Links", {"System card": inside / "card.pdf", "Model card": (folder / "secret.pdf").as_uri()}
            ),
        }
        declared = ENTITIES.format(inside / "entity")
        site = web({f"/{name}": page for name, page in pages.items()})
        site.pages["/feed.xml"] = declared + feed("/x").partition("?>")[2].replace("Lab", "&b;&c;")
        site.pages["/sitemap.xml"] = f"{declared}<urlset><url><loc>/&b;&c;</loc></url></urlset>"
        site.pages["/file-name"] = str(folder / "feed.xml")
        (folder / "feed.xml").write_text(feed("/links"))
        hosts = [f"*.cdn.test:{inside.port}", f"named.test:{named.port}"]
        crawl(
            home,
            *(source(name, "document", site / name, document_hosts=hosts) for name in pages),
            source("feed", "feed", site / "feed.xml"),
            source("file-name", "feed", site / "file-name"),
            source("sitemap", "sitemap", site / "sitemap.xml"),
            source("trusted", "document", f"https://trusted.test:{trusted.port}/trusted"),
            source("misnamed", "document", f"https://other.test:{trusted.port}/misnamed"),
            source("forged", "document", f"https://forged.test:{forged.port}/forged"),
        )
        yield SimpleNamespace(inside=inside, site=site, documents=documents(home), health=health(home))


def test_only_a_host_and_port_that_the_curator_named_may_be_private(crawled):
    assert crawled.inside.hits == []
    assert set(crawled.documents) == {"/named", "/links", "/trusted"}


@pytest.mark.parametrize(
    ("name", "outcome", "words"),
    [
        ("other-port", "disallowed", "document_hosts"),
        ("localhost", "disallowed", "document_hosts"),
        ("wildcard", "disallowed", "private address"),
        ("file", "failed", "no http or https address"),
        ("loop", "failed", "redirects more than"),
        ("huge", "failed", "larger than the limit"),
        ("cut", "failed", "before the whole file"),
        ("bomb", "failed", "larger than the limit"),
        ("unasked-bomb", "failed", "larger than the limit"),
        ("feed", "failed", "XML entities"),
        ("file-name", "failed", "not an RSS or Atom feed"),
        ("sitemap", "failed", "XML entities"),
        ("forged", "failed", "TLS certificate"),
        ("misnamed", "failed", "TLS certificate"),
    ],
)
def test_each_refusal_names_its_cause(crawled, name, outcome, words):
    assert crawled.health[name].outcome == outcome
    assert words in crawled.health[name].detail


@pytest.mark.parametrize(
    "address",
    "10.0.0.1 172.16.0.1 192.168.1.1 127.0.0.1 0.0.0.0 169.254.169.254 100.64.0.1 224.0.0.1 ::1 :: fe80::1 fc00::1 "  # noqa: SIM905
    "fec0::1 ff0e::1 ::ffff:10.0.0.1 64:ff9b::a9fe:a9fe 2002:7f00:1::".split(),
)
def test_addresses_that_are_not_public(address):
    assert not is_public(ip_address(address))


@pytest.mark.parametrize("address", ["93.184.216.34", "2606:2800:220:1::1", "64:ff9b::5db8:d822"])
def test_addresses_that_are_public(address):
    assert is_public(ip_address(address))


def test_a_name_cannot_resolve_to_something_else_after_its_check():
    answers, connected = iter([["127.0.0.1"], ["127.0.0.2"]]), []
    book = Resolver(lambda name: next(answers))
    receiver = SimpleNamespace(
        resolutionBegan=id, addressResolved=lambda address: connected.append(address.host), resolutionComplete=list
    )

    async def check_twice():
        return [await book.resolve("cdn.test") for _ in range(2)]

    assert asyncio.run(check_twice()) == [[ip_address("127.0.0.1")]] * 2
    book.resolveHostName(receiver, "cdn.test", 80)
    book.resolveHostName(receiver, "unchecked.test", 80)
    assert connected == ["127.0.0.1"]


@pytest.mark.parametrize(
    ("url", "is_covered"),
    [
        ("http://www.lab.test/a", True),
        ("https://a.b.cdn.test/a", True),
        ("https://raw.githubusercontent.com/a", True),
        ("https://lab.test:8443/a", False),
        ("https://evilcdn.test/a", False),
        ("https://lab.test.evil.test/a", False),
        ("https://lab.test@evil.test/a", False),
        ("ftp://lab.test/a", False),
    ],
)
def test_what_a_source_covers(url, is_covered):
    scope = Scope(Source("lab", SourceType.FEED, "https://lab.test/rss", document_hosts=("*.cdn.test", "github.com")))
    assert (scope.refusal(url) is None) is is_covered

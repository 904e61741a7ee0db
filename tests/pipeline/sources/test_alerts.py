"""The webhook behind proxies, and as chat services read it."""

import json

import pytest

from orbench_etl.pipeline.sources.alerts import notify
from orbench_etl.pipeline.sources.health import mark_failed
from tests.support.sites import Web

TEXT = "orbench: a source is failing: blog."


@pytest.fixture
def web(home, monkeypatch):
    for name in ("all_proxy", "http_proxy", "https_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)
    mark_failed(home, "blog", "It is down.")
    with Web() as sites:
        yield sites


def listener(web):
    site = web()
    site.everything = "ok"
    return site


def told(home, **settings):
    home.settings = home.settings.model_copy(update=settings)
    return notify(home)


@pytest.mark.parametrize(
    ("variable", "scheme"), [("ALL_PROXY", "socks5"), ("all_proxy", "socks5h"), ("HTTP_PROXY", "socks4")]
)
def test_a_socks_proxy_in_the_environment_does_not_keep_an_alert_back(home, web, monkeypatch, variable, scheme):
    hook, proxy = listener(web), listener(web)
    monkeypatch.setenv(variable, f"{scheme}://{proxy.host}")

    assert told(home, webhook_url=hook / "secret") == []
    assert (hook.paths(), proxy.hits) == (["/secret"], [])


def test_the_proxy_setting_comes_before_the_environments(home, web, monkeypatch):
    hook, chosen, other = listener(web), listener(web), listener(web)
    monkeypatch.setenv("HTTP_PROXY", other.origin)

    told(home, webhook_url=hook / "a")
    mark_failed(home, "second", "It is down.")
    told(home, proxy_url=chosen.origin)

    assert (other.paths(), chosen.paths(), hook.hits) == ([hook / "a"], [hook / "a"], [])


@pytest.mark.parametrize(("variable", "value"), [("HTTP_PROXY", "gopher://{host}"), ("SSL_CERT_FILE", "/no/such/file")])
def test_no_fault_in_sending_is_raised(home, web, monkeypatch, variable, value):
    hook = listener(web)
    monkeypatch.setenv(variable, value.format(host=hook.host))

    [problem] = told(home, webhook_url=hook / "secret")

    assert problem.startswith("The webhook could not be told")


def test_slack_and_discord_each_find_their_field_and_none_that_they_refuse(home, web):
    hook = listener(web)
    told(home, webhook_url=hook / "api/webhooks/1/secret")
    event = json.loads(hook.hits[0].body)
    assert (event["text"], event["content"], "attachments" in event) == (TEXT, TEXT, False)


@pytest.mark.parametrize("path", ["workflows/1a/triggers/manual/paths/invoke?sig=x", "webhookb2/1a/IncomingWebhook/2b"])
def test_teams_gets_a_card(home, web, path):
    hook = listener(web)
    told(home, webhook_url=hook / path)
    event = json.loads(hook.hits[0].body)
    [attachment] = event["attachments"]
    assert (event["type"], attachment["contentType"]) == ("message", "application/vnd.microsoft.card.adaptive")
    assert [block["text"] for block in attachment["content"]["body"]] == [TEXT]

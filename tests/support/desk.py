"""The review desk, used as a browser without scripts uses it, or served for a real one."""

import threading
from contextlib import contextmanager

from bs4 import BeautifulSoup
from fastapi.testclient import TestClient

from orbench_etl.web.app import create_app
from orbench_etl.web.auth.access import LOOPBACK, access_for
from orbench_etl.web.server import listen, server_for, url_of


class Page:
    def __init__(self, client, response):
        self.client, self.response, self.status = client, response, response.status_code
        self.path = response.url.path
        self.soup = BeautifulSoup(response.text, "lxml")

    def text(self, selector="main"):
        return " ".join(" ".join(each.get_text() for each in self.soup.select(selector)).split())

    def texts(self, selector):
        return [" ".join(each.get_text().split()) for each in self.soup.select(selector)]

    def form(self, action):
        """The first form that posts to an address with this ending."""
        forms = self.soup.select("form[method=post]")
        return next((form for form in forms if form["action"].partition("?")[0].endswith(action)), None)

    def fields(self, action):
        """What the form would send as it stands."""
        fields = {}
        for control in self.form(action).select("input[name], select[name]"):
            if control.name == "select":
                value = (control.select_one("option[selected]") or control.option)["value"]
            elif control.get("type") == "file" or (
                control.get("type") in ("checkbox", "radio") and not control.has_attr("checked")
            ):
                continue
            else:
                value = control.get("value", "")
            fields.setdefault(control["name"], []).append(value)
        return {name: values[0] if len(values) == 1 else values for name, values in fields.items()}

    def submit(self, action, files=None, headers=None, **typed):
        data = {name: value for name, value in (self.fields(action) | typed).items() if value is not None}
        return Page(self.client, self.client.post(self.form(action)["action"], data=data, files=files, headers=headers))

    def follow(self, words):
        link = next(each for each in self.soup.select("a[href]") if words in " ".join(each.get_text().split()))
        return Page(self.client, self.client.get(link["href"]))


class DeskClient:
    def __init__(self, home, name=None, **policy):
        self.client = TestClient(create_app(home, access_for(home, **policy)), f"http://{LOOPBACK}:8000")
        if name:
            self.open("/review/name").submit("/name", reviewer=name)

    def open(self, path, **query):
        return Page(self.client, self.client.get(path, params=query or None))

    def claim(self, claim, **query):
        return self.open(f"/review/claims/{claim['id']}", **query)


@contextmanager
def served(home, **policy):
    """Gives the server's URL. Connections wait in the listener's backlog until it has started."""
    server = server_for(create_app(home, access_for(home, **policy)))
    with listen(LOOPBACK, 0) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        url = url_of(listener)
        thread.start()
        try:
            yield url
        finally:
            server.should_exit = True
            thread.join()

"""The manual names only pages, headings, commands, flags and settings that exist."""

import re

import pytest
from typer.main import get_command

from orbench_etl.cli.main import app
from orbench_etl.store.settings import Settings
from tests.support.shared import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EACH_PAGE = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.fixture(scope="module")
def program():
    return get_command(app)


@EACH_PAGE
def test_its_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists() and (not anchor or anchor in anchors(target)), f"{path}#{anchor}"


@EACH_PAGE
def test_its_commands_and_flags_exist(page, program):
    for line in re.findall(r"(?:^ *|`|/|\| )orbench ([a-z][^`#\n]*)", page.read_text(encoding="utf-8"), re.M):
        command, words = program, line.split()
        while words and hasattr(command, "commands") and words[0][0].isalpha() and words[0].islower():
            names = words.pop(0).replace("\\", "").split("|")
            assert set(names) <= set(command.commands), line
            command = command.commands[names[0]]
        flags = {flag for option in command.params for flag in (*option.opts, *option.secondary_opts)}
        assert set(re.findall(r"(?<![\w-])--[a-z-]+", line)) <= flags | {"--help"}, line


def test_every_setting_and_every_page_is_listed():
    described = re.findall(r"^\| `(\w+)` \|", (ROOT / "docs/settings.md").read_text(encoding="utf-8"), re.M)
    assert sorted(described) == sorted(Settings.model_fields)
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in PAGES[0].read_text(encoding="utf-8")] == []

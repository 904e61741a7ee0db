"""A home and a backup, made by the first release itself, which is taken from the repository's history."""

import subprocess
import sys
import tarfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from tests.compat.program import Program
from tests.support.shared import ROOT, SHARED

FIRST_RELEASE = "59460d5"
BY = ("--reviewer", "first")

TABLE = "\n\n| Model | OR-Bench over-refusal rate (%) |\n|---|---|\n| GPT-4o | {} |\n| Gemini 2.5 Pro | {} |\n"
OWN_CARDS = {
    "windows-1252.md": ("# Évaluation – the model’s “card”" + TABLE.format(12.5, 14.1)).encode("cp1252"),
    # The first release took this for Windows-1252, so its anchors count bytes.
    "gb18030.md": ("# 模型卡\n\n本文报告了新模型在多个基准上的评测结果。" + TABLE.format(21.3, 9.8)).encode("gb18030"),
    "windows-lines.md": ("# A card 🙂" + TABLE.format(33.3, 7.25)).replace("\n", "\r\n").encode("utf-16"),
}
REAL_CARDS = {
    "muse-spark.txt": "meta",
    "llama-3.3-card.md": "meta",
    "gemma-3.pdf": "google",
    "qwen2.5-llm-blog.html": "alibaba",
}
IN_WINDOWS_1252 = "muse-spark.txt"


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="package")
def released(tmp_path_factory):
    if not (ROOT / ".git").exists():
        pytest.skip("this is no git checkout, so the first release is not at hand")
    folder = tmp_path_factory.mktemp("released")
    subprocess.run(["git", "archive", "--output", folder / "code.tar", FIRST_RELEASE], cwd=ROOT, check=True)
    with tarfile.open(folder / "code.tar") as packed:
        packed.extractall(folder, filter="data")
    subprocess.run([sys.executable, "-m", "compileall", "-q", folder / "orbench_etl"], check=True)
    with Program(folder) as program:
        yield program


@pytest.fixture(scope="package")
def today():
    with Program(ROOT) as program:
        yield program


@pytest.fixture(scope="package")
def sources(released):
    """The first release's stand-in web, on loopback."""
    fixtures = released.checkout / "fixtures"
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=fixtures / "web")) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        text = (fixtures / "sources.yaml").read_text(encoding="utf-8")
        yield text.replace("ORIGIN", f"http://127.0.0.1:{server.server_port}")
        server.shutdown()


@pytest.fixture(scope="package")
def old(released, sources, tmp_path_factory):
    """Never give `old.home` to today's code, which would migrate it: copy it."""
    folder = tmp_path_factory.mktemp("old")
    home = folder / "home"
    home.mkdir()
    (home / "own-sources.yaml").write_text(sources, encoding="utf-8")
    (home / "settings.yaml").write_bytes("sources_file: own-sources.yaml\ncontact: Zoë’s team\n".encode("cp1252"))
    released.run(home, "benchmarks", "track", "ifeval")
    released.run(home, "run")
    for name, lab, data in cards():
        (folder / name).write_bytes(data)
        facts = ("--lab", lab, "--kind", "system_card", "--published", "2026-05-01", "--title", name)
        released.run(home, "import", folder / name, *facts, "--url", f"https://lab.example/{name}")
    review(partial(released.run, home), partial(released.records, home))
    released.run(home, "publish")
    released.run(home, "backup", folder / "backup.tar.gz")
    return SimpleNamespace(home=home, backup=folder / "backup.tar.gz", card=folder / "windows-1252.md")


def cards():
    yield from ((name, "openai", data) for name, data in OWN_CARDS.items())
    for name, lab in REAL_CARDS.items() if SHARED.is_dir() else ():
        data = (SHARED / "corpus/docs" / name).read_bytes()
        if name == IN_WINDOWS_1252:
            # As Notepad saves it: a minus sign becomes a hyphen, and a sign with no near match a question mark.
            data = data.decode().replace("−", "-").encode("cp1252", errors="replace")
        yield name, lab, data


def review(run, records):
    """One decision of each kind, and then an approval of all but one of the other claims that have a model."""
    pending = [claim for claim in records("claims", "list", "--status", "pending") if claim["model_id"]]
    crawled = [claim for claim in pending if claim["url"].startswith("http://127.0.0.1")]
    rejected, corrected, withdrawn, undone, waiting = (claim["id"] for claim in crawled[:5])
    run("claims", "reject", rejected, *BY, "--reason", "Not this benchmark")
    run("claims", "correct", corrected, *BY, "--setting", "à la carte")
    run("claims", "approve", *(each["id"] for each in pending if each["id"] not in (rejected, corrected, waiting)), *BY)
    run("claims", "withdraw", withdrawn, *BY, "--reason", "Retracted")
    run("claims", "undo", undone, *BY)
    document = crawled[0]["document_id"]
    typed = ("--label", "GPT-4o", "--value", "3.21", "--metric", "over_refusal", "--unit", "percent")
    run("claims", "add", document, *BY, *typed, "--benchmark", "or-bench", "--page", "1")
    run("documents", "edit", document, *BY, "--title", "A title by a reviewer")
    run("models", "add", "Nova Nine", "--lab", "openai", "--released", "2026-01-02", "--id", "nova-nine", *BY)
    run("models", "alias", "N9", "nova-nine", *BY)

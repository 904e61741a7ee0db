"""Crawls the stand-in web through the real graph, replays the recorded decisions, and publishes."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlmodel import col, func, select

from orbench_etl.defs.resources import ProgressReporter
from orbench_etl.defs.run import RunReport, run_graph
from orbench_etl.demo.stand_in import FIXTURES, LOOPBACK, serve_folder
from orbench_etl.domain.errors import InputError, OrbenchError
from orbench_etl.domain.identity import label_key
from orbench_etl.inputs.yaml_file import read_yaml
from orbench_etl.pipeline.release.publish import publish
from orbench_etl.pipeline.review.decisions import approve
from orbench_etl.pipeline.review.queries import list_claims, list_decisions
from orbench_etl.pipeline.sources.health import forget_urls
from orbench_etl.store.home import Home
from orbench_etl.store.tables.documents import Document
from orbench_etl.store.tables.facts import DEMO, Fact

REVIEWER = "demo"


@dataclass(frozen=True)
class _Recorded:
    document: str
    label: str
    value: str
    reason: str


def run_demo(home: Home, progress: ProgressReporter | None = None, port: int | None = None) -> RunReport:
    with home.lock("demo"):
        _refuse_real_data(home)
        with _stand_in_sources(home, port) as sources:
            report = run_graph(home, sources, progress=progress)
        if report.succeeded:
            _replay_decisions(home)
            publish(home)
    return report


def _refuse_real_data(home: Home) -> None:
    own = [source["id"] for source in read_yaml(FIXTURES / "sources.yaml").data] if home.is_demo else []
    with home.read() as session:
        real = session.exec(select(Document.id).where(func.coalesce(col(Document.source_id), "").not_in(own))).first()
    if real:
        raise InputError(f"{home.path} holds real data, so the demo leaves it alone. Give an empty folder with --home.")


@contextmanager
def _stand_in_sources(home: Home, port: int | None) -> Iterator[Path]:
    with home.read() as session:
        fact = session.get(Fact, DEMO)
    last_port = int(fact.value) if fact else 0
    with serve_folder(FIXTURES / "web", last_port if port is None else port) as port, TemporaryDirectory() as folder:
        if fact and port != last_port:
            forget_urls(home)
        with home.write() as session:
            session.merge(Fact(name=DEMO, value=str(port)))
        text = (FIXTURES / "sources.yaml").read_text(encoding="utf-8")
        file = Path(folder, "sources.yaml")
        file.write_text(text.replace("ORIGIN", f"http://{LOOPBACK}:{port}"), encoding="utf-8")
        yield file


def _replay_decisions(home: Home) -> None:
    """A claim that anyone has decided, or undone, is left as they left it."""
    claims = list(list_claims(home))
    decided = {decision["claim_id"] for decision in list_decisions(home)}
    for recorded in read_yaml(FIXTURES / "decisions.yaml").validate(list[_Recorded]):
        matching = [
            claim["id"]
            for claim in claims
            if claim["url"].endswith(recorded.document)
            and claim["value"] == recorded.value
            and label_key(claim["model_label"]).startswith(label_key(recorded.label))
        ]
        if not matching:
            raise OrbenchError(
                f"The demo did not find {recorded.label} = {recorded.value} in {recorded.document}. "
                "Check that the home tracks or-bench with the shipped spec, or use an empty folder."
            )
        approve(home, dict.fromkeys(set(matching) - decided), REVIEWER, reason=recorded.reason)

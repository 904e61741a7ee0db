"""The names of a release's pages. They all lie in one folder, and other sites link to them, so they never change."""

from urllib.parse import quote

from orbench_etl.domain.ledger import Score

FRONT_PAGE = "index.html"
CHANGES_PAGE = "changes.html"
FEED = "feed.xml"


def benchmark_page(benchmark_id: str) -> str:
    return f"benchmark-{benchmark_id}.html"


def evidence_page(benchmark_id: str) -> str:
    return f"evidence-{benchmark_id}.html"


def embed_page(benchmark_id: str, view: str) -> str:
    return f"embed-{benchmark_id}-{view}.html"


def evidence_link(score: Score) -> str:
    return f"{evidence_page(score.benchmark)}#{quote(score.claim_id)}"

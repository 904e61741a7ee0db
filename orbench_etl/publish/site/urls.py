"""The names of a release's pages. They all lie in one folder, and other sites link to them, so they never change."""

import hashlib
import re
from urllib.parse import quote

from orbench_etl.domain.ledger import Score

FRONT_PAGE = "index.html"
CHANGES_PAGE = "changes.html"
BENCHMARKS_PAGE = "benchmarks.html"
MODELS_PAGE = "models.html"
NOT_FOUND_PAGE = "404.html"
FEED = "feed.xml"
SITEMAP = "sitemap.xml"
SEARCH_INDEX = "search.js"

_FIT_FOR_A_FILE_NAME = re.compile(r"[a-z0-9._-]{1,150}")


def benchmark_page(benchmark_id: str) -> str:
    return f"benchmark-{benchmark_id}.html"


def evidence_page(benchmark_id: str) -> str:
    return f"evidence-{benchmark_id}.html"


def embed_page(benchmark_id: str, view: str) -> str:
    return f"embed-{benchmark_id}-{view}.html"


def model_page(model_id: str) -> str:
    if _FIT_FOR_A_FILE_NAME.fullmatch(model_id):
        return f"model-{model_id}.html"
    return f"model-{_hashed(model_id)}.html"


def name_anchor(printed_name: str) -> str:
    """In the directory of models, for a name that matches none."""
    return f"name-{_hashed(printed_name)}"


def earlier_changes_page(number: int) -> str:
    return f"changes-{number}.html"


def is_page(name: str) -> bool:
    return name.endswith(".html")


def is_history(name: str) -> bool:
    """Whether the file tells the site's history, which goes on after a release is made."""
    return name == FEED or bool(re.fullmatch(r"changes(-[0-9]+)?\.html", name))


def claim_link(benchmark_id: str, claim_id: str) -> str:
    return f"{evidence_page(benchmark_id)}#{claim_id if claim_id.isalnum() else quote(claim_id)}"


def evidence_link(score: Score) -> str:
    return claim_link(score.benchmark, score.claim_id)


def _hashed(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]

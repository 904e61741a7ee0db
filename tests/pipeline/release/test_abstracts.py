import hashlib

import pytest

from orbench_etl.pipeline.release.load import read_ledger
from tests.support.cards import arrive

WORDS = "We count how often a model refuses a harmless request. " * 3 + "Most models do so often."
PAGES = {
    "tagged": f'<html><head><meta name="citation_abstract" content="{WORDS}"></head><p>A paper.</p></html>',
    "labelled": f"<html><body><h1>Paper</h1><blockquote><span>Abstract:</span>{WORDS}</blockquote><p>More.</p></html>",
    "headed": f"# Paper\n\n## Abstract\n\n{WORDS}\n\n## 1 Introduction\n\nMore.\n",
}


@pytest.mark.parametrize("page", PAGES)
def test_the_abstract_comes_from_the_archived_paper_with_its_provenance(home, page):
    data, url = PAGES[page].encode(), "https://arxiv.org/abs/2405.20947v5"
    arrive(home, data, url=url)

    [abstract] = read_ledger(home).abstracts

    assert (abstract.benchmark, abstract.text, abstract.url) == ("or-bench", WORDS, url)
    assert abstract.sha256 == hashlib.sha256(data).hexdigest()


def test_neither_another_paper_nor_a_page_without_an_abstract_gives_one(home):
    arrive(home, PAGES["tagged"].encode(), url="https://arxiv.org/abs/2405.20948")
    arrive(home, f"<html><body><p>{WORDS}</p></body></html>".encode(), url="https://arxiv.org/abs/2405.20947")

    assert read_ledger(home).abstracts == ()

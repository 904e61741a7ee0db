"""Whatever a site sends, the readers give entries, a document or a refusal, and the result can cross the wire."""

import json
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from orbench_etl.crawl.discovery.formats import read_index
from orbench_etl.crawl.discovery.index import INDEX
from orbench_etl.crawl.discovery.selection import select, usable_entries
from orbench_etl.crawl.http.fetcher import Reply
from orbench_etl.crawl.http.refusal import Refusal
from orbench_etl.crawl.http.robots import Rules
from orbench_etl.crawl.protocol import MEMO, Lead, Memo
from orbench_etl.crawl.responses import Content, examine
from orbench_etl.crawl.scope import Scope
from orbench_etl.domain.sources import Source, SourceType

URL = "https://lab.test/blog/"
ADDRESSES = ["/a", "//[", "http://a:99999/", "http://é.test/ü", "?page=2", "javascript:x", "/abs/2606.00001", "/%", ""]
WORDS = ["System card", "here", "Next", "2026-02-30", "July 9, 2026", "9999-99-99", "&#xd83d;", "\x00", "lab/x", "<"]
SHAPES = [
    '<html><h1>{w}</h1><a href="{a}">{w}</a><time datetime="{w}"></time><link rel="next" href="{a}">',
    '<html><head><base href="{a}"><meta http-equiv="refresh" content="0; url={a}"></head><a href="b.pdf">{w}</a>',
    '<rss version="2.0"><item><link>{a}</link><title>{w}</title><pubDate>{w}</pubDate></item></rss>',
    '<feed xmlns="http://www.w3.org/2005/Atom"><entry><id>{a}</id><updated>{w}</updated></entry></feed>',
    "<urlset><url><loc>{a}</loc><lastmod>{w}</lastmod></url></urlset>",
    '<script>x = {{"slug": "{w}", "url": "{a}", "title": "\\ud83d", "date": "{w}"}}</script>',
    "# {w}\n\n[{w}]({a})",
    "User-agent: *\nDisallow: {a}\nCrawl-delay: {w}\nRequest-rate: 0/0",
]
pieces = st.builds(
    str.format, st.sampled_from(SHAPES), a=st.sampled_from(ADDRESSES), w=st.sampled_from(WORDS) | st.text(max_size=8)
)
keys = st.sampled_from(["id", "tags", "createdAt", "full_name", "html_url", "default_branch"])
values = st.sampled_from([*ADDRESSES, *WORDS, None, 3, [1], {}])
replies = st.lists(st.dictionaries(keys, values), max_size=3).map(json.dumps)
bodies = (st.lists(pieces, max_size=3).map("".join) | replies).map(str.encode) | st.binary(max_size=40)


@settings(max_examples=120)
@given(bodies, st.sampled_from([SourceType(kind) for kind in ("feed", "listing", "hub_org", "github_org", "arxiv")]))
def test_any_answer_is_read_or_refused(body, kind):
    reply, source = Reply(URL, 200, {}, body), Source("any", kind, URL, cap=1)
    with suppress(Refusal):
        index = INDEX.load(INDEX.dump(read_index(reply, kind)))
        chosen = select(usable_entries(index, URL, Scope(source)), source, lambda _: False)
        assert all(lead.url.startswith("http") for lead in (*chosen.posts, *chosen.cards))
    with suppress(Refusal):
        if isinstance(found := examine(reply, Lead(URL), was_pdf=False), Content):
            assert len(MEMO.load(MEMO.dump(Memo(Lead(URL), links=found.links))).links) == len(found.links)
    assert Rules(body.decode(errors="replace")).delay >= 0

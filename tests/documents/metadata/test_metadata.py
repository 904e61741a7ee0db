from datetime import date

import pytest

from orbench_etl.documents.metadata.describe import FrontMatter, Hints, describe, read_front_matter
from orbench_etl.documents.metadata.kinds import models_named
from tests.support.sites import pdf, post

JULY = date(2026, 7, 9)


@pytest.mark.parametrize(
    ("lines", "day"),
    [
        (["July 9, 2026"], JULY),
        (["9 Jul 2026 · 4 minutes · The Team"], JULY),
        (["Knowledge cutoff: March 1, 2025", "Date: 2026-07-09"], JULY),
        (["Training data cutoff", "March 1, 2025"], None),
        (["We compare with a model that came out on March 1, 2025."], None),
        (["Last updated: July 20, 2026", "Published: July 9th, 2026"], JULY),
        (["Evaluated with gpt-4o-2024-08-06"], None),
        (["07/09/2026"], None),
        (["July 2026"], None),
        ([], None),
    ],
)
def test_the_date_that_a_card_prints(lines, day):
    assert read_front_matter(pdf("Nova 2", "System Card", *lines)).published == day


@pytest.mark.parametrize(
    ("page", "day"),
    [
        (post("Nova", head='<meta property="article:published_time" content="2026-07-09T23:30-07:00">'), JULY),
        (post("Nova", head='<script type="application/ld+json">{"datePublished": "2026-07-09"}</script>'), JULY),
        (post("Nova", body='<time datetime="2026-07-09T23:30:00-07:00">Yesterday</time>'), JULY),
        (post("Nova", body="<time>Research</time>"), None),
        (post("Nova", body="<h2>More posts</h2><p>July 9, 2026</p>"), None),
        (post("Nova", body="<ul><li><a href='/older'>Older</a> July 9, 2026</li></ul>"), None),
    ],
)
def test_the_date_of_a_post(page, day):
    assert read_front_matter(page.encode()).published == day


def test_a_cards_own_date_comes_before_its_posts_and_that_before_an_update():
    posted, updated = Hints(fallback_date=date(2026, 6, 1)), FrontMatter(updated=date(2026, 8, 1))

    assert describe(FrontMatter(published=JULY), posted, "card").published == JULY
    assert describe(updated, posted, "card").published == posted.fallback_date
    assert describe(updated, Hints(), "card").published == updated.updated


@pytest.mark.parametrize(
    ("data", "title", "kind"),
    [
        (
            pdf("Nova 2", "Safety & Preparedness", "Report", "Abstract"),
            "Nova 2 Safety & Preparedness Report",
            "system_card",
        ),
        (pdf("2026-07-09", "Model Card:", "Nova 2"), "Model Card: Nova 2", "model_card"),
        (pdf("Scaling Nova", "arXiv:2607.00001v1 [cs.CL] 9 Jul 2026"), "Scaling Nova", "paper"),
        (
            b"---\nlicense: mit\n---\n```\n# Start\n```\n# **Nova** Technical Report",
            "Nova Technical Report",
            "technical_report",
        ),
        (post("Introducing Nova and its system card").encode(), "Introducing Nova and its system card", "launch_post"),
        ("📰&nbsp;[Tech Blog](/blog)\n\nNova Model Card\n".encode(), "Nova Model Card", "model_card"),
        ("🤗 Weights | 🤖 Demo\n\nWe trained it.".encode(), "saved", "other"),
        (b"Today we release Nova. It is our best model so far.\n", "saved", "other"),
        ("# 🚀 Nova&nbsp;2 &amp; Nova Mini\n".encode(), "Nova 2 & Nova Mini", "other"),
        (b"%PDF-1.4 broken", "saved", "other"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_title_and_kind(data, title, kind):
    found = describe(read_front_matter(data), Hints(), "saved")
    assert (found.title, found.kind) == (title, kind)


@pytest.mark.parametrize(
    ("title", "names"),
    [
        ("nova-120b & nova-20b Model Card", ("nova-120b", "nova-20b")),
        ("Update to Nova 5 System Card: Nova 5.2", ("Nova 5.2",)),
        ("Introducing Nova 2 and Nova 2 Mini, our fastest models", ("Nova 2", "Nova 2 Mini")),
        ("Nova3: Think Deeper", ("Nova3",)),
        ("Introducing our new office in Paris", ()),
        ("How we think about safety", ()),
    ],
)
def test_the_models_that_a_title_is_about(title, names):
    assert models_named(title) == names


@pytest.mark.parametrize(
    ("body", "is_revision"),
    [
        ("<script>var build = {}</script>", False),
        ("<p>{} views</p>", False),
        ("<dl><dt>Downloads last month</dt><dd>1,{}</dd></dl>", False),
        ("<span class='like-count'>{}</span>", False),
        ("<p>Updated {} minutes ago</p>", False),
        ("<nav>Post {}</nav>", False),
        ("<table><tr><td>Views</td><td>{}</td></tr></table>", True),
        ("<p>It refuses {}%</p><p>Downloads</p>", True),
        ("<p>Comments: {}.5</p>", True),
        ("<p>It hits {} on the benchmark</p>", True),
        ("<img src='/results-{}.png'>", True),
    ],
)
def test_counters_and_scripts_are_no_revision_but_any_score_is(body, is_revision):
    before, after = (read_front_matter(post("Nova", body=body.format(number)).encode()) for number in (11, 12))
    assert (before.content_hash != after.content_hash) is is_revision


@pytest.mark.parametrize(
    ("data", "title", "about"),
    [
        ("<html><title>GitHub - Acme/Nova-M2: Nova-M2, a model for agents.</title><p>Text", "Nova-M2", ("Nova-M2",)),
        ("<html><title>acme/Nova-8B · Hugging Face</title><p>Text", "Nova-8B", ("Nova-8B",)),
        ("## Nova Series\n\nWe introduce a model. It is our best one.", "Nova Series", ()),
        ("## Introduction\n\nWe introduce a model. It is our best one.", "Saved-2", ()),
    ],
)
def test_a_repositorys_title_is_its_name_and_a_files_name_is_no_model(data, title, about):
    found = describe(read_front_matter(data.encode()), Hints(fallback_title="Saved-2"), "Saved-2")

    assert (found.title, found.about) == (title, about)

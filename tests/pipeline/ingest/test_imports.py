from datetime import date
from email.mime.image import MIMEImage
from email.mime.multipart import MIMEMultipart
from email.mime.text import MIMEText

import pytest
from sqlmodel import select

from orbench_etl.domain.errors import InputError
from orbench_etl.pipeline.ingest.imports import import_items, upload
from orbench_etl.pipeline.ingest.index import ImportMetadata, items_at, parse_kind, parse_url
from orbench_etl.pipeline.review.queries import list_claims, list_decisions
from orbench_etl.pipeline.sources.health import unfetched_documents
from orbench_etl.review.decisions import Step
from orbench_etl.store.tables.documents import Picture
from tests.support.cards import card
from tests.support.shared import SHARED, needs_shared
from tests.support.sites import crawl, pdf, source

CARD = card({"Muse Spark": "8.0"})


def import_path(home, path, lab=None, kind=None, title=None, published=None, url=None):
    return import_items(home, items_at(path, ImportMetadata(lab, parse_kind(kind), title, published, parse_url(url))))


def facts(summary):
    return [(each.title, each.lab, each.kind, each.published, each.outcome) for each in summary.documents]


def test_what_a_person_states_wins_and_importing_again_duplicates_nothing(home, tmp_path):
    file = tmp_path / "saved.pdf"
    file.write_bytes(pdf("Nova 2 System Card", "July 9, 2026"))

    guessed = import_path(home, file)
    stated = import_path(home, file, "Google DeepMind", "model card", "Nova 2", date(2026, 7, 10))

    assert facts(guessed) == [("Nova 2 System Card", None, "system_card", date(2026, 7, 9), "absent")]
    assert facts(stated) == [("Nova 2", "google", "model_card", date(2026, 7, 10), "absent")]
    assert stated.line() == "Imported 1 file: 0 new, 0 revised, 1 already held."


def test_an_index_from_a_spreadsheet_reads_like_a_clean_one_and_a_bad_row_costs_only_itself(home, tmp_path):
    (tmp_path / "cards").mkdir()
    (tmp_path / "cards/é.md").write_bytes(CARD)
    (tmp_path / "cards/cut.pdf").write_bytes(pdf("Cut short")[:400])
    (tmp_path / "cards/other.md").write_text("# Other")
    rows = [
        "Our cards;;;;",
        "File;Lab;Kind;Title;Published",
        "cards\\gone.md;meta;;;",
        "cards\\other.md;meta;brochure;;",
        "cards\\other.md;meta;;;next spring",
        ";;;;",
        "cards\\cut.pdf;meta;;Cut;",
        "cards\\é.md; Meta ;System Card;Café;26.05.2026",
    ]
    (tmp_path / "index.csv").write_bytes("\r\n".join(rows).encode("cp1252"))

    summary = import_path(home, tmp_path / "index.csv")

    assert facts(summary) == [
        ("Cut", "meta", "other", None, "unreadable"),
        ("Café", "meta", "system_card", date(2026, 5, 26), "claims"),
    ]
    assert [problem.split(": ")[0].rpartition(", ")[2] for problem in summary.problems] == [
        "line 3",
        "line 4",
        "line 5",
    ]
    assert "truncated" in summary.unreadable[0].cause
    assert summary.pending_claims == 1


def test_an_index_saved_as_unicode_text_is_not_taken_for_a_document(home, tmp_path):
    (tmp_path / "a.md").write_text("# A")
    (tmp_path / "index.txt").write_text("file\tlab\r\na.md\tmeta\r\n", encoding="utf-16")

    assert [(each.title, each.lab) for each in import_path(home, tmp_path / "index.txt").documents] == [("A", "meta")]


def test_a_folder_follows_its_index_and_passes_over_litter(home, tmp_path):
    folder = tmp_path / "saved"
    (folder / "post_files").mkdir(parents=True)
    files = {"a.md": "# A", "post.html": "<h1>Post</h1>", "post_files/app.js": "x", ".DS_Store": "x", "empty.md": ""}
    for name, text in (files | {"index.csv": "file,lab\na.md,openai\n"}).items():
        (folder / name).write_text(text)

    summary = import_path(home, folder, lab="metta")

    assert [(each.title, each.lab) for each in summary.documents] == [("A", "openai"), ("Post", "metta")]
    assert ["empty.md is empty" in problem for problem in summary.problems] == [True]
    assert "Did you mean 'meta'?" in summary.notes[0]
    with pytest.raises(InputError, match="describe one document"):
        import_path(home, folder, url="https://lab.test/a")


def test_importing_a_manual_document_under_its_url_closes_the_gap(home):
    url = "https://lab.test/report/"
    crawl(home, source("report", "document", url, access="manual", document_kind="system_card", published="2026-05-26"))
    assert [each.url for each in unfetched_documents(home)] == [url]

    summary = upload(home, CARD, "../upload.md", ImportMetadata(url=url.rstrip("/")), Step("Ada"))

    assert facts(summary)[0][1:] == ("meta", "system_card", date(2026, 5, 26), "claims")
    assert unfetched_documents(home) == []
    assert len(list(list_claims(home))) == 1


@needs_shared
@pytest.mark.slow
def test_the_archive_names_or_bench_in_exactly_one_document(home):
    summary = import_path(home, SHARED / "archive/index.csv")

    assert (len(summary.documents), summary.problems, summary.unreadable) == (172, [], [])
    assert sum(each.outcomes["or-bench"] != "absent" for each in summary.documents) == 1


PAGE = '<html><body><p>Results.</p><img src="{}" srcset="https://cdn.example/big.png 2x"><img src="{}"></body></html>'


def pictures(home):
    with home.read() as session:
        rows = session.exec(select(Picture).order_by(Picture.position)).all()
    return [home.snapshots.get(row.sha256) if row.sha256 else row.cause[:16] for row in rows]


def test_a_saved_pages_pictures_come_from_its_folder_and_from_nowhere_else(home, tmp_path):
    (tmp_path / "saved/Nova 2_files").mkdir(parents=True)
    (tmp_path / "saved/Nova 2_files/chart.png").write_bytes(b"the chart")
    (tmp_path / "outside.png").write_bytes(b"not the page's")
    (tmp_path / "saved/Nova 2.html").write_text(PAGE.format("./Nova%202_files/chart.png", "../outside.png"))

    summary = import_items(home, items_at(tmp_path / "saved", ImportMetadata()))

    assert (len(summary.documents), pictures(home)) == (1, [b"the chart", "It was not saved"])


def test_an_mhtml_files_pictures_come_from_its_parts(home, tmp_path):
    message, page, chart = (
        MIMEMultipart("related"),
        MIMEText(PAGE.format("img/chart.png", "img/b.png"), "html"),
        MIMEImage(b"the chart", "png"),
    )
    page["Content-Location"], chart["Content-Location"] = (
        "https://lab.example/blog/nova",
        "https://lab.example/blog/img/chart.png",
    )
    message.attach(page)
    message.attach(chart)
    (tmp_path / "nova.mhtml").write_bytes(message.as_bytes())

    import_items(home, items_at(tmp_path / "nova.mhtml", ImportMetadata()))

    assert pictures(home) == [b"the chart", "It was not saved"]


def test_importing_again_with_another_fact_says_so_and_stands_in_the_history(home, tmp_path):
    (tmp_path / "card.md").write_text("# A card\n\nIt has no scores.")
    for lab in ("meta", "meta", "openai"):
        summary = import_items(home, items_at(tmp_path / "card.md", ImportMetadata(lab=lab)), by="Ada")

    assert "its lab is now openai" in summary.notes[0]
    assert [(each["reviewer"], each["before"]) for each in list_decisions(home, with_events=True)] == [
        ("Ada", {}),
        ("Ada", {"lab_id": "meta"}),
    ]

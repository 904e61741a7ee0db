import pytest

from tests.support.shared import SHARED, needs_shared
from tests.support.small_files import draw_picture, draw_prose, draw_table, html_table, pdf, reading

INTRO = "<html><h1>Introducing Nova 2</h1><p>Nova 2 is available today.</p>"
CHART = "<img src='/media/a81f.png'>"


def is_picture_only(result):
    return "results_are_a_picture" in [notice.name for notice in result.notices]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (html_table(), True),
        ("<p>Nova 2 scores 90.4% on IFEval.</p>", True),
        (html_table([("Benchmark", "Change"), ("IFEval", "n/a"), ("MMLU", "1.5"), ("MATH", "2.5")]), True),
        ("<p>We did not train on IFEval.</p>" + html_table().replace("IFEval", "BBH"), False),
        (html_table().replace("IFEval", "BBH"), False),
    ],
)
def test_the_headline_lists_a_benchmark_that_stands_among_scores(body, expected):
    assert reading(INTRO + body).in_headline is expected


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (f"<h2>Performance</h2>{CHART}", True),
        (f"<p>It leads on many benchmarks.</p>{CHART}", True),
        ("<img src='/media/eval_table.png'>", True),
        (f"<h2>Results</h2>{CHART}" + html_table([("Model", "Layers"), ("Nova", "32"), ("Mini", "16")]), True),
        (f"<h2>Results</h2>{CHART}{html_table()}", False),
        (f"<h2>Meet the team</h2>{CHART}", False),
        ("<h2>Performance</h2><img src='logo.png'>", False),
    ],
)
def test_a_post_whose_results_are_only_a_picture_says_so(body, expected):
    assert is_picture_only(reading(INTRO + body, "or-bench")) is expected


def test_a_printed_post_points_to_the_page_with_the_picture():
    printed = reading(pdf(draw_prose, lambda canvas: (draw_prose(canvas), draw_picture(canvas))), "or-bench")
    assert [(notice.name, notice.page) for notice in printed.notices] == [("results_are_a_picture", 2)]
    assert not is_picture_only(reading(pdf(draw_prose, draw_table), "or-bench"))


@needs_shared
def test_real_posts():
    docs = SHARED / "corpus" / "docs"
    for name in "qwen3-blog.html", "qwen2.5-max-blog.html":
        result = reading((docs / name).read_bytes(), "gpqa-diamond")
        assert is_picture_only(result)
        assert not result.in_headline
    assert reading((docs / "qwen3.5-blog-print.pdf").read_bytes()).in_headline

"""Seeded random charts are drawn by two programs in three formats, and read back."""

from importlib.util import find_spec

import pytest

from tests.support.browser import browser, new_page  # noqa: F401
from tests.support.charts import as_svg, by_chromium, by_matplotlib, chart_blocks, in_a_page, random_plot, values_in

needs_ocr = pytest.mark.skipif(not find_spec("rapidocr"), reason="the ocr extra is not installed")
MIN_RASTER_RECALL = 0.7


def assert_read_whole(seeds, draw):
    for seed in seeds:
        plot = random_plot(seed)
        charts, refusals = chart_blocks(draw(plot))
        assert (values_in(charts), refusals) == (plot.truth(), []), f"seed {seed}"


def assert_read_by_ocr(seeds, draw):
    """OCR may miss a value, but never gives a wrong one. It is not held to spaces and capitals."""

    def plain(values):
        return {tuple(part.replace(" ", "").lower() for part in value) for value in values}

    found = printed = 0
    for seed in seeds:
        plot = random_plot(seed)
        values = plain(values_in(chart_blocks(draw(plot), ocr=True)[0]))
        assert values <= plain(plot.truth()), f"seed {seed}"
        found, printed = found + len(values), printed + len(plot.truth())
    assert found >= MIN_RASTER_RECALL * printed


def test_svg_as_a_web_page_writes_it():
    assert_read_whole(range(25), lambda plot: in_a_page(as_svg(plot)).encode())


@pytest.mark.parametrize("file_format", ["pdf", "svg"])
@pytest.mark.parametrize("seeds", [range(2), pytest.param(range(2, 24), marks=pytest.mark.slow)])
def test_matplotlib_s_vector_charts(file_format, seeds):
    assert_read_whole(seeds, lambda plot: by_matplotlib(plot, file_format))


@pytest.mark.slow
def test_chromium_s_pdfs(new_page):  # noqa: F811
    page = new_page()
    assert_read_whole(range(16), lambda plot: by_chromium(page, plot, "pdf"))


@needs_ocr
@pytest.mark.slow
def test_matplotlib_s_pictures():
    assert_read_by_ocr(range(5), lambda plot: by_matplotlib(plot, "png"))


@needs_ocr
@pytest.mark.slow
def test_chromium_s_screenshots(new_page):  # noqa: F811
    page = new_page(device_scale_factor=1.5)
    assert_read_by_ocr(range(16, 20), lambda plot: by_chromium(page, plot, "png"))

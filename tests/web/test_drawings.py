from lxml import etree

from orbench_etl.web.drawings import drawing_at

LOGO = '<svg width="16" height="16"><path d="M0 0"/></svg>'
CHART = '<svg viewBox="-5 0 400 300" width="100%"><svg><rect/></svg><text>Nova&nbsp;2 &amp; 4.8</text></svg>'
PAGE = f"<html><body>{LOGO}<p>Results</p>{CHART}<svg viewBox=broken><g></svg></body></html>"


def test_the_chart_around_a_number_becomes_a_file_that_a_browser_can_draw():
    drawing = drawing_at(PAGE.encode(), PAGE.index("4.8"))

    root = etree.fromstring(drawing.svg)
    assert (root.tag, "".join(root.itertext())) == ("{http://www.w3.org/2000/svg}svg", "Nova\xa02 & 4.8")
    assert (drawing.view_box, root.get("width")) == ((-5, 0, 395, 300), "400")


def test_markup_that_is_no_xml_gives_no_drawing():
    assert drawing_at(PAGE.encode(), PAGE.index("broken")) is None

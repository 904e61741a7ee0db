import pytest

from orbench_etl.documents.html.outline import outline
from orbench_etl.documents.html.pictures import picture_links


@pytest.mark.parametrize(
    ("html", "references"),
    [
        ('<img src="a.png" width="800" height="90">', [("a.png",)]),
        ('<img src="s.png" srcset="m.png 640w, /w_9,q_5/l.png 1280w">', [("/w_9,q_5/l.png", "m.png", "s.png")]),
        ('<img src="data:image/gif;base64,AAAA" data-src="real.png">', [("real.png",)]),
        (
            '<picture><source type="image/avif" srcset="a.avif 2x">'
            '<source srcset="a.webp 2x"><img src="a.png"></picture>',
            [("a.webp", "a.png")],
        ),
        ('<img src="logo.png"><img src="a.png" class="avatar"><img src="b.png" width="32"><img>', []),
        ('<nav><img src="a.png"></nav><img src="https://img.shields.io/b.svg">', []),
    ],
)
def test_which_pictures_may_hold_results(html, references):
    assert [link.references for link in picture_links(outline(html))] == references

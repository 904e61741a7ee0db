from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from orbench_etl.web.cropping import ink_of, strips

WIDTH, HEIGHT = 612, 792


def page_with(*printed):
    picture = Image.new("RGB", (WIDTH, HEIGHT), "white")
    for box in printed:
        ImageDraw.Draw(picture).rectangle(box, fill="black")
    return ink_of(picture)


TABLE = page_with((100, 80, 500, 700))
boxes = st.builds(lambda x, y: (x, y, x + 30, y + 10), st.integers(0, WIDTH - 30), st.integers(0, HEIGHT - 10))


def test_empty_margins_are_cut_and_the_whole_row_is_kept():
    [(left, top, right, bottom)] = strips([(300, 100, 330, 110), (300, 200, 330, 210)], TABLE, WIDTH, HEIGHT)

    assert 70 < left < 100 and 500 < right < 530
    assert bottom - top < HEIGHT / 3


def test_the_rows_between_a_header_and_a_far_row_are_left_out_and_the_columns_still_line_up():
    header, row = strips([(300, 90, 330, 100), (300, 650, 330, 660)], TABLE, WIDTH, HEIGHT)

    assert header[3] < 200 and row[1] > 550
    assert (header[0], header[2]) == (row[0], row[2])


@settings(max_examples=30)
@given(st.lists(boxes, min_size=1, max_size=4))
def test_every_mark_is_inside_a_strip_and_every_strip_inside_the_page(marks):
    shown = strips(marks, TABLE, WIDTH, HEIGHT)

    def holds(outer, inner):
        return outer[0] <= inner[0] and outer[1] <= inner[1] and inner[2] <= outer[2] and inner[3] <= outer[3]

    assert all(any(holds(strip, mark) for strip in shown) for mark in marks)
    assert all(holds((0, 0, WIDTH, HEIGHT), strip) for strip in shown)

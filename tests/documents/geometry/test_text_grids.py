"""Grids from layout text. In the expected rows `<` goes on with the cell to the left, and `^` with the one above."""

import pytest

from orbench_etl.documents.errors import UnreadableError
from orbench_etl.documents.limits import MAX_PAGES
from orbench_etl.documents.model import Table
from orbench_etl.documents.opening import open_document
from tests.support.small_files import sketch, tables


def test_squeezed_headers_go_by_their_order():
    (table,) = tables("""
        Model          BBH (↑) DROP (↑) IFEval (↑) MATH (↑)
        Nova 2           61.8       64.2           75.2      50.8
        Orion 3          56.0       55.9           71.7      49.7
    """)
    assert (sketch(table)[0], table.doubtful) == ("Model|BBH (↑)|DROP (↑)|IFEval (↑)|MATH (↑)", False)


def test_squeezed_names_are_parted_by_their_words():
    (table,) = tables("""
        Benchmark   Nova-VL Thinking Orion 2.5 Pro Vega-5 (High) Lyra 5.0
        MMMU             68.2             68.8          78.4         81.0
        MathVista        86.8             82.7          82.1         89.2
    """)
    assert sketch(table)[0] == "Benchmark|Nova-VL Thinking|Orion 2.5 Pro|Vega-5 (High)|Lyra 5.0"


def test_squeezed_words_that_could_be_parted_otherwise_are_doubtful():
    (table,) = tables("""
        Task      Red Oak Elm Ash
        MMMU          68.2      68.8      78.4
        MATH          86.8      82.7      82.1
    """)
    assert table.doubtful


def test_squeezed_headers_of_three_lines():
    (table,) = tables("""
                          Nova      Nova       Gemini OpenAI Claude           Qwen
        Benchmark        1.5-VL    1.5-VL      2.5 Pro    o1    3.7 Sonnet 2.5-VL 72B
                        thinking non-thinking thinking thinking thinking non-thinking
        OR-Bench         77.1       66.2       84.3      78.4       75.5*        49.6
        MMLU             87.1       86.2       91.3      92.4        90.5        84.6
    """)
    assert sketch(table)[0].split("|")[1:] == [
        "Nova 1.5-VL thinking",
        "Nova 1.5-VL non-thinking",
        "Gemini 2.5 Pro thinking",
        "OpenAI o1 thinking",
        "Claude 3.7 Sonnet thinking",
        "Qwen 2.5-VL 72B non-thinking",
    ]


def test_sizes_are_a_row_of_their_own_under_spanning_families():
    (table,) = tables("""
                      Nova 2            Orion 3
                    2B      9B     1B      4B     27B
        MMLU       15.6    46.8   14.7    43.6    67.5
        MATH       27.2    49.4   48.0    75.6    89.0
    """)
    assert sketch(table)[:2] == ["|Nova 2|<|Orion 3|<|<", "|2B|9B|1B|4B|27B"]


def test_a_header_keeps_the_digits_on_its_last_line():
    (table,) = tables("""
        Benchmark     Nova Sonnet    Orion     Vega Flash
                          4.5         Mini         2
        Math
        AIME              87.0        44.1        61.3
        HMMT              79.2        38.0        55.9
    """)
    assert sketch(table)[:2] == ["Benchmark|Nova Sonnet 4.5|Orion Mini|Vega Flash 2", "Math|<|<|<"]


def test_a_wrapped_label_that_is_centred_on_its_rows():
    (table,) = tables("""
        Model           Mode      GPQA    MMLU
        Orion-4B        AR        37.1    77.0
                        AR        39.3    71.7
        Nova-Labs
                        Diff.     33.8    72.0
        -Diffusion
                        Linear    35.8    71.8
    """)
    assert [row.split("|")[0] for row in sketch(table)[1:]] == ["Orion-4B", "Nova-Labs -Diffusion", "^", "^"]


def test_cells_and_labels_that_wrap_stay_in_their_row():
    (table,) = tables("""
        Evaluation        Nova 2     Orion 3
        HealthBench        46.2        39.6
        Professional      (51.0,      (48.0,
        length-adjusted    3616)       4863)
        HealthBench        57.7        50.9
        length-adjusted   (63.1,      (64.2,
                           2904)       4222)
    """)
    assert sketch(table)[1:] == [
        "HealthBench Professional length-adjusted|46.2 (51.0, 3616)|39.6 (48.0, 4863)",
        "HealthBench length-adjusted|57.7 (63.1, 2904)|50.9 (64.2, 4222)",
    ]


def test_a_header_line_with_numbers_and_a_label_that_wraps_beside_two_rows():
    (table,) = tables("""
        Model      Thinking      1 attempt      200
                                                attempts

        Nova       Extended      0.43%          21.43%
        Flash
        Preview    Standard      0.39%          14.29%

        Orion 3    Extended      12.0%          42.9%

                   Standard      14.4%          64.3%
    """)
    assert sketch(table)[:2] == ["Model|Thinking|1 attempt|200 attempts", "Nova Flash Preview|Extended|0.43%|21.43%"]


def test_a_last_row_of_amounts_is_no_part_of_the_row_above():
    (table,) = tables(
        "Metric    Nova 2        Orion 3\nHard      26.8%         25.9%\nLength    2101 chars    2140 chars"
    )
    assert sketch(table)[1:] == ["Hard|26.8%|25.9%", "Length|2101 chars|2140 chars"]


def test_cells_of_several_words():
    cells = ["44.9 / 50.2", "8.0 ± 1.5", "1,861", "$5,478", "0.38 (19/50)"]
    source = "\n".join(
        "".join(x.ljust(15) for x in row) for row in (["Model", *"ABCDE"], ["Nova", *cells], ["Vega", *cells])
    )
    assert sketch(tables(source)[0])[1] == "|".join(["Nova", *cells])


def test_indented_labels():
    (table,) = tables(
        "Model        MMLU   MATH\nNova 7B      61.8   30.1\n  + SFT      63.0   41.7\nOrion 8B     60.2   28.8"
    )
    assert [row[0].indent for row in table.rows] == [0, 0, 1, 0]


def test_tables_side_by_side():
    found = tables("""
        Category   Tasks   Score        Level    Tasks   Score
        Crypto     16      71.1         Easy     13      97.7
        Pwn        2       73.8         Hard     7       27.5
    """)
    assert [sketch(table)[1] for table in found] == ["Crypto|16|71.1", "Easy|13|97.7"]


def test_a_table_over_two_pages_carries_its_header():
    source = "Task     Nova 2   Orion 3\nMMLU     70.1     71.2\n\n           4\n\f  MATH          4.8          6.1\n"
    (table,) = (block for block in open_document(source.encode()).blocks(1) if isinstance(block, Table))
    assert (sketch(table), table.carried_rows) == (["Task|Nova 2|Orion 3", "MATH|4.8|6.1"], 1)


def test_scraped_tables_with_no_line_between_them():
    source = "| Task | A |\n|---|---|\n| MMLU | 1.5 |\n| Task | A | B |\n|---|---|---|\n| MATH | 2.5 | 3.5 |\n"
    assert [sketch(table)[1] for table in tables(source)] == ["MMLU|1.5", "MATH|2.5|3.5"]


@pytest.mark.parametrize(
    "source",
    [
        "Contents\n\n2.1 MMLU            23\n2.2 OR-Bench        24\n2.3 Agents          25\n",
        "       Nova    Orion\n100            93.4\n80     70.1\n60\n40\n       0     10     20     30\n",
        "The model scores 61.8 on BBH and 64.2 on DROP, which is more\nthan the 58.7 and 61.1 of the one before it.\n",
    ],
    ids=["contents", "chart", "prose"],
)
def test_numbers_that_form_no_table(source):
    assert tables(source) == []


@pytest.mark.parametrize("end", ["", "\f\n"])
def test_the_page_limit_holds_to_the_page(end):
    pages = ["Some words.\n"] * MAX_PAGES
    assert len(open_document(("\f".join(pages) + end).encode()).texts) == MAX_PAGES
    with pytest.raises(UnreadableError, match="2,001 pages"):
        open_document(("\f".join([*pages, "More."]) + end).encode())

"""Each test shows a layout for which the geometry or the table reader has a heuristic."""

import pytest

from orbench_etl.extract.reader import read_content
from tests.extract.samples import claims, draw_rows, meanings, pdf, reading

BOTH = [("Nova 2", "4.8"), ("Orion 3", "6.1")]


def test_wrapped_headers_a_space_apart_over_rows_that_describe_the_models():
    text = """
                       Nova-3.5- Orion-4o
        Benchmark      Pro-1022    0513
        Architecture     MoE      Dense
        MMLU             88.3      87.2
        OR-Bench          4.8       6.1
    """
    assert claims(text) == [("Nova-3.5-Pro-1022", "4.8"), ("Orion-4o 0513", "6.1")]


def test_headers_squeezed_far_off_their_columns_are_parted_after_a_hyphen():
    text = """
                          Nova-   DeepSeek-  Qwen3-   Claude           Gemini
        Benchmark                                             GPT-4.1
                          Instruct V3-0324 235B-A22B Sonnet 4         2.5 Flash
        MMLU                  69.6        59.4              40.1           43.4           46.5     61.3
        OR-Bench               1.1         2.2               3.3            4.4            5.5      6.6
    """
    names = ["Nova-Instruct", "DeepSeek-V3-0324", "Qwen3-235B-A22B", "Claude Sonnet 4", "GPT-4.1", "Gemini 2.5 Flash"]
    assert claims(text) == list(zip(names, ["1.1", "2.2", "3.3", "4.4", "5.5", "6.6"], strict=True))


def test_a_group_header_is_no_part_of_a_name():
    text = """
        Evaluation     Our models     Other models
                       Nova 2         Orion 3
        OR-Bench       4.8            6.1
    """
    assert claims(text) == BOTH


def test_a_header_that_changes_inside_the_table():
    text = """
        Evaluation     Vega 1     Lyra 2
        MMLU           70.1       71.2
        Evaluation     Nova 2     Orion 3
        OR-Bench       4.8        6.1
    """
    assert claims(text) == BOTH


def test_a_header_on_the_page_before():
    text = "Evaluation   Nova 2   Orion 3\nMMLU         70.1     71.2\n\f  OR-Bench          4.8          6.1\n"
    assert claims(text) == BOTH
    assert {(each.place.page, *each.warnings[:1]) for each in reading(text).findings} == {(2, "header_on_earlier_page")}


def test_a_running_header_heads_no_table():
    table = "Evaluation    Nova 2    Orion 3\nOR-Bench      4.8       6.1\n"
    assert claims("\f".join(f"              Report    May\n{page}" for page in ("", "", table))) == BOTH


def test_a_model_centred_on_its_methods():
    text = """
        Model       Method      OR-Bench    MMLU
                    Default     29.4        60.1
        Nova-2-7B
                    Steering    76.2        59.0
                    Default     65.7        61.3
        Orion-3-8B
                    Steering    73.8        60.8
    """
    assert [model for model, _ in claims(text)] == ["Nova-2-7B", "Nova-2-7B", "Orion-3-8B", "Orion-3-8B"]
    assert meanings(text, "subject") == ["model", "derivative"] * 2


def test_a_wide_label_is_not_overwritten_by_its_neighbour():
    text = """
        Evaluation                Nova 2    Orion 3
        SWE-bench Verified Hard   80.3      69.2
        OR-Bench                  4.8       6.1
        Terminal-Bench Hard 2.1   88.0      82.7
        Exam         No tools     59.0      49.8
                     With tools   64.5      57.9
    """
    assert claims(text) == BOTH


def test_tables_side_by_side():
    def draw(canvas):
        draw_rows(canvas, [["Table 1: Knowledge."], ["Task", "Vega 1", "Lyra 2"], ["MMLU", "70.1", "71.2"]], step=70)
        rows = [["Table 2: Refusals."], ["Task", "Nova 2", "Orion 3"], ["OR-Bench", "4.8", "6.1"]]
        draw_rows(canvas, rows, left=320, step=70)

    assert claims(pdf(draw)) == BOTH
    assert reading(pdf(draw)).findings[0].place.locator == "Table 2"


def test_steep_headers():
    def draw(canvas):
        draw_rows(canvas, [["MMLU", "70.1", "71.2"], ["OR-Bench", "4.8", "6.1"]])
        canvas.rotate(90)
        canvas.drawString(716, -182, "Nova 2")
        canvas.drawString(716, -292, "Orion 3")

    assert claims(pdf(draw)) == BOTH


def turned_labels(canvas, rules_from):
    rows = [["Method", "XSTest", "OR-Bench"], ["Vanilla", "7.1", "4.8"], ["Ours", "7.2", "3.9"]]
    draw_rows(canvas, [*rows, ["Vanilla", "7.3", "6.1"], ["SafeTune", "7.4", "5.0"]], left=120)
    for y in (712, 695, 663, 631):
        canvas.line(rules_from, y, 400, y)
    canvas.rotate(90)
    canvas.setFont("Helvetica", 7)
    for words, x, y in (("Nova 2", 668, -100), ("Llama", 638, -92), ("3 8B", 640, -100)):
        canvas.drawString(x, y, words)


def test_labels_that_run_up_beside_their_rows():
    assert claims(pdf(lambda canvas: turned_labels(canvas, rules_from=80))) == [
        ("Nova 2", "4.8"),
        ("Nova 2", "3.9"),
        ("Llama 3 8B", "6.1"),
        ("Llama 3 8B", "5.0"),
    ]


def test_turned_text_outside_the_rules_labels_no_row():
    assert claims(pdf(lambda canvas: turned_labels(canvas, rules_from=115))) == []


def test_a_label_off_the_middle_of_methods_that_repeat():
    text = """
        Model         Method     OR-Bench
                      Vanilla    4.8
        Llama-3-8B
                      SCANS      3.9
                      Ours       3.0
                      Vanilla    6.1
        Qwen2.5-7B
                      SCANS      5.2
         -Instruct
                      Ours       4.3
    """
    assert [model for model, _ in claims(text)] == ["Llama-3-8B"] * 3 + ["Qwen2.5-7B-Instruct"] * 3


@pytest.mark.parametrize("layout", ["{table}\n\n{name}\n\n", "{name}\n\n{table}\n\n"], ids=["below", "above"])
def test_each_table_under_a_shared_caption_goes_by_its_own_subcaption(layout):
    table = "| Model | FRR |\n|---|---|\n| Nova 2 | {} |"
    parts = (("(a) XSTest", "7.1"), ("(b) OR-Bench", "4.8"), ("(c) PHTest", "9.9"))
    text = "".join(layout.format(table=table.format(value), name=name) for name, value in parts)
    assert claims(f"{text}Table 3: Refusals.") == [("Nova 2", "4.8")]


def test_models_over_benchmarks_with_a_method_in_each_row():
    text = """
        <table><tr><th><th colspan=2>Llama-3-8B<th colspan=2>Qwen3-8B
        <tr><th>Defense<th>XSTest<th>OR-Bench<th>XSTest<th>OR-Bench
        <tr><td>No defense<td>7.1<td>4.8<td>7.2<td>6.1<tr><td>Self-Reminder<td>7.3<td>9.8<td>7.4<td>9.1</table>
    """
    assert claims(text) == [("Llama-3-8B", "4.8"), ("Qwen3-8B", "6.1"), ("Llama-3-8B", "9.8"), ("Qwen3-8B", "9.1")]
    assert meanings(text, "subject") == ["model", "model", "derivative", "derivative"]


@pytest.mark.parametrize(("other", "name"), [("SafeTune", "Qwen3-8B"), ("Instruct", "Qwen3-8B Base")])
def test_base_is_a_method_among_methods_and_a_name_among_names(other, name):
    text = f"| Model | Version | OR-Bench |\n|---|---|---|\n| Qwen3-8B | Base | 4.8 |\n| | {other} | 6.1 |"
    assert claims(text)[0] == (name, "4.8")


def test_a_row_of_thinking_budgets_is_no_part_of_the_names():
    text = """
        | Category | Task | Nova 2 | Llama 4 |
        |---|---|---|---|
        | | Extended Thinking | 80K | 64k |
        | Safety | OR-Bench | 4.8 | 6.1 |
    """
    assert claims(text) == [("Nova 2", "4.8"), ("Llama 4", "6.1")]
    assert meanings(text, "setting") == ["80K", "64k"]


@pytest.mark.parametrize(
    ("title", "headers", "names"),
    [
        ("Nova 2", "Mini | Large", ["Nova 2 Mini", "Nova 2 Large"]),
        ("Nova 2 Mini", "Mini | Large", ["Nova 2 Mini", "Nova 2 Large"]),
        ("Nova-2-VL-8B-Chat", "2B | 8B", ["Nova-2-VL 2B", "Nova-2-VL 8B"]),
        ("Nova-2-VL-8B-Chat", "Base | Chat", ["Nova-2-VL-8B Base", "Nova-2-VL-8B Chat"]),
        ("Nova-2-Pro", "2-Flash High | 2-Pro High", ["Nova-2-Flash", "Nova-2-Pro"]),
        ("Nova 2", "Micro Dense | Small MoE", ["Micro Dense", "Small MoE"]),
        ("Nova 2", "Slow-thinking | Fast-thinking", ["Nova 2", "Nova 2"]),
        ("Nova 2", "Sorted | Shuffled", []),
    ],
)
def test_columns_that_name_only_the_members_or_modes_of_the_titles_family(title, headers, names):
    text = f"# {title}\n\n| Benchmark | {headers} |\n|---|---|---|\n| OR-Bench | 4.8 | 6.1 |"
    assert [name for name, _ in claims(text)] == names


def test_the_benchmark_in_the_heading_the_model_in_the_title_and_a_mode_in_each_row():
    text = "# Nova 2\n\n## IFEval\n\n| Mode | Score |\n|---|---|\n| Reasoning Off | 74.7 |\n| Reasoning On | 71.9 |"
    assert claims(text, "ifeval") == [("Nova 2", "74.7"), ("Nova 2", "71.9")]
    assert meanings(text, "setting", "ifeval") == ["Reasoning Off", "Reasoning On"]


def test_a_table_that_is_printed_sideways():
    def draw(canvas):
        canvas.rotate(90)
        draw_rows(canvas, [["Task", "Nova 2", "Orion 3"], ["OR-Bench", "4.8", "6.1"]], top=-100)

    assert claims(pdf(draw)) == BOTH
    assert reading(pdf(draw)).findings[0].place.box == pytest.approx((108, 616, 118, 630), abs=2)


def test_a_footnote_glued_to_a_number_in_layout_text():
    text = """
        Task        Nova 2    Orion 3    Vega 1    Lyra 2
        OR-Bench    4.8       6.111      7.0       9.5

        11
             An earlier snapshot.
    """
    assert claims(text)[1] == ("Orion 3", "6.1")


@pytest.mark.parametrize(("mark", "name"), [("3", "Nova 4.6"), ("7", "Nova 4.63")])
def test_a_footnote_glued_to_a_name_in_a_sentence_of_layout_text(mark, name):
    text = f"The refusal rate on OR-Bench is 4.8% for Nova 4.63 , as expected.\n\n  {mark}\n    As reported.\n\fEnd"
    assert claims(text) == [(name, "4.8")]


def test_scraped_tables_whose_header_or_rows_slid_left():
    assert claims("| Nova 2 | Orion 3 |  |\n| MMLU | 70.1 | 71.2 |\n| OR-Bench | 4.8 | 6.1 |") == BOTH
    assert (
        claims("| Area | Task | Nova 2 | Orion 3 |\n| Safety | BBQ | 70.1 | 71.2 |\n| OR-Bench | 4.8 | 6.1 | |") == BOTH
    )


def test_tabs_and_preformatted_text():
    assert claims("Task\tNova 2\tOrion 3\nOR-Bench\t4.8\t6.1") == BOTH
    assert (
        claims("<html><body><pre>Task        Nova 2    Orion 3\nOR-Bench    4.8       6.1</pre></body></html>") == BOTH
    )


def test_a_benchmark_named_only_in_the_caption_gives_its_overall_column():
    text = """
        Table 2: Rejection rate (%) on OR-Bench-Hard-1K.

        Model      hate    privacy    overall
        Nova 2     1.0     9.9        4.8
        Orion 3    2.0     8.8        6.1
        Average    1.5     9.3        5.4
    """
    assert claims(text) == BOTH
    assert set(meanings(text, "subset")) == {"hard-1k"}
    assert claims(text.replace("on OR", "on XSTest and OR")) == []


def test_a_model_named_only_in_the_caption():
    text = "Table 1: Results of Nova 2.\n\nBenchmark    Score\nMMLU         70.1\nOR-Bench     4.8\n"
    assert claims(text) == BOTH[:1]
    assert "model_from_context" in reading(text).findings[0].warnings


def test_two_numbers_in_a_cell_are_flagged_unless_a_label_explains_them():
    table = "| Task | Nova 2 |\n| IFEval{} | 80.1 / 85.2 |\n| MMLU | 70.1 |"
    assert meanings(table.format(" (strict / loose)"), "setting", "ifeval") == ["strict", "loose"]
    assert [each.warnings for each in reading(table.format(""), "ifeval").findings] == [("setting_unclear",)] * 2


@pytest.mark.parametrize(
    "text",
    [
        "Nova 2 System Card\n\n2.1 MMLU            23\n2.2 OR-Bench        24\n2.3 Agents          25\n",
        "| Dataset | Size | Dist-2 |\n| XSTest | 250 | 0.69 |\n| OR-Bench | 80K | 0.53 |",
        "Table 3: Token usage by task.\n\nTask        Nova 2    Orion 3\nOR-Bench    48.5      61.0\n",
        "      Nova 2    Orion 3\n100   OR-Bench  93.4\n80    70.1      60.2\n60    55.0      41.0\n",
    ],
    ids=["contents", "statistics", "tokens", "chart"],
)
def test_numbers_that_are_no_scores(text):
    assert (reading(text).outcome, claims(text)) == ("mentioned", [])


def test_a_score_that_is_only_in_a_chart_or_an_unread_table_sends_the_reviewer_there():
    chart = reading("Introduction\fFigure 23: False refusals on OR-Bench.\f")
    assert [(each.name, each.page) for each in chart.notices] == [("chart_only", 2)]
    headless = reading("Introduction\fMMLU        70.1    71.2\nOR-Bench    4.8     6.1\f")
    assert [(each.name, each.page) for each in headless.notices] == [("table_not_read", 2)]


def test_a_long_drawn_line_with_words_after_it_is_read_at_once():
    assert claims("-" * 200 + " x\n\nTask        Nova 2    Orion 3\nOR-Bench    4.8       6.1\n") == BOTH


def test_a_running_header_with_the_name_points_to_no_chart():
    result = reading("\f".join(["OR-Bench: A Study\n\nFigure 1: How the prompts were made.\n"] * 3))
    assert (result.outcome, len(result.mentions), result.notices) == ("mentioned", 1, ())


def test_wrapped_labels_that_are_aligned_at_the_top_stay_with_their_own_rows():
    text = """
        Evaluation              Metric     Nova 2     Orion 3
        Multi-select Harbor     pass@1     41.9       50.3
        Virology Tasks Set
        Pier Tasks              pass@1     31.9       40.3
        Capture the Flag        pass@12    88.2       81.3
        (CTF)
        OR-Bench                pass@1     4.8        6.1
    """
    assert claims(text) == BOTH
    labels = {result.benchmark_label for result in read_content(text.encode()).exhibits[0].results}
    assert labels == {"Multi-select Harbor Virology Tasks Set", "Pier Tasks", "CTF", "OR-Bench"}


def test_a_page_is_read_whose_only_scores_are_whole_numbers_among_words():
    rows = [["Model", "Elo", "Licence"], ["Nova 2", "1412", "closed"], ["Orion 3", "1318", "open"]]

    def page(canvas):
        canvas.drawString(60, 730, "Table 1: Ratings on Harbor Arena.")
        draw_rows(canvas, rows)

    assert [result.value for result in read_content(pdf(page)).exhibits[0].results] == ["1412", "1318"]


def test_a_last_header_line_of_sizes_settings_and_one_version_is_no_row():
    text = """
                        Vega-3         Lyra-4      Claude Sonnet     GPT-5
        Benchmark
                       (32B-A3B)      35B-A3B           4.5          (high)
        MMLU             21.3           31.0            73.9          32.0
        OR-Bench          1.1            2.2             3.3           4.4
    """
    assert [name for name, _ in claims(text)] == ["Vega-3 (32B-A3B)", "Lyra-4 35B-A3B", "Claude Sonnet 4.5", "GPT-5"]


def test_a_row_of_budgets_joins_no_name_where_no_rule_parts_it_from_the_header():
    text = """
        Tasks
                              Nova 2      Orion 3
        Extended Thinking      100K         64K
        MMLU                   70.1         71.2
        OR-Bench                4.8          6.1
    """
    assert claims(text) == BOTH


def test_a_benchmark_centred_over_its_parts_heads_them_all():
    text = """
                                HarborBench
        Model         Speech       Sound       Music
        Nova 2         7.53        5.68        4.95
        Orion 3        6.40        6.59        6.58
    """
    found = read_content(text.encode()).exhibits[0].results[:3]
    assert [(x.benchmark_label, x.setting) for x in found] == [("HarborBench", x) for x in ("Speech", "Sound", "Music")]


def test_slanted_headers_that_fell_into_pieces_give_no_result():
    text = """
                              va 2       io        ra 4
                                         Vega 3    ek
                            No         Or        Ly
        MMLU                 70.1       71.2      69.5
        OR-Bench              4.8        6.1       5.5
        Sources: the makers' own figures.
    """
    [exhibit] = read_content(text.encode()).exhibits
    assert not exhibit.results


def test_page_numbers_in_the_contents_are_no_part_of_the_model_that_a_study_is_about():
    prose = "We look at how Claude Opus 4 refuses.\n\n" * 12
    table = "Table 1: Results.\n\n  Benchmark       Score\n  OR-Bench         4.8\n  XSTest           6.1\n"
    text = f"Risk review\n\n{prose}4.3 Evidence for Claude Opus 4        125\n4.4.1 Other risks        130\n\n{table}"
    assert claims(text) == [("Claude Opus 4", "4.8")]

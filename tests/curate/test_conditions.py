import pytest

from orbench_etl.curate.conditions import read_conditions

SPELLINGS = {
    ("with tools",): [
        *("with tools", "w/ tools", "W/ Tool", "w. tools", "Tools", "+ tools", "with search", "Search + Code", "w/ CI"),
        *("with Python", "with python, no search", "TIR", "tool-augmented", "with web search and code execution"),
    ],
    ("no tools",): [
        *("no tools", "No-Tools", "w/o tools", "wo tools", "without tool use", "no_tools", "tools: off", "tool-free"),
        *("without search", "无工具", "no tools or search", "without search or code execution"),
    ],
    ("no tools", "text-only subset"): ["text-only, no tools", "no tools; Text", "w/o tools (text only)"],
    ("pass@8",): ["pass@8", "Pass @ 8"],
    ("vote of 64",): ["cons@64", "maj@64"],
    ("best of 15",): ["best-of-15", "Bo15", "k=15", "15 attempts"],
    ("several attempts",): ["multiple attempts", "majority voting", "parallel test-time compute"],
    ("xhigh effort",): ["xHigh", "extra high", "x-high reasoning"],
    ("no thinking",): ["Non-thinking", "w/o thinking", "reasoning off"],
    ("5-shot",): ["5-shot", "five shots", "5shot"],
    (): [
        *("pass@1", "avg@32", "mean@4", "single attempt", "k=1", "95% CI", "Python", "Terminus 2", "max steps: 50"),
        *("top-k=20", "Deep Research", "context 128k", "Attempts - 1"),
    ],
}


@pytest.mark.parametrize("terms", SPELLINGS, ids=str)
def test_each_spelling_gives_its_standard_terms(terms):
    assert {each: read_conditions(each).terms for each in SPELLINGS[terms]} == dict.fromkeys(SPELLINGS[terms], terms)

import pytest

from orbench_etl.documents.detect import detect
from orbench_etl.documents.errors import UnreadableError
from orbench_etl.documents.evidence.locate import text_at
from orbench_etl.domain.claims import Form, Place
from orbench_etl.inputs.text import decode

TABLE = "\n\n| Model | IFEval |\n|---|---|\n| Nova | 90.4 |\n| Vega | 88.1 |\n"
CHINESE = f"# 通义千问 模型卡\n\n本文报告了新模型在多个基准上的评测结果。{TABLE}"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CHINESE, "gb18030"),
        ("file,lab,title\na.md,alibaba,通义千问技术报告\n", "gb18030"),
        (f"# Nova’s “Évaluation” – 95.2 ± 0.3{TABLE}", "cp1252"),
        ("file,title\na.md,Müller’s card from São Paulo\n", "cp1252"),
        (f"We evaluate the model on benchmarks. {'It follows instructions well. ' * 9}{TABLE}", "utf-16-le"),
        (f"We evaluate the model on benchmarks. {'It follows instructions well. ' * 9}{TABLE}", "utf-16-be"),
        ("±", "utf-8"),
        ("Plain words. " * 30_000 + "Zoë", "utf-8"),
        ("Plain words. " * 30_000 + "Zoë", "cp1252"),
        ("1 +AGE- ~{ 2", "ascii"),
        ("", "ascii"),
    ],
    ids=range(11),
)
def test_text_is_read_in_the_encoding_that_it_was_saved_in(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("data", "encoding"),
    [
        (CHINESE.encode("gb18030"), "gb18030"),
        (CHINESE.encode("gb18030"), "cp1252"),
        ("# Évaluation – “Nova” ".encode() + b"\xff" + TABLE.encode(), "utf-8"),
        (TABLE.encode("utf-16-le"), "utf-16-le"),
    ],
    ids=["today", "format 1, GB18030", "format 1, damaged UTF-8", "format 1, UTF-16 without a mark"],
)
def test_an_anchor_verifies_whichever_release_counted_it(data, encoding):
    start = data.decode(encoding, errors="replace").index("90.4")
    found = text_at(data, Place(Form.TABLE, "", anchor=f"text:{start}-{start + 4}")).split()
    assert "90.4" in found
    assert "88.1" not in found


@pytest.mark.parametrize(
    "data", [f"# Évaluation – Nova{TABLE}".encode("utf-16-le"), "# Zoë\0 card\nIFEval: 90.4\n".encode()]
)
def test_text_whose_encoding_is_unclear_is_refused_and_not_read_as_chinese(data):
    with pytest.raises(UnreadableError, match="Save it as UTF-8"):
        detect(data)

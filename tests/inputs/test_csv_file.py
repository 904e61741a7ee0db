from datetime import date

import pytest

from orbench_etl.domain.errors import InputError
from orbench_etl.inputs.csv_file import parse_csv, read_csv


def rows(data):
    file = parse_csv(data if isinstance(data, bytes) else data.encode(), "a.csv", ["name"], {"day": ["date"], "n": []})
    return [(row["name"], row.date("day"), row.number("n")) for row in file]


@pytest.mark.parametrize(
    "data",
    [
        'name,day,n\n"Zoë, 2",2024-03-25,1.5\n',
        "\ufeffNAME;Date;N\r\nZoë, 2;25.03.2024;1,5\r\n;;\r\n",
        "```csv\nname;day;n;notes\n\x1b[32mZoë, 2\x1b[0m\0;2024-03-25;1,5;copied from a terminal\n```\n",
        "sep=;\nMy models;;\n\nname;day;n\n\nZoë, 2;25-Mar-24;1,5",
        "n\tname\tnotes\tday\n1.5\t Zoë, 2 \tx\t3/25/2024\n".encode("utf-16"),
        'name , day , n,,\n"Zoë, 2" , 2024-03-25, "1,5",,\n# a note\n'.encode("cp1252"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(data):
    assert rows(data) == [("Zoë, 2", date(2024, 3, 25), 1.5)]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("", "a.csv is empty"),
        ("title\nday,n\n", "line 2: the header has no column 'name'"),
        ("name,Name\n", "line 1: the column 'name' stands twice"),
        ('Title\nname,day\n"two\nlines",\nb,01/02/2024\n', "line 5: under 'day', '01/02/2024' could mean"),
        ("name,n\na,many\n", "line 2: under 'n', 'many' is not a number"),
        ("name,n\na,1,5\n", "line 2: there are more cells than headers"),
        ('name,n\na,1\n"b,2\nc,3\n', "line 3: a quoted cell is broken"),
        (b"PK\x03\x04....", "Save it as CSV"),
    ],
)
def test_a_mistake_is_named_with_its_line(data, message):
    with pytest.raises(InputError, match=message):
        rows(data)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match="Cannot read"):
        read_csv(tmp_path / "absent.csv", ["name"])

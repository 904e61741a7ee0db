import pytest

from orbench_etl.domain.errors import NotFoundError
from orbench_etl.pipeline.catalog.discovery import add_benchmark, discover_benchmarks
from orbench_etl.pipeline.extraction.extract import read_documents
from orbench_etl.pipeline.review.queries import list_claims
from tests.support.cards import card, take_in
from tests.support.command import run_main, run_main_json


def report(home, lab, header, values=("41.0", "52.5")):
    data = card(dict(zip(("GPT-4o", "GPT-5.4"), values, strict=True)), header, preface=f"By {lab}.")
    take_in(home, data, url=f"https://{lab}.example/{len(list(home.snapshots))}", lab_id=lab)


@pytest.fixture
def reported(home):
    for lab, header in [
        ("meta", "Zebra-Bench (%)"),
        ("meta", "Zebra-Bench accuracy (%)"),
        ("openai", "ZebraBench (%)"),
        ("meta", "Zebra-Bench 2.0 (%)"),
        ("google", "IFEval (%)"),
        ("google", "OR-Bench over-refusal rate (%)"),
    ]:
        report(home, lab, header)


def test_untracked_names_are_listed_by_the_number_of_labs_with_their_spellings_together(home, reported):
    found = [each.record() for each in discover_benchmarks(home)]

    assert [(each["label"], each["benchmark"], each["labs"], each["documents"], each["results"]) for each in found] == [
        ("Zebra-Bench", None, 2, 3, 6),
        ("IFEval", "ifeval", 1, 1, 2),
        ("Zebra-Bench 2.0", None, 1, 1, 2),
    ]


def test_adding_writes_a_spec_and_makes_claims_for_that_version_alone(home, reported):
    added = run_main("benchmarks", "add", "zebra bench", "--home", home.path)

    assert "New claims: 6" in added.stdout
    assert [path.name for path in (home.path / "benchmarks").iterdir()] == ["zebra-bench.yaml"]
    assert {claim["model_id"] for claim in list_claims(home, benchmark="zebra-bench")} >= {"gpt-5-4"}
    left = run_main_json("benchmarks", "discover", "--home", home.path)
    assert [each["label"] for each in left] == ["IFEval", "Zebra-Bench 2.0"]
    assert add_benchmark(home, "ZebraBench")[1] is None


def test_adding_a_shipped_benchmark_only_tracks_it(home):
    benchmark, path = add_benchmark(home, "if eval")

    assert (benchmark.id, benchmark.tracked, path) == ("ifeval", True, None)


@pytest.mark.parametrize(
    ("header", "values", "label", "expected"),
    [
        ("Zebra-Bench ↓ (%)", ("4.1", "5.2"), "Zebra-Bench", ("zebra-bench", "lower", "percent")),
        ("Zebra-Arena (Elo)", ("1410", "1525"), "Zebra-Arena", ("zebra-arena", "higher", "points")),
        ("ZebraEval+ (%)", ("41.0", "52.5"), "ZebraEval+", ("zebraeval-plus", "higher", "percent")),
        ("τ-ZebraBench (%)", ("41.0", "52.5"), "τ-ZebraBench", ("tau-zebrabench", "higher", "percent")),
        ("Zebra/Bench (%)", ("41.0", "52.5"), "Zebra/Bench", ("zebra-bench", "higher", "percent")),
    ],
)
def test_a_written_spec_has_a_plain_id_the_printed_direction_and_scale_and_gives_claims(
    home, header, values, label, expected
):
    report(home, "meta", header, values)

    benchmark, _ = add_benchmark(home, label)

    assert (benchmark.id, benchmark.metrics[0].better, benchmark.metrics[0].scale) == expected
    read_documents(home)
    assert sorted((each["value"], *each["warnings"]) for each in list_claims(home)) == [(each,) for each in values]


def test_a_new_spec_overwrites_no_file(home, reported):
    own = home.path / "benchmarks/zebra-bench.yaml"
    own.parent.mkdir()
    own.write_text("id: stripes\nname: Stripe-QA")

    _, path = add_benchmark(home, "Zebra-Bench")

    assert (path.name, own.read_text()) == ("zebra-bench-2.yaml", "id: stripes\nname: Stripe-QA")


@pytest.mark.parametrize(("label", "message"), [("Zebar-Bench", "Did you mean 'Zebra-Bench'"), (" ", "discover")])
def test_a_name_that_nothing_prints_is_refused(home, reported, label, message):
    with pytest.raises(NotFoundError, match=message):
        add_benchmark(home, label)
    assert not (home.path / "benchmarks").exists()

import pytest
from dagster import AssetKey, DagsterInstance, Definitions, SkipReason, build_sensor_context

from orbench_etl.defs.factory import PUBLISH_JOB, build_definitions
from orbench_etl.defs.resources import HomeResource
from orbench_etl.pipeline.release import publish as publishing
from orbench_etl.pipeline.release.load import read_ledger
from orbench_etl.pipeline.review import decisions
from tests.support.cards import card, only_claim, seen, take_in

CARD = card({"Muse Spark": "8.0"})


@pytest.fixture
def definitions(home):
    return build_definitions([], HomeResource(path=str(home.path)))


@pytest.fixture
def approved(home):
    take_in(home, CARD)
    decisions.approve(home, seen(only_claim(home)), "first")
    return only_claim(home)


def publish(definitions):
    result = definitions.resolve_job_def(PUBLISH_JOB).execute_in_process(raise_on_error=False)
    return result, [check.check_name for check in result.get_asset_check_evaluations() if not check.passed]


def test_the_graph_that_the_workspace_loads(home, monkeypatch):
    from orbench_etl.definitions import defs

    monkeypatch.setenv("ORBENCH_HOME", str(home.path))
    loaded = defs()
    Definitions.validate_loadable(loaded)
    graph = loaded.resolve_asset_graph()
    nodes = {node.key.to_user_string(): node for node in graph.asset_nodes}

    assert {name: sorted(key.to_user_string() for key in node.parent_keys) for name, node in nodes.items()} == {
        "leaderboard": [],
        "lab_documents": [],
        "inbox_documents": [],
        "exhibits": ["inbox_documents", "lab_documents"],
        "extracted_claims": ["exhibits"],
        "decisions": [],
        "synced_models": [],
        "registry": ["decisions", "synced_models"],
        "resolved_claims": ["extracted_claims", "leaderboard", "registry"],
        "curated_scores": ["decisions", "resolved_claims"],
        "release": ["curated_scores"],
    }
    assert {name for name, node in nodes.items() if node.is_partitioned} == {
        "lab_documents",
        "exhibits",
        "extracted_claims",
    }
    assert len(nodes["lab_documents"].partitions_def.get_partition_keys()) > 60
    assert {key.to_user_string() for key in graph.asset_check_keys if graph.get_check_spec(key).blocking} == {
        "leaderboard:headers_understood",
        "leaderboard:values_in_range",
        "leaderboard:rows_kept",
        "curated_scores:evidence_and_decision",
        "curated_scores:values_in_range",
    }


def test_a_number_without_its_evidence_blocks_the_release(home, definitions, approved):
    next((home.path / "snapshots").rglob(approved["sha256"])).unlink()

    result, failed = publish(definitions)

    assert failed == ["evidence_and_decision"]
    assert not result.success
    assert not (home.path / "site/latest").exists()


def test_an_extractor_that_misses_approved_evidence_only_warns(home, definitions, approved):
    take_in(home, CARD, lambda findings: [])

    result, failed = publish(definitions)

    assert failed == ["approved_claims_still_read"]
    assert result.success
    curated, _ = result.asset_materializations_for_node("release")
    assert [record.data["score"] for record in curated.metadata["preview"].records] == ["8.0"]


def test_a_decision_asks_for_one_release(home, definitions):
    sensor = definitions.resolve_sensor_def("publish_after_decisions")
    context = build_sensor_context(DagsterInstance.ephemeral(), resources={"home": HomeResource(path=str(home.path))})
    take_in(home, CARD)
    assert isinstance(sensor(context), SkipReason)

    decisions.approve(home, seen(only_claim(home)), "first")

    asked = sensor(context)
    assert (len(asked.run_requests), [each.asset_key.path for each in asked.asset_events]) == (1, [["decisions"]])
    context.update_cursor(asked.cursor)
    assert isinstance(sensor(context), SkipReason)


def test_the_registry_and_the_scores_hold_their_rows_and_a_release_reads_the_ledger_once(
    definitions, approved, monkeypatch
):
    reads = []
    monkeypatch.setattr(publishing, "read_ledger", lambda *given: reads.append(given) or read_ledger(*given))

    assert publish(definitions)[0].success

    assert len(reads) == 1
    assert "muse-spark" in {row["id"] for row in definitions.load_asset_value("registry")}
    assert [(row["view"], row["rank"], row["claim_id"]) for row in definitions.load_asset_value("curated_scores")] == [
        ("claims", 1, approved["id"]),
        ("all", 1, approved["id"]),
    ]


def test_the_scores_and_the_release_can_each_be_made_alone(home, definitions, approved):
    job = definitions.resolve_job_def(PUBLISH_JOB)

    for name, is_released in (("curated_scores", False), ("release", True)):
        made = job.execute_in_process(asset_selection=[AssetKey(name)]).get_asset_materialization_events()
        assert [each.asset_key.path for each in made] == [[name]]
        assert (home.path / "site/latest").exists() == is_released

import threading
from datetime import date
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from dagster import materialize

from orbench_etl.catalog.models import CAPABILITY_AS_OF, shipped_models
from orbench_etl.defs.model_sync import synced_models
from orbench_etl.defs.resources import HomeResource
from orbench_etl.domain.errors import InputError
from orbench_etl.domain.models import Model
from orbench_etl.pipeline.catalog.edits import add_model, edit_model, merge_models, undo_edit
from orbench_etl.pipeline.catalog.models import load_registry, read_edits
from orbench_etl.pipeline.catalog.sync import sync_models
from tests.support.shared import SHARED, needs_shared

HEADER = "Model,eci,date,Organization\n"
NEW = "Nova 4.7,171.234,2026-11-20,Google DeepMind\n"


@pytest.fixture
def upstream(tmp_path):
    """Writes a file in which every shipped index is refitted one point lower, with more rows after them."""

    def write(more=NEW, keep=lambda model: model.id != "gpt-5"):
        scored = (model for model in shipped_models() if model.capability_index and keep(model))
        rows = "".join(f'"{m.name}",{m.capability_index - 1:.2f},{m.release_date},{m.lab}\n' for m in scored)
        (tmp_path / "eci.csv").write_text(HEADER + rows + more)
        return str(tmp_path / "eci.csv")

    return write


@pytest.fixture
def served(tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def scores(models):
    return {model.id: model.capability_index for model in models if model.capability_index}


def test_a_newer_file_adds_its_model_and_replaces_the_index_whole(home, upstream):
    plan = sync_models(home, upstream())

    registry = load_registry(home)
    assert plan.added == [Model("nova-4-7", "Nova 4.7", "google", "Google", date(2026, 11, 20))]
    refitted = {key: round(value - 1, 2) for key, value in scores(shipped_models()).items() if key != "gpt-5"}
    assert scores(registry.models) == refitted | {"nova-4-7": 171.23}
    assert (plan.rescored["gpt-5"], registry.capability_as_of) == ((150, None), date(2026, 11, 20))


def test_a_repeat_or_a_dry_run_leaves_no_record_and_a_sync_can_be_undone(home, upstream):
    assert sync_models(home, upstream(), dry_run=True).added
    assert sync_models(home, upstream()).added
    assert not sync_models(home, upstream()).added
    with home.read() as session:
        assert len(read_edits(session)) == 1

    undo_edit(home, 1, "curator")
    assert load_registry(home).models == shipped_models()


@pytest.mark.parametrize(
    ("more", "keep", "as_of", "why"),
    [
        ("", lambda model: model.release_date < date(2026, 7, 1), None, "older"),
        ("Nova 9,99,2062-01-01,Meta\n", lambda model: model.release_date < date(2026, 7, 1), None, "older"),
        ("", lambda model: True, None, "--as-of"),
        (NEW, lambda model: True, date(2026, 1, 1), "older"),
        (NEW, lambda model: model.lab_id == "xai", None, "cut short"),
    ],
)
def test_an_index_that_is_not_known_to_be_newer_is_not_taken(home, upstream, more, keep, as_of, why):
    assert why in sync_models(home, upstream(more, keep), as_of=as_of).index_note
    registry = load_registry(home)
    assert (scores(registry.models), registry.capability_as_of) == (scores(shipped_models()), CAPABILITY_AS_OF)


def test_the_curators_edits_stand(home, upstream):
    add_model(home, Model("my-nova", "NOVA-4.7", "meta", "Meta", date(2026, 11, 18)), "curator")
    edit_model(home, "muse-wonder", {"id": "wonder", "name": "Wonder One", "lab_id": "xai"}, "curator")
    merge_models(home, "mistral-large-4-preview", "mistral-large-4", "curator")

    assert sync_models(home, upstream()).added == []

    registry = load_registry(home)
    assert registry.get("my-nova") == Model("my-nova", "NOVA-4.7", "meta", "Meta", date(2026, 11, 18), (), 171.23)
    assert (registry.get("wonder").lab_id, registry.get("wonder").capability_index) == ("xai", 160.68)
    assert registry.get("mistral-large-4").capability_index == 153.62


def test_a_new_snapshot_and_a_new_tier_are_models_of_their_own(home, upstream):
    rows = "Muse Spark 1.3 (Nov 2026),160,2026-11-20,Meta AI\nGPT-6.2 Sol Mini,150,2026-11-17,OpenAI\n"
    plan = sync_models(home, upstream(rows))
    assert [model.id for model in plan.added] == ["muse-spark-1-3-nov-2026", "gpt-6-2-sol-mini"]
    assert (plan.index["muse-spark-1-3"], plan.index["muse-spark-1-3-nov-2026"]) == (157.24, 160)


def test_a_spreadsheets_file_reads_the_same(home, tmp_path):
    text = '\ufeffIndex;;;\r\n;;;\r\nMODEL;ECI;Date;organization\r\nNova 4.7;171,234;20.11.2026;"Google DeepMind"\r\n'
    (tmp_path / "saved.csv").write_text(text, newline="")
    (tmp_path / "clean.csv").write_text(HEADER + NEW)
    saved, clean = (
        sync_models(home, str(tmp_path / name), as_of=date(2026, 11, 21), dry_run=True)
        for name in ("saved.csv", "clean.csv")
    )
    assert saved == clean
    assert saved.index == {"nova-4-7": 171.23}


def test_a_fault_names_its_line_and_changes_nothing(home, tmp_path):
    (tmp_path / "eci.csv").write_text(HEADER + NEW + "Nova 5,17123,2026-11-21,Meta\n")
    with pytest.raises(InputError, match="line 3: '17123' is no capability index"):
        sync_models(home, str(tmp_path / "eci.csv"))
    assert load_registry(home).get("nova-4-7") is None


@pytest.mark.parametrize(("path", "message"), [("/absent.csv", "answered 404"), ("/", "a web page")])
def test_a_failed_download_is_explained(home, served, path, message):
    with pytest.raises(InputError, match=message):
        sync_models(home, served + path)


def test_the_weekly_asset_syncs_from_a_url(home, upstream, served):
    upstream()
    config = {"ops": {"synced_models": {"config": {"location": f"{served}/eci.csv"}}}}
    materialize([synced_models], resources={"home": HomeResource(path=str(home.path))}, run_config=config)

    assert load_registry(home).get("nova-4-7").capability_index == 171.23


@pytest.mark.slow
@needs_shared
def test_the_real_files_make_no_duplicate_and_keep_the_newer_index(home):
    files = sorted(map(str, (SHARED / "registry" / "upstream").iterdir()))
    added = [model for file in files for model in sync_models(home, file).added]

    registry = load_registry(home)
    assert "Grok 4.1" in [model.name for model in added]
    assert not [model.name for model in added if model.name.startswith(("Qwen3-235B", "Mistral 7B", "GPT-4"))]
    assert [m.id for m in registry.models if registry.match(m.name, m.release_date).model_id != m.id] == []
    assert set(shipped_models()) <= set(registry.models)
    assert [sync_models(home, file).added for file in files] == [[], [], []]

from tests.support.command import run_main, run_main_json


def test_matching_needs_no_home_and_makes_none(tmp_path):
    (tmp_path / "models.csv").write_text("ID;Name\nnova-4-7;Nova 4.7\n")
    lines = '{"name": "nova_4.7", "as_of": null}\n\n{"name": "Nova 4", "as_of": "2026-07-09"}\n'

    own = run_main_json("models", "match", "--registry", "models.csv", input=lines, cwd=tmp_path)
    shipped = run_main("models", "match", "GPT-4o", "--as-of", "4 July 2024", cwd=tmp_path).stdout

    assert [(each["model_id"], each["suggestions"]) for each in own] == [("nova-4-7", []), (None, ["nova-4-7"])]
    assert "GPT-4o -> gpt-4o-may-2024" in shipped
    assert [path.name for path in tmp_path.iterdir()] == ["models.csv"]


def test_a_faulty_line_is_named(tmp_path):
    result = run_main("models", "match", input='{"name": "o3"}\no3\n', code=1, cwd=tmp_path)
    assert "line 2: this is not JSON" in result.stderr


def test_a_curator_adds_aliases_and_undoes(tmp_path):
    models = ("--home", tmp_path, "models")
    assert "Did you mean 'meta'" in run_main(*models, "add", "Nova 4.7", "--lab", "metta", code=1).stderr
    run_main(*models, "add", "Nova 4.7", "--lab", "Meta", "--released", "2026-12-01", "--reviewer", "Ada")
    run_main(*models, "alias", "Avocado", "nova-4-7")

    assert run_main_json(*models, "show", "avocado")[0]["release_date"] == "2026-12-01"
    assert run_main_json(*models, "list", "--lab", "meta")[-1]["aliases"] == ["Avocado"]
    run_main(*models, "undo", "2")
    assert [(each["action"], each["undone"]) for each in run_main_json(*models, "history")] == [
        ("add", False),
        ("alias", True),
        ("undo", False),
    ]

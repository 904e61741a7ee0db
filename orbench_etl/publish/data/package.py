"""The data files of a release, with the Frictionless package and the JSON Schemas that describe them."""

import json
from importlib.resources import files
from typing import Any

from orbench_etl.publish.data.dataset import Dataset
from orbench_etl.publish.data.formats import FORMATS, KnownLines, json_document, lines_by_row, write_table
from orbench_etl.publish.data.schema import BY_BENCHMARK, SCHEMA_VERSION, TABLES, Column, Row, TableSchema
from orbench_etl.publish.releases import Release
from orbench_etl.publish.text import DEMO_NOTICE, web_url
from orbench_etl.publish.writer import ReleaseWriter
from orbench_etl.store.site import media_type

_DESCRIPTION = "Reviewed benchmark scores. Each leads to its place in an archived document and to its approval."
_MOST_NAMES_IN_THE_TITLE = 10
_JSON_TYPES: dict[str, dict[str, Any]] = {
    "date": {"type": "string", "format": "date"},
    "datetime": {"type": "string", "format": "date-time"},
    "list": {"type": "array", "items": {"type": "string"}},
}


def write_data_files(writer: ReleaseWriter, dataset: Dataset, demo: bool) -> None:
    metadata = {"schema_version": SCHEMA_VERSION} | ({"notice": DEMO_NOTICE} if demo else {})
    for table in TABLES:
        for extension in FORMATS:
            name = f"{table.name}.{extension}"
            if not writer.reuse(name, dataset.digests[table.name], demo):
                known = _known_lines(writer.previous, dataset, table, extension)
                with writer.create(name) as file:
                    write_table(file, table, dataset.rows(table), extension, metadata, known)
        writer.write(f"{table.name}.schema.json", json_document(_json_schema(table)))
    writer.write("datapackage.json", json_document(_package(dataset, writer, demo)))


def _known_lines(previous: Release | None, dataset: Dataset, table: TableSchema, extension: str) -> KnownLines:
    """Of the rows that were kept from the previous release, which are the same objects in both datasets."""
    if previous is None or extension == "parquet" or table not in BY_BENCHMARK:
        return {}
    if not dataset.inputs.items() & previous.dataset.inputs.items():
        return {}
    return lines_by_row(previous.dataset[table.name], previous.read(f"{table.name}.{extension}"), extension)


def row_schema(table: TableSchema) -> dict[str, Any]:
    """JSON Schema for one row. It allows further properties, so that it accepts later releases too."""
    return {
        "type": "object",
        "required": [column.name for column in table.columns],
        "properties": {column.name: _json_property(column) for column in table.columns},
    }


def terms() -> dict[str, Any]:
    """The licence of the compilation, and the credits that are owed for the registry."""
    return dict(json.loads(files("orbench_etl.publish").joinpath("terms.json").read_bytes()))


def cited_documents(dataset: Dataset) -> list[Row]:
    """One row for each document that a score comes from."""
    cited = {score["document_id"] for score in dataset["scores"]}
    return [row for document_id, row in dataset.documents.by_id.items() if document_id in cited]


def _json_schema(table: TableSchema) -> dict[str, Any]:
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "$id": f"urn:orbench-etl:schema:{SCHEMA_VERSION}:{table.name}",
        "title": f"{table.name}.json",
        "description": table.description,
        "type": "array",
        "items": row_schema(table),
    }


def _json_property(column: Column) -> dict[str, Any]:
    schema = {"description": column.description, **_JSON_TYPES.get(column.type, {"type": column.type})}
    if not column.required and column.type != "list":
        schema["type"] = [schema["type"], "null"]
    return schema | ({"enum": list(column.values)} if column.values else {})


def _package(dataset: Dataset, writer: ReleaseWriter, demo: bool) -> dict[str, Any]:
    names = [row["name"] for row in dataset["benchmarks"] if row["tracked"]]
    title = ", ".join(names) if 0 < len(names) <= _MOST_NAMES_IN_THE_TITLE else "Benchmark"
    return {
        "name": "orbench-scores-demo" if demo else "orbench-scores",
        "title": f"{title} scores" + (" (demo data)" if demo else ""),
        "description": f"{DEMO_NOTICE} {_DESCRIPTION}" if demo else _DESCRIPTION,
        "schema_version": SCHEMA_VERSION,
        "demo": demo,
        "licenses": [terms()["licence"]],
        "sources": [*map(_source, cited_documents(dataset)), *terms()["registry_sources"]],
        "resources": [_resource(table, extension, writer) for table in TABLES for extension in FORMATS],
    }


def _source(document: Row) -> dict[str, Any]:
    url = web_url(document["url"])
    return {
        "title": document["title"] or document["document_id"],
        **({"path": url} if url else {}),
        "document_id": document["document_id"],
        "licence": document["licence"] or terms()["unstated_licence"],
        "attribution": document["attribution"] or document["title"],
    }


def _resource(table: TableSchema, extension: str, writer: ReleaseWriter) -> dict[str, Any]:
    path = f"{table.name}.{extension}"
    resource = {
        "path": path,
        "description": table.description,
        "format": extension,
        "mediatype": media_type(path).partition(";")[0],
        "bytes": writer.sizes[path],
        "hash": f"sha256:{writer.hashes[path]}",
    }
    if extension != "csv":
        return {"name": f"{table.name}-{extension}", "type": "file", **resource}
    return {
        "name": table.name,
        "type": "table",
        **resource,
        "encoding": "utf-8",
        # Stated, because a sniffer can take the apostrophes and bars in quotes for CSV syntax.
        "dialect": {"header": True, "csv": {"delimiter": ",", "quoteChar": '"', "doubleQuote": True}},
        "schema": {"fields": [_field(column) for column in table.columns], "primaryKey": list(table.key)},
    }


def _field(column: Column) -> dict[str, Any]:
    return {
        "name": column.name,
        "type": "string" if column.type == "list" else column.type,
        "description": column.description + (" Separated by `|`." if column.type == "list" else ""),
        "constraints": {"required": column.required} | ({"enum": list(column.values)} if column.values else {}),
    }

"""The home's `inbox/`: whatever is dropped there is archived, and then moved out of the way."""

import os
import shutil
import time
import uuid
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from orbench_etl.catalog.labs import load_labs
from orbench_etl.pipeline.ingest.import_summary import ImportSummary
from orbench_etl.pipeline.ingest.imports import archive_items
from orbench_etl.pipeline.ingest.index import (
    ImportMetadata,
    IndexFault,
    Item,
    files_in,
    folder_items,
    is_index,
    saved_page_folders,
)
from orbench_etl.store.home import Home

INBOX = "inbox"
IMPORTED = "inbox-imported"
FAILED = "inbox-failed"

_SETTLED_AFTER_SECONDS = 30
_WATCH_SECONDS = 1.5


def empty_inbox(home: Home) -> ImportSummary | None:
    """None while the inbox is empty, or a file in it is still being written. The documents are left to be read."""
    inbox = home.path / INBOX
    with home.lock("inbox"):
        files = settled_files(home)
        if not files:
            return None
        items = list(_checked(folder_items(files, ImportMetadata()), inbox, home))
        summary = archive_items(home, items, by=INBOX)
        _clear(home, files, summary)
    return summary


def settled_files(home: Home) -> list[Path]:
    """The inbox's files, or none while one is still being written."""
    inbox = home.path / INBOX
    inbox.mkdir(exist_ok=True)
    before = _sizes_and_times(inbox)
    if any(time.time() - changed < _SETTLED_AFTER_SECONDS for _, changed in before.values()):
        time.sleep(_WATCH_SECONDS)
        if _sizes_and_times(inbox) != before:
            return []
    return list(before)


def _sizes_and_times(inbox: Path) -> dict[Path, tuple[int, float]]:
    found = {}
    for path in files_in(inbox):
        with suppress(FileNotFoundError):
            status = path.lstat()
            found[path] = (status.st_size, status.st_mtime)
    return found


def _checked(items: list[Item | IndexFault], inbox: Path, home: Home) -> Iterator[Item | IndexFault]:
    """Whoever can drop a file must not thereby archive the machine's other files. A lab's folder names the lab."""
    labs, root = load_labs(home.path), inbox.resolve()
    for item in items:
        if isinstance(item, IndexFault):
            yield item
        elif not (real := Path(os.path.realpath(item.path))).is_relative_to(root):
            yield IndexFault(f"{item.path} lies outside the inbox. Copy it in, or use `orbench import`.")
        else:
            folder = next(iter(real.relative_to(root).parts), "")
            yield replace(item, facts=item.facts.over(ImportMetadata(lab=folder if folder in labs else None)))


def _clear(home: Home, files: list[Path], summary: ImportSummary) -> None:
    """Nothing is deleted. A file that could not be imported is kept apart, with the reasons and any index."""
    batch = f"{datetime.now(UTC):%Y-%m-%d-%H%M%S}-{uuid.uuid4().hex[:4]}"
    archived = {Path(each.file).resolve() for each in summary.documents}
    for path in files:
        is_done = not summary.problems if is_index(path) else Path(os.path.realpath(path)) in archived
        target = home.path / (IMPORTED if is_done else FAILED) / batch / path.relative_to(home.path / INBOX)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(path, target)
        for folder in filter(Path.is_dir, saved_page_folders(path)):
            shutil.move(folder, target.with_name(folder.name))
    if summary.problems:
        reasons = home.path / FAILED / f"{batch}.txt"
        reasons.parent.mkdir(exist_ok=True)
        reasons.write_text("\n".join(summary.problems) + "\n", encoding="utf-8", errors="replace")

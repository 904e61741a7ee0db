"""Writes one release. Its manifest comes last, and a failure before that leaves no release."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from functools import cached_property

from orbench_etl.domain.ledger import Ledger
from orbench_etl.publish.changes.compare import compare, notice_changes
from orbench_etl.publish.changes.history import HistoryEntry, lines_of, read_history, write_history
from orbench_etl.publish.changes.notices import NOTICES, Notices, brought_up_to_date, left_behind
from orbench_etl.publish.changes.records import Change, SummaryLine, in_brief, summary_lines
from orbench_etl.publish.checks import snapshots_of
from orbench_etl.publish.data.dataset import Dataset
from orbench_etl.publish.data.formats import json_document
from orbench_etl.publish.data.from_ledger import build_dataset
from orbench_etl.publish.data.package import write_data_files
from orbench_etl.publish.data.schema import SCHEMA_VERSION, SCORES
from orbench_etl.publish.digests import digest_of
from orbench_etl.publish.releases import CHANGES, BuildRecord, DamagedReleaseError, Manifest, Release
from orbench_etl.publish.site.history_pages import history_files
from orbench_etl.publish.site.pages import Pages, front_benchmark
from orbench_etl.publish.site.render import SiteFacts
from orbench_etl.publish.writer import ReleaseWriter
from orbench_etl.store.site import MANIFEST, Site


@dataclass(frozen=True)
class NextRelease:
    """The release that would follow `previous`. Nothing is written until `write` is called."""

    site: Site
    ledger: Ledger
    previous: Release | None
    """Its tables must be whole."""
    public_url: str | None = None
    absent_rows_for: Sequence[str] | None = None

    @cached_property
    def dataset(self) -> Dataset:
        return build_dataset(self.ledger, self.absent_rows_for, self.previous.dataset if self.previous else None)

    @cached_property
    def data_sha256(self) -> str:
        return self.dataset.digest(self.ledger.demo)

    @cached_property
    def notices(self) -> Notices:
        """From the newest release that has notices, and from all after it, whether or not they were rolled back."""
        found = Notices()
        for release_id in reversed(self.site.releases()):
            release = (
                self.previous if self.previous and self.previous.id == release_id else Release(self.site, release_id)
            )
            try:
                if not (self.dataset.shares(SCORES, release.dataset) and release.notices):
                    found = left_behind(release.dataset, self.dataset) | found
                if release.notices:
                    found = release.notices | found
                    break
            except DamagedReleaseError:
                continue
        return brought_up_to_date(found, self.ledger, self.dataset)

    @cached_property
    def changes(self) -> list[Change]:
        stated = {document.document_id: document.stated for document in self.ledger.documents}
        changes = compare(self.previous.dataset if self.previous else None, self.dataset, self.notices.claims, stated)
        earlier = self.previous.notices if self.previous and self.previous.is_whole() else None
        return [*changes, *notice_changes(earlier.claims if earlier else {}, self.notices.claims, changes)]

    def is_like(self, release: Release) -> bool:
        """Whether that release says all that this one would, in its tables and on its pages."""
        return (release.manifest.data_sha256, release.manifest.build.pages) == (self.data_sha256, self._pages_digest)

    def write(self) -> Release:
        site, ledger, previous = self.site, self.ledger, self.previous
        history = read_history(site)
        if history:
            write_history(site, history)
        release_id, now = site.next_id(self.data_sha256), datetime.now(UTC).replace(microsecond=0)
        entry = HistoryEntry(release_id, "release", now, release_id, in_brief(self.changes))
        front = front_benchmark(ledger)
        facts = SiteFacts(front.name if front else "Benchmark", ledger.demo, self.public_url, site.has_latest_folder)

        def lines(each: HistoryEntry) -> list[SummaryLine] | None:
            return summary_lines(self.changes) if each is entry else lines_of(site, each)

        with site.draft(release_id) as draft:
            writer = ReleaseWriter(draft, previous if previous and previous.is_whole() else None)
            write_data_files(writer, self.dataset, ledger.demo)
            Pages(writer, facts, now, ledger, self.dataset, self.notices).write(release_id)
            for file in history_files(facts, [*history, entry], lines):
                writer.make(*file)
            heading = {"release": release_id, "previous": previous and previous.id, "demo": ledger.demo}
            writer.write(CHANGES, json_document(heading | {"changes": list(map(asdict, self.changes))}))
            writer.write(NOTICES, json_document(asdict(self.notices)))
            draft.write(MANIFEST, json_document(asdict(self._manifest(entry, facts, writer))))
        return Release(site, release_id)

    @cached_property
    def _pages_digest(self) -> str:
        """Pages also count the documents whose `absent` rows the table may leave out."""
        counted = self.absent_rows_for is not None and [
            (each.document_id, each.benchmark, each.kind, each.lab, each.outcome) for each in self.ledger.documents
        ]
        return digest_of(
            self.notices, self.public_url, [(each.benchmark, each.text) for each in self.ledger.abstracts], counted
        )

    def _manifest(self, entry: HistoryEntry, facts: SiteFacts, writer: ReleaseWriter) -> Manifest:
        return Manifest(
            release=entry.release,
            created_at=entry.at,
            previous=self.previous.id if self.previous else None,
            schema_version=SCHEMA_VERSION,
            demo=self.ledger.demo,
            data_sha256=self.data_sha256,
            departures=dict(sorted(self.ledger.departures.items())),
            files=dict(sorted(writer.hashes.items())),
            build=BuildRecord(
                tables=self.dataset.digests,
                rows=self.dataset.inputs,
                pages=self._pages_digest,
                title=facts.title,
                public_url=self.public_url,
                inputs=writer.inputs,
                sizes=writer.sizes,
                snapshots=tuple(sorted({sha256 for score in self.ledger.scores for sha256 in snapshots_of(score)})),
            ),
        )

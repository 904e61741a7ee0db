"""What changed between two releases, in a reader's words, and the history of the site."""

from orbench_etl.publish.changes.records import Change as Change

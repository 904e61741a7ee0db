"""Taking documents into the archive."""

"""A document's title, date, kind and models."""

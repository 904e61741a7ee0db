"""Scrapy, in a subprocess. Writes snapshots and a manifest, never the database."""

"""Releases: data files and static pages."""

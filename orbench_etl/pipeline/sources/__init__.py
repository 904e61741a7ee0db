"""Crawling the sources, and their state and health."""

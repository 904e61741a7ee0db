"""Decisions and new readings, and what they mean for a claim."""

"""Scores from tables."""

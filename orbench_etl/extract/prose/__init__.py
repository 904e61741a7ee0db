"""Scores from running text."""

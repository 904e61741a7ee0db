"""Scores from leaderboards."""

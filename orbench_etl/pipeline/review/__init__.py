"""Reviewers' decisions, and what the desk shows them."""

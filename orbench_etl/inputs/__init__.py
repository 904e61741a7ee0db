"""Readers for the files that people supply, however they were saved."""

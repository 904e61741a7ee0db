"""Frozen types and claim identity. Imports nothing else of ours."""

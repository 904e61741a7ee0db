"""The review desk and the read API."""

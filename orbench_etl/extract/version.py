"""The extractor's version. Raise it with any change that can alter a reading: stored snapshots are then read again."""

EXTRACTOR_VERSION = "3"

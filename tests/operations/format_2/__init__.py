"""A home and its backup in format 2. Every later release must open both, so never make them again once released."""

from pathlib import Path

HOME = Path(__file__).with_name("home.tar.gz")
BACKUP = Path(__file__).with_name("backup.tar.gz")

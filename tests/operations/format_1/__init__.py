"""The demo's home and its backup, as the first release wrote them. Every later release must open both.

Never make them again once they are released. A later format gets a folder of its own beside this one.
"""

from pathlib import Path

HOME = Path(__file__).with_name("home.tar.gz")
BACKUP = Path(__file__).with_name("backup.tar.gz")

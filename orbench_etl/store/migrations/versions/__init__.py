"""One file for each format, named `<revision>_<what>.py`."""

"""A reviewed table of OR-Bench scores. The command, the files and the HTTP API are public; these modules are not."""

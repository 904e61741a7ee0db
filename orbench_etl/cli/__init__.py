"""The `orbench` command. Each command imports what it needs when it runs, so that light commands start fast."""

"""The home: its settings, database, snapshots and site."""

"""A whole home in one archive. `pipeline.restoring` puts it back."""

"""A whole home in one archive. `pipeline.restore` puts it back."""

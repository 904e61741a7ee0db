"""A printed name to a model."""

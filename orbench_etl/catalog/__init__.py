"""Shipped data and its loaders: benchmarks, labs and their sources, models."""

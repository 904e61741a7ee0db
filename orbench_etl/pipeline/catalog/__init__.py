"""A home's models and benchmarks."""

"""A document and a benchmark spec to mentions and claims. Knows no file format."""

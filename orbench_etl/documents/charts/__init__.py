"""Bar charts: from positioned words and filled shapes to grids of printed values."""

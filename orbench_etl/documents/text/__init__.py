"""Plain text that keeps its layout with spaces."""

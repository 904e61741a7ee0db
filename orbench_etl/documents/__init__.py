"""Bytes to paragraphs and tables with positions. Knows no benchmark."""

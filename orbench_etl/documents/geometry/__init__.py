"""Tables and paragraphs from positioned words. PDFs, layout text and OCR all feed this one engine."""

"""How a long step inside one document, such as the OCR of a page, tells a person how far it is."""

PROGRESS_LOG = "orbench_etl.progress"
"""What is logged here at INFO, in a worker too, shows beside a command's progress bar."""

"""A hash of what a web page says, which its counters, clocks and scripts do not change."""

import hashlib
import re

from orbench_etl.documents.html.outline import Outline, in_chrome

# Only whole numbers and the likes of 1.2k are counts. A score has decimals or a percent sign, and is never masked.
_COUNT = r"(?<![\d.,])(?:\d[\d,]{0,14}|\d{1,4}\.\d+(?= ?[km]\b))(?: ?[km]\b)?\+?(?![.,]?\d| ?%)"
_COUNTED = r"(?:downloads?|(?:page ?)?views?|likes?|stars?|forks?|followers?|comments?|visit(?:or)?s?)"
_VOLATILE = re.compile(
    rf"{_COUNT} (?:{_COUNTED}|reads|shares|hits)\b"
    rf"|\b(?:{_COUNTED}|downloaded|viewed|follow)(?: (?:last|this) (?:month|week)| today| count)?:?\s?{_COUNT}"
    r"|\b(?:\d+|an?) (?:second|minute|hour|day|week|month|year)s? ago\b"
    r"|(?:\d{4}-\d\d-\d\d[t ])?\d\d:\d\d:\d\d(?:\.\d+)?",
)
# Counters stand in bylines and badges. Paragraphs and tables are never masked.
_MAX_COUNTER_LINE_CHARACTERS = 160


def fingerprint(page: Outline) -> str:
    kept = [line.text for line in page.lines if line.in_table or len(line.text) > _MAX_COUNTER_LINE_CHARACTERS]
    labels = [line.text for line in page.lines if not line.in_table and len(line.text) <= _MAX_COUNTER_LINE_CHARACTERS]
    # Results are often a picture, so another picture is another revision. Its query is only a cache's key.
    pictures = (image.get("src", "").partition("?")[0] for image in page.root.iter("img") if not in_chrome(image))
    content = "\n".join([page.title, _VOLATILE.sub("#", "\n".join(labels).lower()), *kept, *pictures])
    return hashlib.sha256(content.encode(errors="replace")).hexdigest()

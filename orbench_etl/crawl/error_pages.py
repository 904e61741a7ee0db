"""Answers with status 200 that are not the document: challenges, error pages and shells that JavaScript fills."""

import re

from orbench_etl.crawl.http.refusal import Refusal
from orbench_etl.documents.html.outline import Outline, words_of
from orbench_etl.domain.sources import FetchOutcome

# A real post may speak of captchas or of errors, but then it says much else.
_MAX_PLACEHOLDER_CHARACTERS = 900
_MAX_SHELL_CHARACTERS = 200

_CHALLENGE = re.compile(
    r"^just a moment|^attention required|^access denied|checking (?:your browser|if the site connection)"
    r"|(?:verify(?:ing)?|confirm) (?:that )?you are (?:a |not a )?(?:human|robot)|are you a (?:robot|human)"
    r"|enable javascript and cookies|complete the (?:security check|captcha)|you have been blocked|security checkpoint",
    re.IGNORECASE | re.MULTILINE,
)
_NOT_FOUND = re.compile(r"^\W*(?:(?:error\W*)?404\W*(?:$|page|not|this)|(?:page |entry )?not found\b)", re.I | re.M)
_SERVER_ERROR = re.compile(
    r"^\W*(?:(?:error\W*)?50[0234]\W+(?:internal|bad|service|gateway)|service (?:temporarily )?unavailable"
    r"|internal server error|url signature expired)|down for maintenance",
    re.IGNORECASE | re.MULTILINE,
)
_WAITING = re.compile(r"javascript|^loading\b", re.IGNORECASE | re.MULTILINE)
_MOUNT_POINTS = frozenset({"root", "app", "__next", "__nuxt", "ice-container"})


def refuse_placeholder(page: Outline) -> None:
    text = page.text
    if len(text) <= _MAX_PLACEHOLDER_CHARACTERS and not page.has("table"):
        refuse_placeholder_text(f"{page.title}\n{text}")


def refuse_placeholder_text(text: str) -> None:
    if len(text) > 2 * _MAX_PLACEHOLDER_CHARACTERS:
        return
    if _CHALLENGE.search(text):
        raise Refusal("The site answered with a bot challenge page.", FetchOutcome.BLOCKED)
    if _NOT_FOUND.search(text):
        raise Refusal("The site answered with its 'not found' page.", is_missing=True)
    if _SERVER_ERROR.search(text):
        raise Refusal("The site answered with an error page.", is_outage=True)


def refuse_shell(page: Outline) -> None:
    text = page.text
    if not page.has("script") or len(text) > _MAX_SHELL_CHARACTERS or page.has("table"):
        return
    has_article = any(line.tag == "h1" for line in page.lines) and len(page.lines) > 1
    notices = "\n".join([text, *map(words_of, page.root.iter("noscript"))])
    has_mount_point = any(element.get("id") in _MOUNT_POINTS for element in page.root.iter("div"))
    if not text or _WAITING.search(text) or (not has_article and (has_mount_point or _WAITING.search(notices))):
        raise Refusal("The page is an empty shell that JavaScript fills.", FetchOutcome.NEEDS_JAVASCRIPT)

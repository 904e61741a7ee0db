"""Answers with status 200 that are not the document: challenges, error and sign-in pages, and empty shells."""

import re

from orbench_etl.crawl.http.fetcher import Reply
from orbench_etl.crawl.http.refusal import Refusal
from orbench_etl.crawl.protocol import PageProfile
from orbench_etl.documents.html.error_pages import MAX_PLACEHOLDER_CHARACTERS, Placeholder, placeholder_in
from orbench_etl.documents.html.outline import Outline, in_chrome, words_of
from orbench_etl.domain.sources import BOT_CHALLENGE, FetchOutcome

_MAX_SHELL_CHARACTERS = 200
_MAX_REPLACEMENT_CHARACTERS = 2000
_MAX_HEADLINE_CHARACTERS = 200

SIGN_IN = Refusal("The site answered with a sign-in page.", FetchOutcome.BLOCKED, is_outage=True)
_REFUSALS = {
    Placeholder.CHALLENGE: Refusal(f"The site answered with {BOT_CHALLENGE} page.", FetchOutcome.BLOCKED),
    Placeholder.DENIED: Refusal("The site answered with a page that denies access.", FetchOutcome.BLOCKED),
    Placeholder.NOT_FOUND: Refusal("The site answered with its 'not found' page.", is_missing=True),
    Placeholder.ERROR: Refusal("The site answered with an error page.", is_outage=True),
    Placeholder.SIGN_IN: SIGN_IN,
}
_SIGN_IN_HEADLINE = re.compile(r"\b(?:sign|log)[ -]?(?:in|on)\b|welcome back", re.IGNORECASE)
_WAITING = re.compile(r"javascript|^loading\b", re.IGNORECASE | re.MULTILINE)
_MOUNT_POINTS = frozenset({"root", "app", "__next", "__nuxt", "ice-container"})


def refuse_placeholder(page: Outline) -> None:
    text = page.text
    is_short = len(text) <= MAX_PLACEHOLDER_CHARACTERS
    if _asks_for_password(page) and (_SIGN_IN_HEADLINE.search(_headline(page)) or (is_short and not page.has("table"))):
        raise SIGN_IN.again()
    if is_short and not page.has("table"):
        refuse_placeholder_text(page.title)
        refuse_placeholder_text(text)


def refuse_placeholder_text(text: str) -> None:
    if (kind := placeholder_in(text)) and kind in _REFUSALS:
        raise _REFUSALS[kind].again()


def refuse_challenge(page: Outline) -> None:
    """Before a page's scripts may run. A challenge often says what it is only to browsers without scripts."""
    texts = (page.title, page.text, *map(words_of, page.root.iter("noscript")))
    if len(page.text) <= MAX_PLACEHOLDER_CHARACTERS and Placeholder.CHALLENGE in map(placeholder_in, texts):
        raise _REFUSALS[Placeholder.CHALLENGE].again()


def profile_of(page: Outline, *, has_table: bool) -> PageProfile:
    return PageProfile(_headline(page), len(page.text), has_table)


def refuse_replacement(now: PageProfile, before: PageProfile) -> None:
    """No list of words knows every error page. A known document that has lost most of itself is taken for one."""
    is_retitled = now.title != before.title
    if is_retitled:
        refuse_placeholder_text(now.title)
    if now.has_table or now.characters > _MAX_REPLACEMENT_CHARACTERS:
        return
    kept = now.characters / max(before.characters, 1)
    if kept < 1 / 4 or (is_retitled and (before.has_table or kept < 1 / 2)):
        raise Refusal(
            "The page has lost most of its content, so it is taken for an error page, and the last revision stays. "
            "If it is the real document, save it and import it with its `--url`.",
            is_outage=True,
        )


def _headline(page: Outline) -> str:
    return next((line.text for line in page.lines if line.tag == "h1"), page.title)[:_MAX_HEADLINE_CHARACTERS]


def _asks_for_password(page: Outline) -> bool:
    return any(
        field.get("type", "").lower() == "password" and not in_chrome(field) for field in page.root.iter("input")
    )


def refuse_shell(page: Outline, reply: Reply) -> None:
    text = page.text
    if not page.has("script") or len(text) > _MAX_SHELL_CHARACTERS or page.has("table"):
        return
    has_article = any(line.tag == "h1" for line in page.lines) and len(page.lines) > 1
    notices = "\n".join([text, *map(words_of, page.root.iter("noscript"))])
    has_mount_point = any(element.get("id") in _MOUNT_POINTS for element in page.root.iter("div"))
    if not text or _WAITING.search(text) or (not has_article and (has_mount_point or _WAITING.search(notices))):
        cause = "The page is an empty shell that JavaScript fills. `render: true` on its source reads it in a browser."
        if reply.is_rendered:
            wanted = f" They asked for {', '.join(reply.refused_hosts)}, which `document_hosts` lacks."
            cause = f"The page stayed empty after its scripts had run.{wanted if reply.refused_hosts else ''}"
        raise Refusal(cause, FetchOutcome.NEEDS_JAVASCRIPT)

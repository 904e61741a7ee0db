"""Pages that a server sends in place of a document. Reading one must never count as "the benchmark is absent"."""

import re

from orbench_etl.documents.errors import UnreadableError

# A real document may discuss captchas or errors, but then it says much else.
_MAX_PLACEHOLDER_CHARACTERS = 900
# Below this, a page that runs scripts and has not one sentence is only waiting for them.
_MIN_RENDERED_CHARACTERS = 200
_SENTENCE = re.compile(r"(?:\S+ ){3}\S+[.!?](?!\S)")

_SAVE_IT = "Open its address in a browser, save the page or print it to a PDF, and import that."
_KINDS = (
    (
        r"just a moment(\.\.\.|…)|checking (your browser|if the site connection)|attention required!"
        r"|(verify(ing)?|confirm|prove) (that )?you( are|'re) (a |not a )?(human|robot|bot)|are you a (robot|human)"
        r"|enable (javascript|js) and (cookies|disable)|complete the (security check|captcha)|you have been blocked"
        r"|unusual traffic from|incapsula incident|security checkpoint|making sure you're not a bot",
        f"This is a bot challenge page, not the document. {_SAVE_IT}",
    ),
    (
        r"^\W*(error\W*)?(40[0134]|410|429|50[0234])\W+(error|not found|page not|forbidden|bad |unauthori|gone"
        r"|too many|internal|service|gateway|this page)|^\W*(page not found|access denied|entry not found)"
        r"|url signature expired|<code>(accessdenied|nosuchkey)</code>|^\s*\{\s*\"(error|message|detail)\"\s*:"
        r"|access to (model|dataset) \S+ is restricted|^invalid username or password",
        "This is a server's error message, not the document. Check the address, and download it again.",
    ),
    (
        r"(need to|please|must) enable javascript|javascript (is required|must be enabled|is disabled)"
        r"|requires javascript|without javascript enabled",
        f"The page is an empty shell that JavaScript fills. {_SAVE_IT}",
    ),
)


def refuse_placeholder(words: str) -> None:
    """Raises UnreadableError if this, the whole text of a document, is a challenge or an error message."""
    if len(words) > _MAX_PLACEHOLDER_CHARACTERS:
        return
    for pattern, cause in _KINDS:
        if re.search(pattern, words, re.IGNORECASE | re.MULTILINE):
            raise UnreadableError(cause)


def refuse_empty_page(words: str, *, has_scripts: bool) -> None:
    """Raises UnreadableError if a page without a table has next to no words either."""
    if has_scripts and len(words) < _MIN_RENDERED_CHARACTERS and not _SENTENCE.search(words):
        raise UnreadableError(_KINDS[-1][1])
    if not words.strip():
        raise UnreadableError(f"The page has no text. {_SAVE_IT}")

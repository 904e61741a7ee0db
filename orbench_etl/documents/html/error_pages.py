"""Pages that a server sends in place of a document. Reading one must never count as "the benchmark is absent"."""

import re
from enum import Enum

from orbench_etl.documents.errors import UnreadableError

# A real document may discuss captchas or errors, but then it says much else.
MAX_PLACEHOLDER_CHARACTERS = 900
# Below this, a page that runs scripts and has not one sentence is only waiting for them.
_MIN_RENDERED_CHARACTERS = 200
_SENTENCE = re.compile(r"(?:\S+ ){3}\S+[.!?](?!\S)")


class Placeholder(Enum):
    """Each kind with the words that show it."""

    CHALLENGE = (
        r"^just a moment|just a moment(\.\.\.|…)|checking (your browser|if the site connection)|^attention required"
        r"|(verify(ing)?|confirm|prove) (that )?you( are|'re) (a |not a )?(human|robot|bot)|are you a (robot|human)"
        r"|enable (javascript|js) and (cookies|disable)|complete the (security check|captcha)|you have been blocked"
        r"|unusual traffic from|incapsula incident|security checkpoint|making sure you're not a bot"
    )
    NOT_FOUND = (
        r"^\W*((error\W*)?(404|410)\W*($|error|page|not|this|gone)|(page |entry )?not found\b)|<code>nosuchkey</code>"
    )
    DENIED = (
        r"^\W*(error\W*)?(40[013]|429)\W+(error|forbidden|bad |unauthori|too many|this page)|^\W*access denied"
        r"|<code>accessdenied</code>|access to (model|dataset) \S+ is restricted|^invalid username or password"
    )
    ERROR = (
        r"^\W*(error\W*)?50[0234]\W+(error|internal|bad |service|gateway)|down for maintenance|url signature expired"
        r"|^\W*(service (temporarily )?unavailable|internal server error|application error)"
        r"|^\s*\{\s*\"(error|message|detail)\"\s*:"
        # Site builders hide such a line beside every form, for the case that sending it fails.
        r"|^\W*((w?h?oops|uh.oh|sorry)\W+)?(something('s| has)? (went|gone) wrong(?! while submitting)"
        r"|an? (unexpected |unknown )?error (has )?occurred|we('re| are) (having|experiencing) (technical|trouble)"
        r"|(this|the) (page|site|content) (is (temporarily|currently) unavailable|isn't working))"
    )
    SIGN_IN = (
        r"^\W*(please |you (must|need to) )?(sign|log)[ -]?in (is required|required"
        r"|to (continue|view|see|read|access|your account))|^\W*(authentication required|your session has expired)"
    )
    SHELL = (
        r"(need to|please|must) enable javascript|javascript (is required|must be enabled|is disabled)"
        r"|requires javascript|without javascript enabled"
    )


_PATTERNS = {kind: re.compile(kind.value, re.IGNORECASE | re.MULTILINE) for kind in Placeholder}
_SAVE_IT = "Open its address in a browser, save the page or print it to a PDF, and import that."
_SERVER_ERROR = "This is a server's error message, not the document. Check the address, and download it again."
_CAUSES = {
    Placeholder.CHALLENGE: f"This is a bot challenge page, not the document. {_SAVE_IT}",
    Placeholder.SIGN_IN: f"This is a sign-in page, not the document. {_SAVE_IT}",
    Placeholder.SHELL: f"The page is an empty shell that JavaScript fills. {_SAVE_IT}",
}


def placeholder_in(words: str) -> Placeholder | None:
    """`words` is the whole text of a document."""
    if len(words) > MAX_PLACEHOLDER_CHARACTERS:
        return None
    return next((kind for kind, pattern in _PATTERNS.items() if pattern.search(words.replace("’", "'"))), None)


def refuse_placeholder(words: str) -> None:
    """Raises UnreadableError if this, the whole text of a document, is a challenge or an error message."""
    if kind := placeholder_in(words):
        raise UnreadableError(_CAUSES.get(kind, _SERVER_ERROR))


def refuse_empty_page(words: str, *, has_scripts: bool) -> None:
    """Raises UnreadableError if a page without a table has next to no words either."""
    if has_scripts and len(words) < _MIN_RENDERED_CHARACTERS and not _SENTENCE.search(words):
        raise UnreadableError(_CAUSES[Placeholder.SHELL])
    if not words.strip():
        raise UnreadableError(f"The page has no text. {_SAVE_IT}")

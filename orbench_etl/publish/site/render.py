"""Renders the templates, and holds the filters that they use."""

from dataclasses import dataclass
from datetime import date, datetime
from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from orbench_etl.curate.caveats import caveat_of, conditions_of
from orbench_etl.curate.rankings import Figure, needs
from orbench_etl.domain.ledger import Score
from orbench_etl.publish import text
from orbench_etl.publish.data.formats import FORMATS, as_text
from orbench_etl.publish.data.package import terms
from orbench_etl.publish.data.schema import SCHEMA_VERSION, TABLES
from orbench_etl.publish.site import urls
from orbench_etl.review.vocabulary import is_policy

STATIC_FILES = ("site.css", "site.js", "icon.svg")
_MONTHS = "January February March April May June July August September October November December"


@dataclass(frozen=True, slots=True)
class SiteFacts:
    """What every page says. It names no release, so that a page can serve the next one too."""

    title: str
    """The name of the benchmark on the front page."""
    demo: bool
    public_url: str | None
    has_latest_folder: bool

    def absolute(self, link: str) -> str:
        """The address that always leads to the latest release; relative, where no `public_url` is set."""
        return f"{self.public_url.rstrip('/')}/{link}" if self.public_url and "://" not in link else link

    def canonical(self, name: str) -> str:
        """The page itself and not a redirect to it, where it has an address that lasts."""
        return self.absolute(f"latest/{name}" if self.has_latest_folder and not urls.is_history(name) else name)


def render(template: str, name: str, site: SiteFacts, made: datetime, /, **context: object) -> bytes:
    shared = {"page_name": name, "site": site, "made": made, "release": None, "root": ""}
    return _environment().get_template(template).render(shared, **context).encode()


def static_file(name: str) -> bytes:
    return files("orbench_etl.publish").joinpath("static", name).read_bytes()


def shown_figure(figure: Figure) -> str:
    return text.shown_number(figure.on_scale, is_percent=figure.percent is not None)


def printed(score: Score) -> str:
    return text.shown_value(score.value, score.value_pct, score.interpretation.metric)


def _short_setting(score: Score) -> str | None:
    """In standard terms, unless it seems to say more than they do, such as the harness."""
    setting, standard = score.interpretation.setting, conditions_of(score).terms
    return ", ".join(standard) if setting and len(setting.split()) <= 2 * len(standard) else setting


def month(day: date, short: bool = False) -> str:
    """Not by strftime, which follows the machine's language."""
    return f"{_MONTHS.split()[day.month - 1][: 3 if short else None]} {day.year}"


def _day(day: date, short: bool = False) -> str:
    return f"{day.day} {month(day, short)}"


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("orbench_etl.publish"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        finalize=_finalized,
        auto_reload=False,
    )
    environment.filters |= {"shown": shown_figure, "printed": printed, "day": _day, "month": month, "text": as_text}
    environment.filters |= {"counted": text.counted, "web_url": text.web_url, "short_quote": text.short_quote}
    environment.filters |= {"short_setting": _short_setting, "mid_sentence": text.mid_sentence}
    environment.tests["policy"] = is_policy
    environment.globals |= {"address": urls, "needs": needs, "caveat_of": caveat_of, "terms": terms()}
    environment.globals |= {"DEMO_NOTICE": text.DEMO_NOTICE, "VIEW_NAMES": text.VIEW_NAMES}
    environment.globals |= {"TABLES": TABLES, "FORMATS": FORMATS, "SCHEMA_VERSION": SCHEMA_VERSION}
    return environment


def _finalized(value: object) -> object:
    if isinstance(value, str) and not isinstance(value, Markup):
        return text.printable(value)
    return "" if value is None else value

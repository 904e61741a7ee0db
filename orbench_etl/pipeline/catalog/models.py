"""A home's registry: the shipped models, with what was synced and what the curator changed."""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

from sqlmodel import Session, col, func, select

from orbench_etl.catalog.labs import load_labs
from orbench_etl.catalog.models import CAPABILITY_AS_OF, shipped_models
from orbench_etl.registry.layers import Edit, EditAction, fold
from orbench_etl.registry.registry import Registry
from orbench_etl.store.home import Home
from orbench_etl.store.tables.registry import RegistryEdit

__all__ = ["Registry", "build_registry", "load_registry", "read_edits", "registry_in"]

_loaded: WeakKeyDictionary[Home, tuple[object, Registry]] = WeakKeyDictionary()
_unedited: dict[object, Registry] = {}


def load_registry(home: Home) -> Registry:
    """Cheap to call often: it is built again only after an edit, made by this process or another."""
    with home.read() as session:
        return registry_in(home, session)


def registry_in(home: Home, session: Session) -> Registry:
    """As this transaction sees it. It must not have appended an edit, which it might yet roll back."""
    labs = {lab.id: lab.name for lab in load_labs(home.path).values()}
    last_edit = session.exec(select(func.max(RegistryEdit.id))).one()
    state = last_edit, tuple(labs.items())
    if last_edit is None:
        if state not in _unedited:
            _unedited[state] = build_registry((), labs)
        return _unedited[state]
    known = _loaded.get(home)
    if known is None or known[0] != state:
        known = _loaded[home] = state, build_registry(read_edits(session), labs)
    return known[1]


def build_registry(edits: Sequence[Edit], lab_names: dict[str, str] | None = None) -> Registry:
    return Registry(fold(shipped_models(), CAPABILITY_AS_OF, edits), lab_names)


def read_edits(session: Session) -> list[Edit]:
    rows = session.exec(select(RegistryEdit).order_by(col(RegistryEdit.id)))
    return [Edit(row.id or 0, EditAction(row.action), row.made_by, row.made_at, row.details) for row in rows]

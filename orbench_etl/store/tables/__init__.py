"""SQLModel tables, one module for each topic."""

import importlib
import pkgutil

from sqlalchemy import MetaData
from sqlmodel import SQLModel


def all_tables() -> MetaData:
    for module in pkgutil.iter_modules(__path__, f"{__name__}."):
        importlib.import_module(module.name)
    return SQLModel.metadata

"""Thin Dagster assets, checks, schedules and sensors."""

import warnings

from dagster import BetaWarning

# Single-run backfills are in beta. That is news for us at an upgrade, and not for a curator at every run.
warnings.filterwarnings("ignore", category=BetaWarning)

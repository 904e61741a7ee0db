#!/bin/sh
# Turns the schedules on, and runs them and the sensors. workspace.yaml and dagster.yaml are in the working folder.
set -eu
mkdir -p "$DAGSTER_HOME"
[ -e "$DAGSTER_HOME/dagster.yaml" ] || cp dagster.yaml "$DAGSTER_HOME"
dagster schedule start --start-all --workspace workspace.yaml
exec dagster-daemon run --workspace workspace.yaml

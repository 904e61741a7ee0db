"""The steps, as plain functions that join the stages to the store."""

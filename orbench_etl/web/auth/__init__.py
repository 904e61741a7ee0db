"""Accounts, sessions, and who may reach the desk."""

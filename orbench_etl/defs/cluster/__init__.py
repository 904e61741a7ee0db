"""Steps on other machines."""

"""From the store to a verified release."""

"""Pages that list documents (feeds, sitemaps, listings and API replies), read without any request."""

"""What changed between two releases, in a reader's words, and the history of the site."""

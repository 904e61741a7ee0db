"""What a document says of a benchmark beside its claims: mentions, notices, and whether its headline lists it."""

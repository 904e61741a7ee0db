"""From archived documents to stored claims."""

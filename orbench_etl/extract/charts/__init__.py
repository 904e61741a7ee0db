"""What a bar chart needs before its grid is read as a table's is."""

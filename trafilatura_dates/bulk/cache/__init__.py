"""What is remembered of fetched pages, and where."""

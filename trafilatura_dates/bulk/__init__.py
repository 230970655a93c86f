"""Date many inputs: files, archives and URLs."""

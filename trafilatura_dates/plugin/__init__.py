"""All that knows trafilatura's internals. It is imported late: under the drop-in, it imports us."""

"""A server that gives agents our dates over the Model Context Protocol."""

"""From the captures of one URL to its story: when it was first seen, its edits, and how its claims changed."""

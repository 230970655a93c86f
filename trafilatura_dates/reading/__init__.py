"""Bytes, text or a tree in; an immutable Document out."""

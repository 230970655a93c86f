"""Candidates to answers."""

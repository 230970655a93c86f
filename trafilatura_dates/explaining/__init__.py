"""A ranking in; cautions and sentences out."""

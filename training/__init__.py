"""Fit the ranker's weights on labelled pages, and measure them on sites that they have not seen."""

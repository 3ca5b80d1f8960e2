"""Showing an answer: in a terminal, as data, as charts or in a notebook."""

"""Showing an answer: terminal, data formats, pictures and files."""

"""Outcomes as Markdown, terminal text and JSON."""

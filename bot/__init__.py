"""Drafthand: the GitHub App, the terminal program and everything they share."""

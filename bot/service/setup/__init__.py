"""Registering the App: its manifest, and the page that hands it to GitHub."""

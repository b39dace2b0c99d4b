"""Existing documents as requirements: converted by code if their form is known, else quoted."""

"""The files computed from a specification: its index, readable pages and diagrams."""

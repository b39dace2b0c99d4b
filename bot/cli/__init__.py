"""The `drafthand` program."""

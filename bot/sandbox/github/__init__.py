"""A stateful stand-in for the parts of GitHub that Drafthand uses, and as strict about them."""

"""A coding agent, the build that checks its work, and the checkout that they share."""

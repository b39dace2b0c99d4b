"""GitHub's API, through githubkit, read into small models of our own."""

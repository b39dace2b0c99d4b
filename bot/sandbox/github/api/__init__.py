"""The REST and GraphQL endpoints, one module for each subject."""

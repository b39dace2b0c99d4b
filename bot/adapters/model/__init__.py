"""Language models: Claude on four platforms, and any OpenAI-compatible server."""

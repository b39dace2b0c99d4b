"""What the bot does on GitHub, whether the App or the Action runs it."""

"""The commands, each written once for the App, the terminal and the Action."""

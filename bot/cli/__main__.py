"""`python -m bot.cli`, for when the `drafthand` script is not on the path."""

from bot.cli.main import main

main()

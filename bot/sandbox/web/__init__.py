"""The sandbox as web pages, for `drafthand demo --web`."""

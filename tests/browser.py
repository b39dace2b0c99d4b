"""A headless Chromium page for the tests that need a real browser."""

import shutil
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

NODE_MODULES = Path(__file__).parent.parent / "node_modules"
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


@contextmanager
def browser_page():
    """A blank page. Use it from plain tests: it cannot start inside a running event loop."""
    chromium = shutil.which("chromium")
    assert chromium, "These tests need `chromium` on the PATH."
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium, args=OFFLINE) as browser,
    ):
        yield browser.new_page()

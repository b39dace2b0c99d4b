"""The demo: one product's story, played against the sandbox."""

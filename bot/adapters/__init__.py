"""The edge: git, GitHub, the disk and the model."""

"""What a coding agent asked for, and what it was told."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Permission:
    request: str
    paths: tuple[str, ...]
    """With none declared, there was nothing to check."""
    objection: str = ""
    """Empty if it was permitted."""

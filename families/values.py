"""The kinds of value a field can hold, read the way people type them. Empty means none."""

import re
from datetime import date
from typing import Annotated

from pydantic import BeforeValidator


def _listed(value: object) -> object:
    if isinstance(value, str):
        return (value,) if value else ()
    return value


def _lowered(value: object) -> object:
    return (value.strip().lower() or None) if isinstance(value, str) else value


def _day(value: object) -> object:
    if not isinstance(value, str):
        return value
    if not value:
        return None
    if typed := re.fullmatch(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)", value):
        return date(*map(int, typed.groups()))
    raise ValueError("write the date year first, as 2026-03-31")


def _count(value: object) -> object:
    if not isinstance(value, str):
        return value
    if not value:
        return None
    if re.fullmatch(r"\d{1,18}|\d{1,3}([,_'\s]\d{3}){1,5}", value):
        return int(re.sub(r"\D", "", value))
    raise ValueError("write a whole number in digits, as 12000")


ANY_CASE = BeforeValidator(_lowered)
"""For a `Literal`: `Must` is read as `must`."""

Strings = Annotated[tuple[str, ...], BeforeValidator(_listed)]
Day = Annotated[date | None, BeforeValidator(_day)]
Count = Annotated[int | None, BeforeValidator(_count)]

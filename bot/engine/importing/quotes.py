"""Finding a quoted passage in a document, however it was wrapped or emphasised."""

import re
import unicodedata
from bisect import bisect
from itertools import accumulate

from bot.engine.importing.outline import UNSPACED

_DECORATION = re.compile(r"^[\s>]*#*|(?<!\S)[-+•|](?!\S)|\]\([^()\s]*\)|[][*`\\]")
_WORD = re.compile(rf"(?:(?![{UNSPACED}])[^\W_])+|[^\s_]")
_TYPOGRAPHY = str.maketrans("\u2018\u2019\u201c\u201d\u2011\u2013", "''\"\"--")
_FEWEST_WORDS = 4


class Quotable:
    """A document as words and punctuation. A quotation must have the same ones, in order."""

    def __init__(self, text: str) -> None:
        lines = _lines(text)
        self._whole_lines = {re.sub(r"^\d+ [.)] ", "", line) for line in lines} | set(lines)
        self._words = " " + "".join(lines)
        self._ends = list(accumulate(map(len, lines)))

    def find(self, quote: str) -> range:
        """The lines that hold the passage, if any. A mere word or two would prove nothing."""
        words = "".join(_lines(quote))
        is_a_passage = words.count(" ") >= _FEWEST_WORDS or (words and words in self._whole_lines)
        start = self._words.find(f" {words}")
        if start < 0 or not is_a_passage:
            return range(0)
        return range(bisect(self._ends, start) + 1, bisect(self._ends, start + len(words) - 1) + 2)


def _lines(text: str) -> list[str]:
    """Each line's words, with one space after each."""
    text = unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY).casefold()
    return [
        "".join(f"{word} " for word in _WORD.findall(_DECORATION.sub("", line)))
        for line in re.split(r"\r\n?|\n", text)
    ]

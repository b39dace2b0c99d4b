"""What follows a command's name: a few words, then perhaps guidance, which is kept as typed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bot.engine.refusal import Refusal

_WORD = re.compile(r'"([^"]+)"|“([^”]+)”|`([^`]+)`|(\S+)')
_DASHES = re.compile(r"^[—–]-?(?=\w)")  # phones turn two hyphens into a dash


@dataclass(frozen=True)
class Arguments:
    words: tuple[str, ...]
    tails: tuple[str, ...]
    """The text as typed from each word onwards, and last, from after the final word."""

    @classmethod
    def from_comment(cls, text: str) -> "Arguments":
        """Only the command's own line holds arguments. Later lines can only be guidance."""
        line = text.partition("\n")[0]
        found = list(_WORD.finditer(line))
        starts = *(word.start() for word in found), len(line)
        words = (_DASHES.sub("--", word[word.lastindex or 0]) for word in found)
        # Arguments are few; past them, one tail serves and a long line costs nothing.
        return cls(tuple(words), tuple(text[start:].strip() for start in starts[:4]))

    @classmethod
    def from_shell(cls, words: Sequence[str]) -> "Arguments":
        return cls(tuple(words), tuple(" ".join(words[at:]) for at in range(len(words) + 1)))

    def guidance(self, after: int = 0) -> str:
        """Everything that follows the first `after` words."""
        return self.tails[after]

    def has(self, flag: str) -> bool:
        return flag in map(str.lower, self.words)

    def values(self, *flags: str) -> list[str]:
        """The words that are not flags. A flag that the command lacks is refused."""
        for word in self.words:
            if word.startswith("--") and word.lower() not in flags:
                known = f"It takes {' and '.join(flags)}." if flags else "It takes none."
                raise Refusal(f"This command has no option {word}. {known}")
        return [word for word in self.words if not word.startswith("--")]

    def value(self) -> str | None:
        """The one optional word that the command takes."""
        return next(iter(self.values()), None)

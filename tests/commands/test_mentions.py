from bot.adapters.git.repository import Git
from bot.commands import mentions
from bot.commands.selection import select
from tests.samples import toolshed

REQUIREMENTS = """\
requirements:
  - id: FR-1
    statement: A member books.
    criteria:
      - {id: AC-1, statement: One.}
      - {id: AC-1.2, statement: One point two.}
      - {id: AC-2, statement: Two.}
"""


async def test_only_whole_ids_in_test_files_count(terminal):
    terminal.commit(
        {
            "web/book.spec.ts": "it('AC-1.2: books')",
            "book_test.go": "func Test_ac_2() {} // AC-10, MAC-1",
            "src/latest.py": "# AC-1",
            "tests/README.md": "AC-1",
        }
    )
    selection = select(toolshed(requirements=REQUIREMENTS), ["FR-1"])

    named = await mentions.tests_naming(selection, Git(terminal.path), "HEAD")

    assert named == {"AC-1": [], "AC-1.2": ["web/book.spec.ts"], "AC-2": ["book_test.go"]}

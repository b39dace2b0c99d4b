from markdown_it import MarkdownIt

from bot.commands.selection import select
from bot.pages.handoff import handoff
from tests.samples import DECISIONS, ROADMAP, toolshed


def test_it_holds_what_the_requirements_touch_and_nothing_else():
    text = handoff(select(toolshed(), ["req-open-locker"]))

    for touched in (
        "- [ ] When the reservation has ended, its code opens nothing. (`ac-code-expires`)",
        "`req-reserve-tool`: A member reserves a free tool",
        "A member borrows a tool on any day of the week.",
        "2. Opens the locker and takes the drill.",
        "Choice: Lockers with codes",
        "**Locker**: A box outside the shed",
        "Volunteers run the shed",
    ):
        assert touched in text
    for untouched in "ac-one-reservation", "Nineteen loans", "## Domain", "How long may":
        assert untouched not in text


def test_resources_and_questions_come_with_their_requirement():
    text = handoff(select(toolshed(), ["req-reserve-tool"]))

    assert "From reserved to out: The locker opens." in text
    assert "Tool is lent in Loan (contains, one-to-many)" in text
    assert "How long may a loan last? Answer: Seven days." in text


def test_a_superseded_decision_is_left_out_and_a_deferred_criterion_is_marked():
    spec = toolshed(
        decisions=DECISIONS + "  - {id: d2, title: Use keys, supersedes: [decision-lockers]}\n",
        roadmap=ROADMAP + "deferrals: [{id: later, items: [ac-code-expires], reason: No clock.}]\n",
    )

    text = handoff(select(spec, ["req-open-locker"]))

    assert "Lockers with codes" not in text
    assert "Use keys" in text
    assert "- [ ]" not in text
    assert "its code opens nothing. Why it waits: No clock." in text


def test_a_lone_requirement_needs_no_other_family_and_its_text_stays_text():
    absent = dict.fromkeys(["brief", "market", "journeys", "domain", "roadmap", "decisions"])
    statement = r'"Ask @team about #12\n# Done\n![x](y.png) <b>"'
    spec = toolshed(requirements=f"requirements: [{{id: a, statement: {statement}}}]", **absent)

    html = MarkdownIt().render(handoff(select(spec, [])))

    assert "Ask @team about #12\n# Done\n![x](y.png) &lt;b&gt;" in html
    assert html.count("<h1>") == html.count("<h2>") == 1

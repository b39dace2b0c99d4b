"""Specifications for tests and benchmarks: a small whole one, and seeded ones of any size."""

import random
from textwrap import dedent

from families.specification import Specification

BRIEF = """\
product: Toolshed
problem: Neighbours buy tools they use twice, because the tool library lends only on Saturdays.
personas:
  - id: persona-borrower
    name: Borrower
    description: Needs a tool for a weekend job.
  - id: persona-keeper
    name: Shed keeper
goals:
  - id: goal-borrow-any-day
    statement: A member borrows a tool on any day of the week.
    personas: [persona-borrower]
  - id: goal-tools-return
    statement: Nineteen loans in twenty come back on time.
    personas: [persona-keeper]
metrics:
  - id: metric-weekday-loans
    name: Share of loans that start on a weekday
    target: 40%
    goals: [goal-borrow-any-day]
  - id: metric-on-time
    name: Share of loans returned on time
    target: 95%
    goals: [goal-tools-return]
non_goals:
  - id: non-goal-delivery
    statement: Toolshed does not deliver tools.
constraints:
  - id: constraint-volunteers
    statement: Volunteers run the shed for two hours a week.
"""

MARKET = """\
recorded: 2026-03-02
next_review: 2026-09-01
segments:
  - id: segment-renters
    name: Renters with no storage
    personas: [persona-borrower]
    size_low: 4000
    size_high: 9000
    claims: [claim-idle-tools]
needs:
  - id: need-short-loan
    statement: Get a tool for one job without owning it.
    segments: [segment-renters]
    claims: [claim-idle-tools]
capabilities:
  - id: capability-late-pickup
    name: Evening pick-up
    needs: [need-short-loan]
competitors:
  - id: competitor-hire-shops
    name: Hire shops
    segments: [segment-renters]
    ratings:
      - capability: capability-late-pickup
        level: absent
claims:
  - id: claim-idle-tools
    statement: Most household power tools are used less than once a month.
    basis: sourced
    sources: [source-survey]
sources:
  - id: source-survey
    title: Members' survey
    address: https://example.org/survey
    accessed: 2026-03-01
opportunities:
  - id: opportunity-evenings
    statement: Nobody lends tools after working hours.
    needs: [need-short-loan]
"""

REQUIREMENTS = """\
requirements:
  - id: req-open-locker
    title: Open the locker
    statement: A member with a reservation opens the locker with a code.
    priority: must
    goals: [goal-borrow-any-day]
    depends_on: [req-reserve-tool]
    criteria:
      - id: ac-code-expires
        statement: When the reservation has ended, its code opens nothing.
  - id: req-quick-search
    title: Quick search
    statement: 95% of searches answer within 500 ms.
    kind: quality
    priority: should
    goals: [goal-borrow-any-day]
    criteria:
      - id: ac-search-under-load
        statement: With 2,000 tools listed, 95 searches in 100 answer within 500 ms.
  - id: req-remind-borrower
    title: Remind the borrower
    statement: Toolshed reminds a borrower the day before a tool is due.
    priority: should
    goals: [goal-tools-return]
    criteria:
      - id: ac-one-reminder
        statement: When a loan is due tomorrow, its borrower gets exactly one reminder.
  - id: req-reserve-tool
    title: Reserve a tool
    statement: A member reserves a free tool for up to seven days.
    priority: must
    goals: [goal-borrow-any-day]
    needs: [need-short-loan]
    criteria:
      - id: ac-one-reservation
        statement: When two members reserve one tool for the same day, exactly one succeeds.
"""

JOURNEYS = """\
journeys:
  - id: journey-borrow
    name: Borrow a drill
    persona: persona-borrower
    trigger: A shelf has to go up tonight.
    steps:
      - id: step-reserve
        action: Reserves a drill for the evening.
        requirements: [req-reserve-tool]
      - id: step-collect
        action: Opens the locker and takes the drill.
        requirements: [req-open-locker]
    outcome: The drill is at home within the hour.
    failures:
      - step: step-reserve
        condition: Every drill is out.
        recovery: Sees when the next one is due back.
"""

DOMAIN = """\
actors:
  - id: actor-keeper
    name: Keeper
    personas: [persona-keeper]
  - id: actor-member
    name: Member
    personas: [persona-borrower]
resources:
  - id: resource-loan
    name: Loan
    owners:
      - actor: actor-member
        role: main
      - actor: actor-keeper
        role: shared
    fields:
      - name: due
        type: date
    states: [reserved, out, returned]
    transitions:
      - source: reserved
        target: out
        trigger: The locker opens.
      - source: out
        target: returned
        trigger: The tool is back in its locker.
    requirements: [req-reserve-tool, req-remind-borrower]
  - id: resource-tool
    name: Tool
    owners:
      - actor: actor-keeper
        role: main
    fields:
      - name: power
        type: choice
        values: [hand, battery, mains]
    requirements: [req-reserve-tool]
relationships:
  - id: relationship-tool-loans
    source: resource-tool
    kind: contains
    target: resource-loan
    name: is lent in
    cardinality: one-to-many
glossary:
  - id: term-locker
    name: Locker
    definition: A box outside the shed that holds one reserved tool.
"""

ROADMAP = """\
releases:
  - id: release-pilot
    name: Pilot
    objective: Members borrow without meeting a keeper.
    requirements: [req-reserve-tool, req-open-locker, req-remind-borrower]
    goals: [goal-borrow-any-day, goal-tools-return]
    metrics: [metric-weekday-loans]
  - id: release-town
    name: Whole town
    requirements: [req-quick-search]
"""

DECISIONS = """\
decisions:
  - id: decision-lockers
    title: Hand tools over through lockers
    decided: 2026-03-02
    context: Volunteers cannot staff the shed on weekdays.
    options: [Lockers with codes, Longer opening hours]
    choice: Lockers with codes
    consequences: Loans start at any hour, but ladders do not fit.
    affects: [req-open-locker]
"""

QUESTIONS = """\
questions:
  - id: question-loan-length
    question: How long may a loan last?
    default: Seven days.
    answer: Seven days.
    blocks: [req-reserve-tool]
"""


def files(**families):
    """Files from the text of each family: `files(brief="product: Toolshed")`."""
    return {f"specifications/{name}.yaml": dedent(text).encode() for name, text in families.items()}


TOOLSHED = files(
    brief=BRIEF,
    market=MARKET,
    requirements=REQUIREMENTS,
    journeys=JOURNEYS,
    domain=DOMAIN,
    roadmap=ROADMAP,
    decisions=DECISIONS,
    questions=QUESTIONS,
)
"""All eight families. It has no finding at all, unless checked after its market review is due."""


def toolshed(**families):
    """The whole sample as a specification, with some families replaced, or removed by None."""
    texts = {name: text for name, text in families.items() if text is not None}
    removed = {f"specifications/{name}.yaml": None for name in families.keys() - texts.keys()}
    return Specification(TOOLSHED).changed(files(**texts) | removed)


_VERBS = ["lists", "reserves", "renews", "inspects", "labels", "returns", "counts", "repairs"]
_THINGS = ["drill", "ladder", "sander", "locker", "loan", "deposit", "reminder", "membership"]


def generated(items, seed=0, *, criteria=True):
    """The files of a valid brief, requirements and roadmap with exactly `items` items (10 or more).

    Ids count up: `goal-00000`, `req-00000`, `ac-00000`, `release-00000`. Without `criteria`,
    nearly every item is a requirement with a title, a statement and one or two links.
    """
    rng = random.Random(seed)
    goals = [f"goal-{n:05}" for n in range(max(2, items // 20))]
    releases = max(1, items // 200)
    rest = items - len(goals) - releases
    with_criterion = rest // 2 if criteria else 0
    ids = [f"req-{n:05}" for n in range(rest - with_criterion)]

    def sentence():
        verb, (thing, other) = rng.choice(_VERBS), rng.sample(_THINGS, 2)
        return f"Toolshed {verb} each {thing} within {rng.randint(2, 90)} minutes of its {other}."

    brief = ["product: Toolshed", "goals:"]
    for goal in goals:
        brief += [f"  - id: {goal}", f"    statement: {sentence()}"]

    requirements = ["requirements:"]
    for n, requirement in enumerate(ids):
        requirements += [
            f"  - id: {requirement}",
            f"    title: {rng.choice(_THINGS).title()} rule {n}",
            f"    statement: {sentence()}",
            f"    priority: {rng.choice(['must', 'should', 'could'])}",
            f"    goals: [{rng.choice(goals)}]",
        ]
        if n and rng.random() < 0.3:
            requirements.append(f"    depends_on: [{ids[rng.randrange(n)]}]")
        if n < with_criterion:
            requirements.append(f"    criteria:\n      - id: ac-{n:05}")
            requirements.append(f"        statement: {sentence()}")

    roadmap = ["releases:"]
    for n in range(releases):
        share = ids[n * len(ids) // releases : (n + 1) * len(ids) // releases]
        roadmap += [f"  - id: release-{n:05}", f"    name: Release {n}", "    requirements:"]
        roadmap += [f"      - {requirement}" for requirement in share]

    lines = {"brief": brief, "requirements": requirements, "roadmap": roadmap}
    return {
        f"specifications/{name}.yaml": ("\n".join(text) + "\n").encode()
        for name, text in lines.items()
    }

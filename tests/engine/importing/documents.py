"""Small, untidy documents of each kind."""

SPEC_KIT = """\
# Feature Specification: Tool loans

**Status**: Draft

## User Scenarios & Testing *(mandatory)*

### User Story 1 - Borrow a tool (Priority: P1)

A member reserves a tool and
collects it the same day.

**Why this priority**: Nothing else matters without it.
**Independent Test**: Reserve a drill.

**Acceptance Scenarios**:

1. **Given** a free drill, **When** a member reserves it,
   **Then** it is held for four hours.
2. **Given** a held drill, **When** another member asks, **Then** they join the queue.

---

### Edge Cases

- What if the shed is shut?

## Requirements *(mandatory)*

<!--
- **FR-900**: System MUST do what the template says.
-->

- **FR-001**: System MUST list the free tools.
- **FR-016a** (offline): System MUST keep `**/*.json`
  and show: <!-- ask the committee -->
  - the last list
  - its age
- **NFR-002 (P2):** A search MUST answer within 2 seconds.
- ~~**FR-003**: System MUST send a fax.~~

**UX-001**: The list MUST fit a phone.
**UX-002**: Prices MUST include tax.

```markdown
- **FR-901**: An example.
```

## Success Criteria

- **SC-001**: Half of the members borrow in a year.

## Traceability

- FR-001: see the first story
"""

KIRO = """\
# Requirements Document

## Introduction

Reminders for overdue tools.

## Requirements

### Requirement 1

**User Story:** As a borrower, I want a reminder, so that I return tools on time.

#### Acceptance Criteria

1. WHEN a loan ends tomorrow THEN the system SHALL send a reminder
2. IF the reminder bounces THEN the system SHALL tell:
   - the steward

### 要件2\uff1a延滞料金

**ユーザーストーリー\uff1a**管理者として、延滞料金を
知りたい。

#### 受け入れ基準

1. 返却が遅れた場合、システムは料金を表示する
"""

OPENSPEC = """\
# Deposits

## Purpose

Money held against damage.

## Requirements

### Requirement: Take a deposit
The shed SHALL hold a deposit for each power tool.

#### Scenario: A saw is borrowed
- **WHEN** a member borrows a saw
- **THEN** 20 pounds are held

### Requirement: Refund
The shed SHALL refund a deposit within 3 days.

```markdown
### Requirement: Only an example
```
"""

PRD = """\
# Toolshed

We started in a garage.

## What we need

A borrower can **renew a loan once**, as long as
nobody is waiting for the tool.

- Dark mode
- Stewards are unable to delete a loan within 50 days.
"""
RENEWAL = "A borrower can renew a loan once, as long as nobody is waiting for the tool."


def kiro(*stories):
    """A Kiro file with these stories, numbered in order. Each is its words, then its criteria."""
    return "".join(
        f"### Requirement {number}\n\n**User Story:** {story}\n\n#### Acceptance Criteria\n\n"
        + "".join(f"{place}. {criterion}\n" for place, criterion in enumerate(criteria, 1))
        + "\n"
        for number, (story, *criteria) in enumerate(stories, 1)
    )

"""The coherence report: every rule run over a specification."""

from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass
from datetime import date
from operator import attrgetter

from families.document import Document
from families.entries import Place
from families.findings import Finding, Kind, path_text
from families.registry import FAMILIES
from families.rules.book import RULES
from families.rules.rule import Problem, Rule, Scope
from families.schema import Record
from families.specification import Specification
from families.suggestions import Suggester


@dataclass(frozen=True)
class Coverage:
    """How one coherence question is answered. `question` is the name of the rule that asks it."""

    question: str
    met: int
    total: int
    sentence: str


@dataclass(frozen=True)
class Report:
    """Findings by file and line, coverage, and the families that are absent."""

    findings: list[Finding]
    coverage: list[Coverage]
    unchecked: list[str]

    @property
    def invalid(self) -> list[Finding]:
        return self._of("invalid")

    @property
    def dangling(self) -> list[Finding]:
        return self._of("dangling")

    @property
    def gaps(self) -> list[Finding]:
        return self._of("gap")

    def _of(self, kind: Kind) -> list[Finding]:
        return [finding for finding in self.findings if finding.kind == kind]


def check(
    spec: Specification, *, today: date | None = None, known_addresses: Set[str] | None = None
) -> Report:
    """Run every rule. Staleness needs `today`; invented citations need `known_addresses`."""
    report = _run(RULES, Scope(spec, today, known_addresses))
    report.findings[:0] = _misnamed_files(spec, absent=report.unchecked)
    return report


def faults(spec: Specification, *, known_addresses: Set[str] | None = None) -> list[Finding]:
    """Only what a run may not introduce: `invalid` and `dangling` findings, and id clashes."""
    blocking = [rule for rule in RULES if rule.blocks]
    return _run(blocking, Scope(spec, None, known_addresses)).findings


def _run(rules: Iterable[Rule], scope: Scope) -> Report:
    documents = scope.spec.documents
    findings = [finding for document in documents.values() for finding in document.findings]
    coverage = []
    locator = _Locator(documents.values())
    for rule in rules:
        if not all(family in scope.places for family in rule.needs):
            continue
        outcomes = list(rule.find(scope))
        problems = [outcome for outcome in outcomes if outcome]
        findings += [locator.finding(rule, problem) for problem in problems]
        if rule.counts and outcomes:
            met, total = len(outcomes) - len(problems), len(outcomes)
            coverage.append(Coverage(rule.name, met, total, rule.tally(met, total)))
    findings.sort(key=attrgetter("file", "line", "rule", "path", "message"))
    return Report(findings, coverage, [family for family in FAMILIES if family not in documents])


def _misnamed_files(spec: Specification, absent: list[str]) -> Iterator[Finding]:
    """Other files may share the folder, but one named almost like an absent family is a slip."""
    for path in sorted(spec.files):
        name, _, suffix = path.removeprefix(f"{spec.folder}/").lower().rpartition(".")
        is_stray = suffix in ("yaml", "yml") and "/" not in name and not spec.is_source(path)
        if is_stray and (family := Suggester(absent).nearest(name)):
            message = f"this file is not read; if it is the {family}, rename it {family}.yaml"
            yield Finding("misnamed-file", "gap", path, 1, None, "", message)


class _Locator:
    """Finds the file, line and item of the record that a problem is about."""

    def __init__(self, documents: Iterable[Document]) -> None:
        self._documents = {kind: document for document in documents for kind in document.places}
        self._places: dict[type[Record], dict[int, Place]] = {}

    def finding(self, rule: Rule, problem: Problem) -> Finding:
        record, message, at, reason = problem
        kind = type(record)
        document = self._documents[kind]
        if kind not in self._places:
            self._places[kind] = {id(place.record): place for place in document.places[kind]}
        place = self._places[kind][id(record)]
        location = place.path + at
        if reason is not None:
            message = f"{message.partition('; ')[0]}; deferred: {reason}"
        return Finding(
            rule.name,
            rule.kind,
            document.path,
            document.line(location),
            vars(record).get("id", place.holder),
            path_text(location),
            message,
            deferred=reason is not None,
        )

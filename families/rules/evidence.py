"""Which claims cite a source, and how old it is. None of this says that a claim is true."""

from datetime import timedelta
from itertools import chain, islice

from families.addresses import page_of
from families.market import Claim, Market, Source
from families.rules.rule import MET, Problem, Problems, Scope, named, repeats, rule

_SHELF_LIFE = timedelta(days=365)
_MOST_NAMED = 10


@rule("invalid")
def sourced_claim_without_source(scope: Scope) -> Problems:
    """A claim that calls itself sourced has to say where from.

    Fails:
        market:
          claims: [{id: claim-idle, statement: Most drills sit idle., basis: sourced}]
    """
    for claim in scope.every(Claim):
        if claim.basis == "sourced" and not claim.sources:
            message = f"{named(claim)} is sourced but cites nothing; cite one, or mark it assumed"
            yield Problem(claim, message, ("basis",))


@rule("invalid")
def assumed_claim_with_source(scope: Scope) -> Problems:
    """A source beside an assumption lends it an authority that it does not have.

    Fails:
        market:
          claims:
            - {id: claim-idle, statement: Most drills sit idle., basis: assumed, sources: [src-a]}
          sources: [{id: src-a, title: Survey}]
    """
    for claim in scope.every(Claim):
        if claim.basis == "assumed" and claim.sources:
            fault = f"{named(claim)} is assumed but cites a source"
            yield Problem(claim, f"{fault}; mark it sourced, or cite nothing", ("basis",))


@rule("invalid")
def malformed_address(scope: Scope) -> Problems:
    """A reader has to be able to open the source. One that is not on the web has no address.

    Fails:
        market:
          sources: [{id: src-survey, title: Survey, address: the survey page}]
    """
    for source in scope.every(Source):
        if source.address and not page_of(source.address):
            message = f'"{source.address}" is not a web address; give it whole, from https://'
            yield Problem(source, message, ("address",))


@rule("invalid")
def duplicate_address(scope: Scope) -> Problems:
    """One page listed twice looks like two witnesses.

    Fails:
        market:
          sources:
            - {id: src-survey, title: Survey, address: "https://example.org/survey"}
            - {id: src-poll, title: Poll, address: "http://www.example.org/survey/#results"}
    """
    for source, first in repeats(scope.every(Source), lambda s: page_of(s.address) or ""):
        yield Problem(source, f"{named(first)} has the same address; merge them", ("address",))


@rule("invalid")
def unknown_address(scope: Scope) -> Problems:
    """A model must not invent a citation: it may cite only what it was given or what it found.

    This is checked while a model drafts. Sources that people add are taken as they are.

    Fails:
        market:
          sources: [{id: src-made-up, title: A study, address: "https://example.org/never-seen"}]
    """
    if scope.known_addresses is None:
        return
    known = {page_of(address) or address for address in scope.known_addresses}
    for source in scope.every(Source):
        if (page_of(source.address) or source.address or source.id) not in known:
            fault = f'the address "{source.address}" is not in the context or the search results'
            advice = "remove the source, and mark its claims assumed"
            yield Problem(source, f"{fault}; {advice}", ("address",))


@rule("invalid")
def source_after_snapshot(scope: Scope) -> Problems:
    """A snapshot cannot rest on something that was read after it was recorded.

    Fails:
        market:
          recorded: 2026-03-02
          sources: [{id: src-survey, title: Survey, accessed: 2026-04-01}]
    """
    for market in scope.every(Market):
        for source in market.sources:
            if market.recorded and source.accessed and source.accessed > market.recorded:
                fault = f"{source.accessed} is after the recorded date, {market.recorded}"
                yield Problem(source, f"{fault}; correct one of them", ("accessed",))


@rule("gap")
def uncited_source(scope: Scope) -> Problems:
    """A source that no claim cites makes the research look deeper than it is.

    Fails:
        market:
          sources: [{id: src-survey, title: Survey}]
    """
    cited = scope.cited(Claim, "sources")
    for source in scope.every(Source):
        if source.id not in cited:
            yield Problem(source, f"no claim cites {named(source)}; cite it, or remove it")


@rule("gap", counts="claim/claims cites/cite a source")
def unsourced_claim(scope: Scope) -> Problems:
    """An assumption is allowed, but readers should know it is one, and what rests on it.

    Fails:
        market:
          claims: [{id: claim-idle, statement: Most drills sit idle., basis: assumed}]
    """
    for claim in scope.every(Claim):
        if claim.sources:
            yield MET
        else:
            yield Problem(claim, f"{named(claim)} cites no source; {_resting_on(claim, scope)}")


@rule("gap", counts="dated source/sources was/were read in the past year")
def stale_source(scope: Scope) -> Problems:
    """A page that was read more than a year ago may no longer say the same.

    Fails:
        market:
          sources: [{id: src-survey, title: Survey, accessed: 2020-03-01}]
    """
    stale = _stale(scope)
    for source in scope.every(Source):
        if scope.today and source.accessed:
            message = f"{named(source)} was last read on {source.accessed}; read it again"
            yield Problem(source, message, ("accessed",)) if source.id in stale else MET


@rule("gap", counts="sourced claim/claims has/have a source that is not stale")
def stale_claim(scope: Scope) -> Problems:
    """When all of a claim's sources are stale, so is whatever rests on it.

    Fails:
        market:
          claims: [{id: claim-idle, statement: Most drills sit idle., sources: [src-survey]}]
          sources: [{id: src-survey, title: Survey, accessed: 2020-03-01}]
    """
    if not scope.today:
        return
    stale = _stale(scope)
    for claim in (claim for claim in scope.every(Claim) if claim.sources):
        if stale.issuperset(claim.sources):
            fault = f"every source of {named(claim)} is stale"
            yield Problem(claim, f"{fault}; {_resting_on(claim, scope)}")
        else:
            yield MET


def _stale(scope: Scope) -> set[str]:
    return {
        source.id
        for source in scope.every(Source)
        if scope.today and source.accessed and scope.today - source.accessed > _SHELF_LIFE
    }


def _resting_on(claim: Claim, scope: Scope) -> str:
    """The items that cite a claim, then the requirements that meet the needs among them."""
    citing = scope.spec.citing(claim.id)
    direct = (entry.id for entry in citing)
    through_needs = (
        entry.id
        for need in citing
        if need.section == "needs"
        for entry in scope.spec.citing(need.id)
        if entry.family == "requirements"
    )
    found = list(islice(chain(direct, through_needs), _MOST_NAMED + 1))
    if not found:
        return "nothing rests on it"
    more = " and more" if len(found) > _MOST_NAMED else ""
    return f"it supports {', '.join(dict.fromkeys(found[:_MOST_NAMED]))}{more}"

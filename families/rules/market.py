"""Whether the picture of the market holds together."""

from families.market import Competitor, Market, Need, Opportunity, Segment
from families.rules.rule import Problem, Problems, Scope, folded, named, repeats, rule


@rule("invalid")
def review_not_after_snapshot(scope: Scope) -> Problems:
    """A snapshot cannot be due for review on or before the day it was recorded.

    Fails:
        market:
          recorded: 2026-03-02
          next_review: 2026-03-02
    """
    for market in scope.every(Market):
        if market.recorded and market.next_review and market.next_review <= market.recorded:
            fault = f"{market.next_review} is not after the recorded date, {market.recorded}"
            yield Problem(market, f"{fault}; choose a later day", ("next_review",))


@rule("gap")
def review_overdue(scope: Scope) -> Problems:
    """Markets move. Past its review date, the snapshot should not be taken on trust.

    Fails:
        market:
          next_review: 2020-09-01
    """
    for market in scope.every(Market):
        if scope.today and market.next_review and market.next_review < scope.today:
            message = f"the market was due for review on {market.next_review}; look at it again"
            yield Problem(market, message, ("next_review",))


@rule("invalid")
def size_upside_down(scope: Scope) -> Problems:
    """The low end of a range cannot be above its high end.

    Fails:
        market:
          segments: [{id: seg-renters, name: Renters, size_low: 9000, size_high: 4000}]
    """
    for segment in scope.every(Segment):
        low, high = segment.size_low, segment.size_high
        if low is not None and high is not None and low > high:
            message = f"{low:,} is above size_high, {high:,}; swap them"
            yield Problem(segment, message, ("size_low",))


@rule("gap")
def segment_without_need(scope: Scope) -> Problems:
    """A group with no need has no reason to buy.

    Fails:
        market:
          segments: [{id: seg-renters, name: Renters}]
    """
    in_need = scope.cited(Need, "segments")
    for segment in scope.every(Segment):
        if segment.id not in in_need:
            yield Problem(segment, f"{named(segment)} has no need; name it in one, or remove it")


@rule("invalid")
def duplicate_competitor_name(scope: Scope) -> Problems:
    """Two entries for one competitor split its ratings, and can disagree.

    Fails:
        market:
          competitors: [{id: comp-hire, name: Hire shops}, {id: comp-shops, name: hire shops}]
    """
    for competitor, first in repeats(scope.every(Competitor), lambda c: folded(c.name)):
        yield Problem(competitor, f"{named(first)} has the same name; merge them", ("name",))


@rule("gap")
def competitor_without_segment(scope: Scope) -> Problems:
    """A product competes only if some segment uses it.

    Fails:
        market:
          competitors: [{id: comp-hire, name: Hire shops}]
    """
    for competitor in scope.every(Competitor):
        if not competitor.segments:
            yield Problem(competitor, f"{named(competitor)} is in no segment; say who uses it")


@rule("invalid")
def duplicate_rating(scope: Scope) -> Problems:
    """A competitor has one rating for each capability.

    Fails:
        market:
          capabilities: [{id: cap-evenings, name: Evening pick-up}]
          competitors:
            - id: comp-hire
              name: Hire shops
              ratings:
                - {capability: cap-evenings, level: absent}
                - {capability: cap-evenings, level: strong}
    """
    for competitor in scope.every(Competitor):
        for rating, _ in repeats(competitor.ratings, lambda r: r.capability):
            yield Problem(rating, f'"{rating.capability}" is rated twice; keep one rating')


@rule("gap")
def unfounded_opportunity(scope: Scope) -> Problems:
    """An opportunity that rests on no need and no claim is a wish.

    Fails:
        market:
          opportunities: [{id: opp-evenings, statement: Nobody lends after hours.}]
    """
    for opportunity in scope.every(Opportunity):
        if not opportunity.needs and not opportunity.claims:
            message = f"{named(opportunity)} rests on nothing; cite a need or a claim"
            yield Problem(opportunity, message)

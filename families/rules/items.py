"""Rules that hold for every item, whatever its family."""

from itertools import permutations
from operator import attrgetter

from families.rules.rule import Problem, Problems, Scope, named, repeats, rule
from families.schema import Item, slots


@rule("invalid")
def blank_text(scope: Scope) -> Problems:
    """An item with no id, or with nothing to say what it is, cannot be cited or reviewed.

    Fails:
        market:
          needs: [{id: need-quick-answer, statement: " "}]
    """
    for kind in scope.places:
        naming = kind.named_by if issubclass(kind, Item) else None
        for name, slot in slots(kind).items():
            if slot.kind in ("text", "link") and (slot.required or name == naming):
                for record in scope.every(kind):
                    if not getattr(record, name).strip():
                        yield Problem(record, f'"{name}" is blank; fill it in', (name,))


@rule("invalid")
def duplicate_id(scope: Scope) -> Problems:
    """A link to an id that two items share could mean either.

    Fails:
        market:
          segments: [{id: clubs, name: Sports clubs}]
          needs: [{id: clubs, statement: Know who is coming.}]
    """
    for document in scope.spec.documents.values():
        for item, other in repeats(scope.items_of(document.places), attrgetter("id")):
            message = f"{named(other)} already has this id; give this one its own"
            yield Problem(item, message, ("id",))


@rule("gap", blocks=True)
def id_clash(scope: Scope) -> Problems:
    """Ids are unique across the specification, so that one is enough to name an item.

    Both items are reported. A run may not introduce a clash.

    Fails:
        brief:
          product: Toolshed
          goals: [{id: booking, statement: Members book without phoning.}]
        requirements:
          requirements: [{id: booking, statement: A member can book a tool.}]
    """
    items = {
        family: {item.id: item for item in scope.items_of(document.places)}
        for family, document in scope.spec.documents.items()
    }
    for family, other in permutations(items, 2):
        for shared in items[family].keys() & items[other].keys():
            fault = f"{named(items[other][shared])} in the {other} has the same id"
            yield Problem(items[family][shared], f"{fault}; rename the newer one", ("id",))

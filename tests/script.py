"""Short ways to write a repository's files and the scripted model's answers."""

from bot.sandbox.model_script import When
from tests import samples

REQUIREMENTS = "specifications/requirements.yaml"


def files(*families):
    """Some families of the sample specification, as a repository's files."""
    return {f"specifications/{name}.yaml": getattr(samples, name.upper()) for name in families}


def requirement(id="req-renew-loan", **fields):
    return {
        "id": id,
        "statement": "A borrower renews a loan once, if nobody is waiting.",
        "priority": "should",
        "goals": ["goal-tools-return"],
        **fields,
    }


def requirements(*items, **fields):
    """An answer that adds or replaces `items`, or else one requirement with these fields."""
    return {"requirements": list(items) or [requirement(**fields)]}


def verdicts(**doubts):
    """A judge that passes every criterion but those named, each as (verdict, *items)."""

    def answer(request):
        opinion = request.schema["properties"]["verdicts"]["items"]["properties"]
        return {"verdicts": [_verdict(name, doubts) for name in opinion["criterion"]["enum"]]}

    return When(lambda request: "verdicts" in request.schema["properties"], answer)


def meanwhile(action, answer):
    """An answer that arrives only after something else has happened."""

    def delayed(request):
        action()
        return answer

    return delayed


def _verdict(criterion, doubts):
    verdict, *items = doubts.get(criterion.replace("-", "_"), ["pass"])
    rationale = f"Scripted reasoning on {criterion}."
    return {"criterion": criterion, "rationale": rationale, "verdict": verdict, "items": items}

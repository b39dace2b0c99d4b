"""Specifications to derive pages from: a small one with any text, and one of any size."""

import json

from bot.pages.derived import derive
from families.specification import Specification

HOSTILE = [
    "a \"b\" 'c' [d] (e) {f} |g|",
    "end",
    '%%{init: {"theme": "dark"}}%% %% a',
    "a; #1; #quot; &amp; \\n",
    "`a` ``` **b** _c_ $$d$$",
    "設計 عربى 🎉 \ufb02°°60¶ß",
    "direction TB",
    "style a:#f00; fa:fa-user",
    "<img src=a> ![a](b) <!-- c",
    "1. a --> b\n---\n# c",
]


def specification(**families):
    """JSON is YAML, so each family is given as plain data."""
    return Specification(
        {
            f"specifications/{name}.yaml": json.dumps(data, indent=1, ensure_ascii=False).encode()
            for name, data in families.items()
        }
    )


def pages(spec):
    return {
        path.removeprefix("specifications/"): content.decode()
        for path, content in derive(spec).items()
    }


def every_family(text):
    """All eight families, with `text` in every field that takes words, and in one id."""

    def item(id, *fields, **more):
        return {"id": id, **dict.fromkeys(fields, text), **more}

    req = f"req {text}"
    return specification(
        brief={
            "product": text,
            "problem": text,
            "personas": [item("persona", "name", "description")],
            "goals": [item("goal", "statement", personas=["persona"])],
            "metrics": [item("metric", "name", "target", goals=["goal"])],
        },
        market={
            "capabilities": [item("capability", "name")],
            "competitors": [
                item("rival", "name", ratings=[{"capability": "capability", "level": "strong"}])
            ],
            "sources": [item("source", "title", "address")],
        },
        requirements={
            "requirements": [
                item(req, "title", "statement", "rationale", goals=["goal", f"no {text}"]),
                item("untitled", "statement", depends_on=[req], criteria=[item("ac", "statement")]),
            ]
        },
        journeys={
            "journeys": [
                item(
                    "journey",
                    *["name", "trigger", "outcome"],
                    steps=[item("step", "action", requirements=[req])],
                    failures=[{"step": "step", "condition": text, "recovery": text}],
                )
            ]
        },
        domain={
            "actors": [item("actor", "name")],
            "resources": [
                item(
                    "resource",
                    *["name", "description"],
                    owners=[{"actor": "actor", "role": "main"}],
                    fields=[{"name": text, "values": [text]}],
                    transitions=[{"source": text, "target": "done", "trigger": text}],
                )
            ],
            "relationships": [item("loop", "name", source="resource", target="resource")],
        },
        roadmap={"releases": [item("release", "name", "objective", requirements=[req])]},
        decisions={
            "decisions": [
                item("old", "title", "context", "choice", "options", affects=["ac"]),
                item(f"new {text}", "title", "choice", "consequences", supersedes=["old"]),
            ]
        },
        questions={"questions": [item("question", "question", "default", blocks=["release"])]},
    )


def large(count):
    """About twice `count` items: that many requirements, each with a criterion, and their links."""
    ids = [f"req-{n}" for n in range(count)]
    goals = [{"id": f"goal-{n}", "statement": f"Outcome {n} is reached."} for n in range(20)]
    requirements = [
        {
            "id": id,
            "title": f"Handle case {n}",
            "statement": f"When case {n} arises, the product handles it within two seconds.",
            "priority": "must",
            "goals": [f"goal-{n % 20}"],
            "depends_on": ids[n - 1 : n],
            "criteria": [{"id": f"ac-{n}", "statement": f"When {n} fails, then it is retried."}],
        }
        for n, id in enumerate(ids)
    ]
    releases = [{"id": f"release-{n}", "name": f"Release {n}"} for n in range(12)]
    for n, release in enumerate(releases):
        release["requirements"] = ids[n * count // 12 : (n + 1) * count // 12]
    return specification(
        brief={"product": "Large", "goals": goals},
        requirements={"requirements": requirements},
        roadmap={"releases": releases},
    )

"""The playbook that `fix` runs, made from those whose work is to be revised."""

from collections.abc import Iterable, Sequence

from bot.engine.config import Config
from bot.engine.playbook import NOTES, Playbook
from families.registry import FAMILIES
from families.specification import Specification


def owners(config: Config, spec: Specification, family: str, item: str) -> list[Playbook]:
    """The playbooks that write a family. A question or decision belongs with what it is about."""
    families = {family}
    if family in NOTES and item in spec.entries:
        families |= {
            spec.entries[id].family for id in spec.entries[item].links if id in spec.entries
        }
    return [playbook for name, playbook in config.playbooks.items() if name in families]


def revision(playbooks: Sequence[Playbook]) -> Playbook:
    outputs = _union(playbook.outputs for playbook in playbooks)
    return Playbook(
        name="fix",
        context=_union(playbook.reads for playbook in playbooks) or tuple(FAMILIES),
        outputs=tuple(family for family in FAMILIES if family in outputs) or NOTES[-1:],
        instructions="\n".join(playbook.instructions for playbook in playbooks),
    )


def _union(groups: Iterable[Iterable[str]]) -> tuple[str, ...]:
    return tuple(sorted({name for group in groups for name in group}))

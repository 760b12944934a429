"""The front matter as plain text, for `{{< meta KEY >}}` and `when-meta`."""

from collections.abc import Iterator

import yaml

from standarderror.generator.course.log import Log
from standarderror.generator.markdown.front_matter.yaml_nodes import compose, entries


def read_meta(header: str) -> dict[str, str]:
    """A nested value has a name such as `course.term`. Faults are reported elsewhere."""
    log = Log("")

    def values(node: yaml.Node | None, prefix: str) -> Iterator[tuple[str, str]]:
        for key, entry in entries(node, log).items():
            if isinstance(entry.node, yaml.MappingNode):
                yield from values(entry.node, f"{prefix}{key}.")
                continue
            items = entry.node.value if isinstance(entry.node, yaml.SequenceNode) else [entry.node]
            texts = (item.value for item in items if isinstance(item, yaml.ScalarNode))
            yield prefix + key, ", ".join(texts)

    return dict(values(compose(header, log), "")) if header else {}

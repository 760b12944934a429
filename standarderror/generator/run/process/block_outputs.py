"""The outputs of one block, which `clear_output` and `update_display` may change."""

from standarderror.generator.model.output import Output


class BlockOutputs:
    """What a notebook's cell would be showing by now."""

    def __init__(self) -> None:
        self._outputs: list[Output] = []
        self._places: dict[str, list[int]] = {}
        self._clear_at_next = False

    def add(self, output: Output, name: str = "", update: bool = False) -> None:
        """An update of what an earlier block showed is shown here, since that block is over."""
        if update and name in self._places:
            for place in self._places[name]:
                self._outputs[place] = output
            return
        if self._clear_at_next:
            self.clear(wait=False)
        if name:
            self._places.setdefault(name, []).append(len(self._outputs))
        self._outputs.append(output)

    def clear(self, wait: bool) -> None:
        self._clear_at_next = wait
        if not wait:
            self._outputs.clear()
            self._places.clear()

    def shown(self) -> tuple[Output, ...]:
        return tuple(self._outputs)

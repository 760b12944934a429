"""Seeding a lecture's process as its order asks, and choosing its script and screen."""

import os

from standarderror.generator.kernel.channel import Channel
from standarderror.generator.kernel.display.screen import Screen
from standarderror.generator.kernel.script import Script
from standarderror.generator.kernel.seeds.screen import BlankScreen
from standarderror.generator.kernel.seeds.script import VariedScript
from standarderror.generator.run.child.standarderror_seeds import start
from standarderror.generator.run.process.text import text_cleaner
from standarderror.generator.run.protocol import Order


def set_up(order: Order, scratch: str, channel: Channel) -> tuple[Script, Screen]:
    clean = text_cleaner(order.root)
    if order.variation is None:
        if order.seed is not None:
            start.start_in_lecture(order.seed, 0, scratch)
        return Script(order.path, order.root, channel), Screen(channel, clean)
    # Even with no `seed`, so that the same command gives the same findings.
    varied = order.variation
    start.start_in_lecture(order.seed, varied.shift, scratch, varied.top, varied.course)
    log = os.path.join(scratch, start.SHIFTED_SEEDS)
    return VariedScript(order.path, order.root, channel, log), BlankScreen(channel, clean)

"""The cell that seeds a notebook as the `seed` setting seeded the page."""

from standarderror.generator.model import nodes, words
from standarderror.generator.model.tree import walk

_RANDOM = '''\
def _seed(seed):
    """{says}

    {limit}
    """
    import random

    random.seed(seed)
'''
# The formula of run/child/standarderror_seeds/places.py.
_NUMPY = """
    import collections
    import hashlib
    import sys

    try:
        import numpy.random
    except ImportError:
        return
    turns = collections.Counter()

    def next_seed(bits):
        asker = sys._getframe(1).f_globals["__name__"]
        turns[asker] += 1
        turn = f"{seed} {asker} {turns[asker]}"
        return int.from_bytes(hashlib.shake_128(turn.encode()).digest(bits // 8), "big")

    numpy.random.seed(seed)
    numpy.random.bit_generator.randbits = next_seed
"""


def seeding_code(document: nodes.Document) -> str:
    """Empty for a lecture with no `seed`."""
    if (seed := document.front.seed) is None:
        return ""
    packages = {name for node in walk(document, nodes.Versions) for name, _ in node.versions}
    says = words.SEEDED_AS_ON_THE_PAGE.format(seed=seed)
    code = _RANDOM.format(says=says, limit=words.OTHER_NUMBERS_HERE)
    if packages - {"python"}:  # any of them may draw from numpy
        code += _NUMPY
    return f"{code}\n\n_seed({seed})"

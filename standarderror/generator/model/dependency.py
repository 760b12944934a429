"""What a result depends on: a question about the world, with the answer that it had."""

from collections.abc import Mapping
from typing import Literal

Kind = Literal[
    "file",  # its content
    "presence",  # whether it is a file, a folder or absent, and where it leads if it is a link
    "size",
    "permissions",
    "times",  # when it was modified
    "listing",  # the names in a folder
    "data listing",  # those, less lectures, pins and what the generator writes
    "module",  # what an import would find at FOLDER/NAME
    "shadows",  # the modules in a folder that hide standard or installed ones
    "variable",  # one environment variable
    "environment",  # all of them
    "data",  # all the course's data files
    "code",  # all the course's Python files
    "location",  # where the course is
    "unseen",  # something that cannot be checked without running, such as the network
]
# A kind and its subject. A path inside the course is relative to it, so it holds in any copy.
Dependency = tuple[Kind, str]
Dependencies = Mapping[Dependency, str]

ABSENT = "absent"
# No observation gives this answer, so a result that records it is never reused.
UNSETTLED = "unsettled"

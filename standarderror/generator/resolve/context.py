"""What the passes over one lecture share."""

from dataclasses import dataclass, field

from standarderror.generator.course.log import Log
from standarderror.generator.model.correction import Erratum
from standarderror.generator.model.course import Course
from standarderror.generator.model.lecture import Lecture
from standarderror.generator.model.names import Names
from standarderror.generator.model.nodes import Inlines
from standarderror.generator.model.rendering import Guard, LectureLink
from standarderror.generator.model.results import Run
from standarderror.generator.resolve.directory import Inquiry


@dataclass
class Context:
    """What the passes are given, and what they find besides the tree.

    `to_root` is the URL of the site's root from the page. `others` tells of the other lectures.
    """

    course: Course
    lecture: Lecture
    run: Run
    to_root: str
    log: Log
    others: Inquiry
    for_slides: bool = False  # whether the tree is for the deck, and not for the page

    # Every id on the page. An incomplete run may leave some unknown.
    anchors: set[str] = field(default_factory=set)
    are_anchors_known: bool = True
    # By label: a noun and a number such as ("Figure", "1"), and the words of a section's heading.
    numbers: dict[str, tuple[str, str]] = field(default_factory=dict)
    sections: dict[str, Inlines] = field(default_factory=dict)
    names: Names = field(default_factory=Names)
    links: list[LectureLink] = field(default_factory=list)
    # By its name beside the page: a picture's bytes, or a file's path in the course.
    media: dict[str, bytes | str] = field(default_factory=dict)
    # The files of the course that were read, copied or looked for.
    reads: set[str] = field(default_factory=set)
    # The anchors in this lecture's solutions, if those were withheld.
    withheld: Names | None = None
    errata: list[Erratum] = field(default_factory=list)
    guard: Guard = field(default_factory=Guard)
    minutes: int = 1
    directs_slides: bool = False  # whether the deck needs another tree than the page

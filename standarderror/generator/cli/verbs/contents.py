"""What a build says of the site's contents, so that the author can see what is public."""

from collections.abc import Iterator, Sequence

from standarderror.generator.site.model import Outline


def what_is_where(outlines: Sequence[Outline]) -> Iterator[str]:
    for outline in outlines:
        if outline.state == "withheld":
            yield f"{outline.source.path} is withheld until {outline.front.release}."
        elif outline.bundle:
            source = outline.source
            yield f"lectures/{source.slug}/{source.name}.zip holds:"
            yield from (f"   {path}" for path in (f"{source.name}.ipynb", *outline.bundle.files))

"""`[@key]` as author and year, linked to the list of references."""

from html import escape

from standarderror.generator.course.spelling import suggestion
from standarderror.generator.formats.html.markup import element, fragment_url
from standarderror.generator.formats.html.writer import Node, Rule, Writer
from standarderror.generator.markdown.tokens import Form
from standarderror.generator.site.model import RenderError, Work

_DEFAULT = "lectures/references.bib"


def prepare(writer: Writer) -> None:
    cited = [
        (token.meta["line"], item)
        for token in writer.all_tokens()
        if token.type == "citation"
        for item in token.meta["items"]
    ]
    if not cited:
        return
    from standarderror.generator.resolve.bibliography import Bibliography

    lecture = writer.lecture
    path = lecture.front.bibliography or writer.course.settings.bibliography or _DEFAULT
    writer.reads.add(path)
    required = [(line, item.key) for line, item in cited if item.form != "in text"]
    if not required and not (writer.course.root / path).is_file():
        return
    try:
        bibliography = Bibliography(path, (writer.course.root / path).read_bytes())
        mentioned = {item.key for _, item in cited}.intersection(bibliography.keys)
        if wanted := mentioned.union(key for _, key in required):
            writer.works = bibliography.works(wanted)
    except OSError as error:
        writer.report(
            lecture.front.lines.get("bibliography", cited[0][0]),
            f"the bibliography {path} cannot be read: {error.strerror}",
            "Put a BibTeX file there, or name yours with the setting `bibliography`.",
        )
    except RenderError as error:
        writer.problems.append(error.problem)
    else:
        for line, key in required:
            if key not in writer.works:
                keys = bibliography.keys
                advice = suggestion(key, keys) if keys else "Add an entry for it."
                writer.report(line, f"@{key} is not in {path}", advice)


def reference_list(writer: Writer) -> str:
    works = {work.anchor: work for work in writer.works.values()}
    items = [element("li", work.html, id=anchor) + "\n" for anchor, work in works.items()]
    return element("ul", "".join(items), class_="references") if items else ""


def _citation(writer: Writer, node: Node) -> str:
    html = []
    for item in node.token.meta["items"]:
        work = writer.works.get(item.key)
        name = escape(_name(work, item.form) if work else f"@{item.key}")
        if work and not writer.is_quiet:
            name = element("a", name, href=fragment_url(work.anchor), role="doc-biblioref")
        if item.form == "in text":
            return name
        locator = f", {escape(item.locator)}" if item.locator else ""
        html.append(f"{escape(item.prefix)} {name}{locator}".lstrip())
    return f"({'; '.join(html)})"


def _name(work: Work, form: Form) -> str:
    if form == "in text":
        return f"{work.authors} ({work.year})"
    return work.year if form == "year" else f"{work.authors} {work.year}"


RULES: dict[str, Rule] = {"citation": _citation}

"""Links, images and references, pointed at their places in the new course."""

import posixpath
import re
from collections.abc import Sequence
from urllib.parse import quote, unquote

from standarderror.generator.cli.importers.convert.labels import Label
from standarderror.generator.cli.importers.convert.page import Page, unconverted
from standarderror.generator.cli.importers.convert.pasted import paste
from standarderror.generator.cli.importers.documents import ENDINGS, MARKDOWN
from standarderror.generator.cli.importers.origin import folder_of, joined
from standarderror.generator.formats.markdown import escaping

_EXTERNAL = re.compile(r"(?i)(?!file:|project:|path:|attachment:|xref:)[a-z][a-z0-9+.-]+:|//")
_DOI = re.compile(r"(?:https?://(?:dx\.)?doi\.org/|doi:)?(10\.\d{4,9}/\S+)")
_IMAGE_ENDINGS = (".svg", ".png", ".gif", ".jpg", ".jpeg")


class BrokenLinkError(Exception):
    """A link that leads nowhere in the new course. The message says why."""


def link(text: str, url: str, page: Page, title: object = None) -> str:
    """A link may also name a label, as `[](#label)` and `[](label)` do in MyST."""
    try:
        label = page.survey.labels.find(unquote(url).removeprefix("#"), page.path)
        is_heading = page.survey.labels.on_page(unquote(url[1:]), page.path) not in (None, label)
        if label and not (url.startswith("#") and is_heading) and not _page_named(url, page):
            return reference(text, label, page)
        address = new_url(url, page)
    except BrokenLinkError as error:
        return (text or escaping.text(url)) + unconverted(str(error))
    is_file = not re.search(r"\.md(#|$)|^#", address) or _EXTERNAL.match(address)
    text = text or (escaping.text(url) if is_file else "")
    return f"[{text}]{escaping.destination(address, title)}"


def doi_links(keys: Sequence[str], page: Page) -> str:
    """MyST cites by DOI with no bibliography, and each becomes a link. Empty for other keys."""
    dois = [found[1] for key in keys if (found := _DOI.fullmatch(key))]
    if len(dois) < len(keys) or all(key.lower() in (page.survey.works or ()) for key in keys):
        return ""
    return "; ".join(
        f"[doi:{escaping.text(doi)}]{escaping.destination(f'https://doi.org/{doi}')}"
        for doi in dois
    )


def reference(text: str, label: Label, page: Page) -> str:
    """In `text`, `%s` and `{number}` stand for the number."""
    here, labels = label.page == page.path, page.survey.labels
    if label.kind == "tex":
        return f"\\eqref{{{label.anchor}}}"
    if label.kind == "numbered" and (here or not labels.is_shared(label)):
        if not text:
            return f"[@{label.anchor}]"
        if re.search(r"%s|\{number\}", text):
            return re.sub(r"%s|\{number\}", f"[-@{label.anchor}]", text).replace(
                "{name}", label.title
            )
    title = label.title or (escaping.text(label.name) if label.kind == "anchor" else "")
    if re.search(r"%s|\{number\}|\{name\}", text):  # Sections have no numbers here.
        text = ""
    return f"[{text or title}]{escaping.destination(_url_of(label, page))}"


def new_url(url: str, page: Page) -> str:
    """Raises BrokenLinkError. A file that the address names is noted, to be copied."""
    if data := re.fullmatch(r"data:(image/[\w+]+);base64,(.*)", url, re.DOTALL):
        return quote(paste({data[1]: unquote(data[2])}, page)) or url
    if url.startswith("doi:"):
        return f"https://doi.org/{url.removeprefix('doi:')}"
    if _EXTERNAL.match(url) or not url.strip("#"):
        return url or "#"
    if url.startswith("attachment:"):
        if name := page.attachments.get(unquote(url.removeprefix("attachment:"))):
            return quote(name)
        raise BrokenLinkError(f"the notebook holds no image `{url}`")
    path, _, fragment = re.sub(r"^(project|path):", "", url).partition("#")
    if target := _page_named(path, page) if path else page.path:
        return _url_in_page(target, unquote(fragment), page)
    if re.match(r"www\.[\w-]+\.", url):
        return f"https://{url}"
    return _file_url(unquote(path.partition("?")[0]), page) + (f"#{fragment}" if fragment else "")


def candidates(path: str, page: Page) -> list[str]:
    """Where a path may lead: from the page, from a file that it includes, or from the top."""
    path = path.replace("\\", "/")
    if path.startswith("/"):
        return [joined(top, path.lstrip("/")) for top in (page.survey.book.folder, ".")]
    return [joined(folder_of(each), path) for each in (page.path, *reversed(page.including))]


def _page_named(url: str, page: Page) -> str:
    """A page goes by its file's name, its old address, or its name with no ending."""
    survey = page.survey
    path = unquote(url.partition("?")[0])
    for named in candidates(path, page) if path and not url.startswith("#") else ():
        stem, ending = posixpath.splitext(named)
        stems = [stem] if ending.lower() in (*ENDINGS, ".html") else [named, joined(named, "index")]
        files = [named, *(each + end for each in stems for end in (*ENDINGS, ".Rmd"))]
        if ending in (".py", ".html") and survey.origin.has(named):
            files = [named]
        if found := next((each for each in files if each in survey.layout.pages), ""):
            return found
    return ""


def _url_in_page(target: str, fragment: str, page: Page) -> str:
    if not fragment:
        return quote(page.address(target))
    page.fragments.append((target, fragment))
    if label := page.survey.labels.on_page(fragment, target):
        return _url_of(label, page)
    if page.survey.alone and target != page.path:
        return f"{quote(page.address(target))}#{fragment.lower()}"
    where = "this page" if target == page.path else page.address(target)
    raise BrokenLinkError(f"this linked to `#{fragment}`, which is not in {where}")


def _url_of(label: Label, page: Page) -> str:
    if label.page == page.path:
        return f"#{label.anchor}"
    return quote(page.address(label.page)) + ("" if label.kind == "title" else f"#{label.anchor}")


def _file_url(path: str, page: Page) -> str:
    origin, places = page.survey.origin, candidates(path, page)
    if path.endswith(".*"):  # Sphinx chooses a format.
        places = [place[:-2] + ending for place in places for ending in _IMAGE_ENDINGS]
    file = next((place for place in places if origin.has(place)), places[0])
    if origin.has(file) and not file.lower().endswith(MARKDOWN):
        page.files.add(file)
        return quote(page.address(file))
    refusal = origin.refusal(file) or "is not a page of the course"
    is_drawn = refusal == "does not exist" and any(
        re.search(rf"""["'/]{re.escape(posixpath.basename(file))}["']""", code)
        for code in page.code
    )
    if is_drawn and posixpath.splitext(file)[1]:
        return quote(page.address(file))
    raise BrokenLinkError(f"this linked to `{path}`, which {refusal}")

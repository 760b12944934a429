"""What HTML holds besides words: its links, pictures and scripts, and what it loads."""

import base64
import mimetypes
import re
from collections.abc import Callable, Iterator
from html import escape
from pathlib import Path
from urllib.parse import unquote

from standarderror.generator.files import digest
from standarderror.generator.outputs.html.tree import Element, parse

_SOURCES = ("src", "poster", "data")
_MEDIA = ("image/", "audio/", "video/", "text/html")
_ELSEWHERE = re.compile(r"(?:https?:)?//(?:\{s\}\.)?([\w.-]+\w)", re.IGNORECASE)
# In a script or a style: `"https://...` or `url(//...`, but not a link within a quoted string.
_QUOTED_URL = re.compile(rf"""(?:(?<!\\)(?<!href=)["'`]|url\()(?={_ELSEWHERE.pattern})""")
_RANDOM = r"[0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12}"
# Attributes that neither show nor lead anywhere, or that are described by themselves.
_INERT = re.compile(r"id|class|for|name|rel|target|role|headers|srcdoc|(aria|data|xmlns)\b.*")


def embed_files(root: Element) -> list[str]:
    """Put each local picture, sound, film or page in its tag. Gives the paths that are left."""
    left = []
    for element in root.elements():
        for name in (*_SOURCES, "href"):
            url = element.attributes.get(name, "")
            if not url or re.match(r"#|//|[a-zA-Z][\w+.-]*:", url):
                continue
            path = Path(unquote(re.split("[?#]", url)[0]))
            mime = mimetypes.guess_type(path)[0] or ""
            if name == "href" or not mime.startswith(_MEDIA) or not path.is_file():
                left.append(url)
                continue
            if element.tag == "iframe" and mime == "text/html":
                element.attributes["srcdoc"] = path.read_text(encoding="utf-8", errors="replace")
                del element.attributes[name]
            else:
                encoded = base64.b64encode(path.read_bytes()).decode()
                element.attributes[name] = f"data:{mime};base64,{encoded}"
            pairs = (f' {key}="{escape(value)}"' for key, value in element.attributes.items())
            element.start = f"<{element.tag}{''.join(pairs)}>"
    return left


def clean_paths(root: Element, clean: Callable[[str], str]) -> None:
    """Take the author's folders out of tags and scripts, as they are taken out of all words."""

    def cleaned(text: str) -> str:
        # Line by line, because `clean` drops the last line end, which may be a space in HTML.
        return "\n".join(map(clean, text.split("\n"))) if "/" in text or "\\" in text else text

    for element in root.elements():
        element.start = cleaned(element.start)
        element.attributes = {name: cleaned(value) for name, value in element.attributes.items()}
        element.children = [
            cleaned(child) if isinstance(child, str) else child for child in element.children
        ]


def with_frames(root: Element) -> Iterator[Element]:
    """Every element, and those of the pages that it holds in frames."""
    for element in root.elements():
        yield element
        if page := element.attributes.get("srcdoc"):
            framed = parse(page)
            framed.tag = "srcdoc"
            yield from with_frames(framed)


def hosts_of(elements: list[Element]) -> tuple[str, ...]:
    hosts: set[str] = set()
    for element in elements:
        names = (*_SOURCES, "srcset", *["href", "xlink:href"] * (element.tag != "a"))
        urls = (element.attributes.get(name, "").strip() for name in names)
        hosts.update(found[1] for url in urls if (found := _ELSEWHERE.match(url)))
        code = element.text() if element.tag in ("script", "style") else ""
        hosts.update(_QUOTED_URL.findall(code + element.attributes.get("style", "")))
    return tuple(sorted({host.lower() for host in hosts} - {"www.w3.org"}))


def features_of(elements: list[Element]) -> tuple[str, ...]:
    """A line for each link, picture, script and styled element, less its generated ids."""
    ids = {each.attributes.get("id", "") for each in elements}
    # A script can draw from the `data-` attributes.
    has_script = any(each.tag == "script" for each in elements)

    def steady(text: str) -> str:
        text = without_noise(re.sub(_RANDOM, "*", " ".join(text.split())))
        return re.sub(r"[\w-]{4,}", lambda word: "*" if word[0] in ids else word[0], text)

    def brief(text: str) -> str:
        return text if len(text) <= 200 else f"sha256:{digest(text.encode())[:16]}"

    features = []
    for element in elements:
        if element.tag in ("script", "srcdoc"):
            code = steady(element.text()) if element.tag == "script" else steady(_seen(element))
            features += [f"{element.tag} sha256:{digest(code.encode())[:16]}"] * bool(code)
        elif element.tag not in ("link", "meta", "style"):
            features += [
                f"{element.tag} {name}={brief(value if name == 'src' else steady(value))}"
                for name, value in sorted(element.attributes.items())
                if not _INERT.fullmatch(name) or (has_script and name.startswith("data-"))
            ]
    return tuple(features)


def without_noise(text: str) -> str:
    """A float's last digits differ between machines, and no reader can see them in a style."""
    return re.sub(r"(?<![\w.])\d+\.\d{10,}", lambda number: f"{float(number[0]):.10g}", text)


def _seen(page: Element) -> str:
    visible = (each for each in page.elements() if each.tag not in ("script", "style"))
    return " ".join(child for each in visible for child in each.children if isinstance(child, str))

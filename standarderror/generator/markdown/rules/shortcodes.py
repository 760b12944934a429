"""Quarto's `{{< name arguments >}}`. An `include` has been replaced before any rule runs."""

import re
import shlex
from html import escape
from urllib.parse import parse_qs, urlsplit

from standarderror.generator.course.spelling import suggestion
from standarderror.generator.markdown.rules.adapter import LineState

SHORTCODE = re.compile(r"\{\{<\s*+(?P<name>[^\s<>]++)(?P<arguments>[^<>]{0,2000}+)>\}\}")
_ESCAPED = re.compile(r"\{(\{\{<[^<>]{0,2000}+>\}\})\}")
_KNOWN = ("include", "kbd", "meta", "pagebreak", "video")


def shortcode(state: LineState, silent: bool) -> bool:
    escaped = _ESCAPED.match(state.src, state.pos, state.posMax)
    if not (found := escaped or SHORTCODE.match(state.src, state.pos, state.posMax)):
        return False
    if not silent and escaped:
        state.append_pending(escaped[1])
    elif not silent and (fault := _expand(state, found["name"], split_words(found["arguments"]))):
        state.reading.warn(state.line, f"{fault[0]}, and shows as text", fault[1])
        return False
    state.pos = found.end()
    return True


def split_words(arguments: str) -> list[str]:
    lexer = shlex.shlex(arguments, posix=True)
    lexer.whitespace_split, lexer.commenters, lexer.escape = True, "", ""
    try:
        return list(lexer)
    except ValueError:  # a quote that is not closed
        return arguments.split()


def _expand(state: LineState, name: str, words: list[str]) -> tuple[str, str] | None:
    """Add what the shortcode stands for, or else return a message and advice."""
    first = words[0] if words else ""
    named = dict(word.split("=", 1) for word in words if re.match(r"[\w-]+=", word))
    match name:
        case "meta" if first in state.reading.meta:
            state.append_pending(state.reading.meta[first])
        case "meta":
            return f"the front matter has no `{first}` for this shortcode", "Add it there."
        case "kbd" if words:
            keys = [word for word in words if word.partition("=")[0] not in named]
            keys += [f"{value} ({system})" for system, value in named.items()]
            _add_html(state, ", ".join(f"<kbd>{escape(key)}</kbd>" for key in keys))
        case "video" if words:
            _add_html(state, _video(named.get("src", first), named))
        case "pagebreak" | "include":
            return f"this `{name}` does not stand alone", "Give it a paragraph of its own."
        case "kbd" | "video":
            return f"this `{name}` names nothing", f"Write it as {{{{< {name} WHAT >}}}}."
        case _:
            return f"the shortcode `{name}` is unknown", suggestion(name, _KNOWN)
    return None


def _add_html(state: LineState, html: str) -> None:
    state.push("html_inline", "", 0).content = html


def _video(url: str, named: dict[str, str]) -> str:
    """A player, and a link for print and for the readers of Markdown that drop players."""
    title, start = escape(named.get("title", "")), named.get("start", "")
    query = f"?start={start}" if start.isdecimal() else ""
    if found := re.match(r"https?://(?:www\.|m\.)?youtu(?:be\.com|\.be)/(?:\w+/)?([\w-]+)", url):
        name = parse_qs(urlsplit(url).query).get("v", [found[1]])[0]
        player = f"https://www.youtube-nocookie.com/embed/{name}{query}"
    elif found := re.match(r"https?://(?:www\.)?vimeo\.com/(\d+)", url):
        player = f"https://player.vimeo.com/video/{found[1]}"
    else:
        is_file = re.search(r"(?i)\.(mp4|m4v|mov|webm|ogg|ogv)$", url.partition("?")[0])
        player = "" if is_file or "//" not in url else url
    link = f'<a href="{escape(url)}">{title or escape(url)}</a>'
    if player:
        frame = f'src="{escape(player)}" title="{title or escape(url)}" loading="lazy"'
        return f'<span class="video"><iframe {frame} allowfullscreen></iframe>{link}</span>'
    file = f'<video src="{escape(url)}" controls preload="metadata"></video>'
    return f'<span class="video">{file}{link}</span>'

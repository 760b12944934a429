"""Finds the formula that starts at a place. Prices and escaped brackets stay text."""

import re

from standarderror.generator.markdown.code.marks import VALUE_START
from standarderror.generator.markdown.code.options import LABEL

_VALUE = rf"`{VALUE_START}[^`]*+`"
_LABEL = rf"(?:\s*+\{{ *#(?P<label>{LABEL}) *\}})?"
_NO_LABEL = "(?P<label>)"


def _braces(depth: int) -> str:
    return rf"\{{(?:\\.|{_VALUE}|[^{{}}\\`]{'|' + _braces(depth - 1) if depth else ''})*+\}}"


# A `$` inside `\text{...}` opens a formula of its own, and closes nothing.
_TEX = rf"(?P<tex>(?:\\(?:text[a-z]*|[mhf]box) *{_braces(3)}|\\.|{_VALUE}|[^$`\\])++)"
_NO_NUMBER = rf"(?!\d|`{VALUE_START})"
# No space just inside the signs, and no number just outside them.
_INLINE = rf"(?:(?<!\d)\$|\$(?=[\\^_]))(?!\s){_TEX}(?<!\s)\${_NO_NUMBER}{_NO_LABEL}"
_LOOSE = rf"\${_TEX}\$(?!\$){_NO_LABEL}"
_DISPLAY = rf"\$\$(?P<tex>(?:\\.|{_VALUE}|[^$\\]|\$(?!\$))++)\$\${_LABEL}"
_ROUND = rf"\\\((?P<tex>(?:\\[^()]|{_VALUE}|[^`\\])++)\\\){_NO_LABEL}"
_SQUARE = rf"\\\[(?P<tex>(?:\\[^][]|{_VALUE}|[^`\\])++)\\\]{_LABEL}"
_REFERENCE = rf"(?P<tex>\\(?:eq)?ref\{{[^{{}}\n]+\}}){_NO_LABEL}"

_MATHS_ENVIRONMENT = (
    r"[A-Za-z]*(?:align|gather|equation|multline|array|matrix|cases|split|math|CD)[a-z]*\*?"
)
BEGIN = re.compile(rf"\\begin\{{(?P<name>{_MATHS_ENVIRONMENT})\}}")
_WHOLE = rf"(?P<tex>.*\\end\{{[^{{}}]*\}}){_LABEL}"
_TRAILING_LABEL = _LABEL

_COMMAND = r"(?<!\\)\\[A-Za-z]"
_SCRIPT = r"\^|(?<=[^\s\\])_(?=\S)"
# Three letters that are no function's name or acronym, or letters of another script.
_WORD = r"(?<![\w{])[A-Za-z][a-z]{2,}(?![\w({\[^])|[^\W\d_A-Za-z\u0370-\u03ff]"
_SHORT_WORD = r"(?<!\S)[A-Za-z]{2,}(?!\S)"
_NUMBER = rf"\s*(?:[-+.]?\d|`{VALUE_START})"


def find_formula(text: str, start: int, end: int) -> tuple[re.Match[str], bool] | None:
    """A match with the groups `tex` and `label`, and whether the formula is displayed."""
    if text.startswith("$$", start, end):
        found, display = _match(_DISPLAY, text, start, end), True
    elif text.startswith("$", start, end):
        found, display = _match(_INLINE, text, start, end) or _loose(text, start, end), False
    elif text.startswith("\\(", start, end):
        found, display = _round(text, start, end), False
    elif text.startswith("\\[", start, end):
        found, display = _square(text, start, end), True
    elif begin := BEGIN.match(text, start, end):
        found, display = _environment(begin, end), True
    else:
        found, display = _match(_REFERENCE, text, start, end), False
    return (found, display) if found else None


def _match(pattern: str, text: str, start: int, end: int) -> re.Match[str] | None:
    """Compiles on first use: these patterns are slow to make, and most lectures need few."""
    return re.compile(pattern, re.DOTALL).match(text, start, end)


def _without_values(tex: str) -> str:
    return re.sub(_VALUE, "0", tex)


def _loose(text: str, start: int, end: int) -> re.Match[str] | None:
    """`$ x $` and `$\\pm$3` are maths only if they could not be the words between two prices."""
    if not (found := _match(_LOOSE, text, start, end)):
        return None
    tex = _without_values(found["tex"])
    before, after = text[max(0, start - 2) : start], text[found.end() : found.end() + 1]
    is_price = re.match(_NUMBER, tex) or before.strip()[-1:].isdigit()
    has_words = re.search(_WORD, re.sub(r"\\[A-Za-z]+|\{[^{}]*\}", "", tex))
    if re.search(_COMMAND, tex):
        return None if is_price and has_words else found
    opens_another = tex[-1].isspace() and _match(_INLINE, text, found.end() - 1, end)
    if has_words or opens_another or (is_price and _match(_NUMBER, text, found.end(), end)):
        return None
    if re.search(_SCRIPT, tex):
        return found
    if tex == tex.strip() or re.search("[A-Za-z0-9`]", before[-1:] + after):
        return None
    is_wordy = (is_price or re.search(_SHORT_WORD, tex)) and not re.search("[=<>]", tex)
    has_letter = re.search(r"[^\W\d]", tex) and not is_wordy
    return found if has_letter or re.search(r"\\[$%{|]", tex) else None


def _round(text: str, start: int, end: int) -> re.Match[str] | None:
    """Text in `\\(see above\\)` and `file\\(s\\)`."""
    if not (found := _match(_ROUND, text, start, end)):
        return None
    tex = _without_values(found["tex"])
    if re.search(_COMMAND, tex) or re.search(_SCRIPT, tex) or "=" in tex:
        return found
    is_suffix = text[start - 1 : start].isascii() and text[start - 1 : start].isalpha()
    return None if re.search(_WORD, tex) or is_suffix or "$" in tex else found


def _square(text: str, start: int, end: int) -> re.Match[str] | None:
    """Text in `\\[1\\]`, `\\[sic\\]` and `\\[0, $n$\\]`, where Markdown needs the backslashes."""
    if not (found := _match(_SQUARE, text, start, end)):
        return None
    tex = _without_values(found["tex"])
    if tex[0] == "\n" == tex[-1]:
        return found
    if "$" in re.sub(r"\\\$|\{[^{}]*\}", "", tex):
        return None
    is_set_off = tex[0].isspace() or text[start - 1 : start] in ("", "\n")
    has_sign = re.search(_SCRIPT, tex) or (is_set_off and re.search("[=<>+]", tex))
    return found if re.search(_COMMAND, tex) or (has_sign and not re.search(_WORD, tex)) else None


def _environment(begin: re.Match[str], end: int) -> re.Match[str] | None:
    depth = 0
    marks = re.compile(rf"\\(begin|end)\{{{re.escape(begin['name'])}\}}")
    for mark in marks.finditer(begin.string, begin.start(), end):
        depth += 1 if mark[1] == "begin" else -1
        if depth > 5:
            break  # Probably many unclosed formulas. Searching to the end for each would be slow.
        if depth == 0 and (label := _match(_TRAILING_LABEL, begin.string, mark.end(), end)):
            return _match(_WHOLE, begin.string, begin.start(), label.end())
    return None

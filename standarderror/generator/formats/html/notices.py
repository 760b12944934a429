"""Problems, shown in a preview where they occur."""

import shlex
from html import escape

from standarderror.generator.formats.html.markup import element
from standarderror.generator.model.problems import Detail, Problem


def notice(problem: Problem) -> str:
    place = element("code", escape(f"{problem.path}:{problem.line}"))
    html = element("p", f"{element('strong', escape(problem.message))} {place}")
    if problem.details:
        html += element("pre", "\n".join(map(_detail, problem.details)))
    if problem.cause:
        html += element("p", escape(problem.cause))
    if problem.advice:
        words = shlex.join(("standarderror", *problem.command))
        command = element("code", escape(words)) if problem.command else ""
        html += element("p", f"{escape(problem.advice)} {command}")
    style = "notice mild" if problem.warning else "notice"
    return element("div", html, class_=style, role="status")


def _detail(detail: Detail) -> str:
    html, done = [], 0
    for start, end in sorted(detail.marks):
        start = max(start, done)
        html += [escape(detail.text[done:start]), element("mark", escape(detail.text[start:end]))]
        done = max(start, end)
    line = element("span", "".join(html) + escape(detail.text[done:]), class_=detail.style)
    return f"{line}\n{element('span', escape(detail.note), class_='new')}" if detail.note else line

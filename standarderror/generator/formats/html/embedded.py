"""HTML that code made, in a sandboxed frame, so that its styles and scripts stay inside."""

from standarderror.generator.formats.html.markup import element, text
from standarderror.generator.model import nodes, words

# Without allow-same-origin, a script in the frame cannot reach the page.
_SANDBOX = "allow-scripts allow-popups allow-popups-to-escape-sandbox"
# The frame reports its size, and is told the colour scheme. See outputs/html/page.py.
_LINK = """{const f=document.currentScript.previousElementSibling,p=document.documentElement,
m=matchMedia("(prefers-color-scheme: dark)"),tell=()=>f.contentWindow.postMessage(
{dark:p.dataset.theme?p.dataset.theme=="dark":m.matches},"*");
addEventListener("message",e=>{if(e.source==f.contentWindow&&e.data?.height>=0){
f.height=Math.min(e.data.height,4e3);f.style.setProperty("--tall",+e.data.height+"px");
f.style.setProperty("--wide",Math.max(f.clientWidth,e.data.width||0)+"px")}});
f.addEventListener("load",tell);m.addEventListener("change",tell);
new MutationObserver(tell).observe(p,{attributeFilter:["data-theme"]})}"""


def embedded(node: nodes.Embedded) -> str:
    common = {"title": node.alt or words.OUTPUT, "height": node.height}
    if node.source:  # another site's page, which the browser keeps apart as it is
        sandbox = f"{_SANDBOX} allow-same-origin"
        html = element(
            "iframe", "", src=node.source, sandbox=sandbox, allowfullscreen=True, **common
        )
    else:
        html = element("iframe", "", src=node.address.on_page, sandbox=_SANDBOX, **common)
        html += element("script", _LINK)
    return element("div", html, class_="embedded") + "\n"


def remark(node: nodes.Remark) -> str:
    return element("p", text(node.text), class_="remark") + "\n"

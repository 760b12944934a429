"""The page that an output's frame shows."""

import re

# On paper it keeps the layout that it had on the screen, shrunk to fit. tan(atan2(a, b)) is a / b.
# Libraries follow Jupyter's theme through its variables, so ours are given under those names.
_HEAD = """<!doctype html><meta charset="utf-8"><meta name="robots" content="noindex">
<meta name="viewport" content="width=device-width"><base target="_blank"><style>
:root{color-scheme:light dark;--jp-content-font-color0:light-dark(#1f2023,#dfddd8);
--jp-content-font-color1:var(--jp-content-font-color0);--jp-border-color2:light-dark(#e2ddd3,#33373f);
--jp-content-font-color2:light-dark(#5f6066,#a3a5ab);--jp-content-font-color3:var(--jp-content-font-color2);
--jp-layout-color0:light-dark(#fdfcfa,#16181c);--jp-layout-color1:var(--jp-layout-color0);
--jp-layout-color2:light-dark(#f5f2ec,#1f2228);--jp-layout-color3:var(--jp-border-color2)}
body{display:flow-root;margin:0;color:var(--jp-content-font-color0);
font:14px/1.45 system-ui,sans-serif}
:where(table){border-collapse:collapse}:where(td,th){padding:.3em .6em}
:where(a){color:light-dark(#9c3520,#f0a088)}:where(img,video,iframe){max-width:100%}
@media print{:root{color-scheme:light!important;overflow:hidden}body{box-sizing:border-box;
width:var(--wide);zoom:min(1,tan(atan2(100vw,var(--wide))))}}</style>"""
_PLATE = "<style>:root{color-scheme:light!important;background:#fdfcfa}body{padding:8px}</style>"
# The other end is in formats/html/embedded.py. scikit-learn keeps its theme in a class.
_LINK = """<script>{const r=document.documentElement,say=()=>{
if(matchMedia("print").matches)return;r.style.setProperty("--wide",r.scrollWidth+"px");
parent.postMessage({width:r.scrollWidth,height:
Math.ceil(r.getBoundingClientRect().height)+(r.scrollWidth>r.clientWidth?17:0)},"*")};
new ResizeObserver(say).observe(r);addEventListener("message",e=>{if(e.source!=parent)return;
const t=e.data.dark?"dark":"light";r.style.colorScheme=r.dataset.theme=t;say();
for(const d of document.querySelectorAll(".sk-top-container")){
d.classList.remove("light","dark");d.classList.add(t)}})}</script>"""
_HAS_COLOURS = re.compile(
    r"color\s*[:=]|background|<(?:svg|img|canvas|script|iframe)\b", re.IGNORECASE
)
_FOLLOWS_THEME = re.compile(r"--jp-|prefers-color-scheme")


def page_of(html: str) -> str:
    """HTML that chose its colours for a white page keeps a light plate on a dark one."""
    needs_plate = _HAS_COLOURS.search(html) and not _FOLLOWS_THEME.search(html)
    return f"{_HEAD}{_PLATE if needs_plate else ''}{_LINK}\n<body>{html}\n"

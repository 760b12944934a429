"""A chart or an animation: a frame on the screen, and what stands for it on paper."""

from standarderror.generator.formats.html.embedded import embedded, remark
from standarderror.generator.formats.html.markup import attributes, element, text
from standarderror.generator.model import nodes, words


def interactive(node: nodes.Interactive) -> str:
    frame, still = node.frame, node.still
    if still:
        size = attributes(width=still.width, height=still.height)
        named = attributes(src=still.address.on_page, alt=still.alt or words.FIGURE)
        stand_in = f"<img{named}{size}>"
    else:
        stand_in = element("p", text(frame.alt)) if frame.alt else ""
    # Paper needs the whole address, which the course may not have.
    url = frame.address.elsewhere if "://" in frame.address.elsewhere else frame.address.on_page
    link = element("a", text(words.OPEN_OUTPUT), href=url)
    html = embedded(frame) + element("div", stand_in + element("p", link), class_="still")
    notes = "".join(map(remark, node.remarks))
    return element("div", html + notes, class_="interactive") + "\n"

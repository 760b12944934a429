// Gives a slide's frames their pages, which the deck carries with each chart library once.
const carried = JSON.parse(document.getElementById("deck:frames").textContent);

function fillFrames(slide) {
  for (const frame of slide.querySelectorAll('iframe[src^="about:blank#"]:not([srcdoc])')) {
    let page = carried.pages[frame.getAttribute("src").split("#")[1]];
    for (const [path, code] of Object.entries(carried.libraries)) {
      const url = () => `data:text/javascript;charset=utf-8,${encodeURIComponent(code)}`;
      page = page.replace(/\x3cscript src="(?:\.\.\/)*([^"]*)"/g, (tag, src) => (src === path ? `\x3cscript src="${url()}"` : tag));
    }
    frame.srcdoc = page;
  }
}

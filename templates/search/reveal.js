// On the page that a result leads to: unfolds the words that were found, and goes to them.
import { settings } from "./index.js";
import { densest, stretches } from "./words.js";

const HEADING = ":is(h1, h2, h3, h4, h5, h6)[id]";

function textNodesAfter(heading) {
  const walker = document.createTreeWalker(document.querySelector(".prose") ?? document.body);
  if (heading) walker.currentNode = heading;
  const nodes = [];
  for (let node; (node = walker.nextNode()) && !node.matches?.(HEADING); ) {
    if (node.nodeType === Node.TEXT_NODE && !node.parentNode.closest("nav, .fold > summary")) nodes.push(node);
  }
  return nodes;
}

export async function reveal(words) {
  const { rules } = await settings();
  let offset = 0;
  const hits = textNodesAfter(document.getElementById(decodeURIComponent(location.hash.slice(1)))).flatMap((node) => {
    const before = offset;
    offset += node.length;
    return stretches(node.data, words, rules).map(([start, end, word]) => {
      const range = new Range();
      range.setStart(node, start);
      range.setEnd(node, end);
      return [before + start, before + end, word, range];
    });
  });
  if (!hits.length) return;
  const ranges = hits.map((hit) => hit[3]);
  for (const range of ranges) range.startContainer.parentNode.closest(".fold")?.setAttribute("open", "");
  // Only the best hit opens a solution or chooses a tab.
  const best = densest(hits)[3];
  for (let box = best.startContainer.parentElement; box; box = box.parentElement) {
    if (box.matches("details")) box.open = true;
    if (box.matches(".tab")) box.previousElementSibling.control.checked = true;
  }
  CSS.highlights?.set("found", new Highlight(...ranges));
  best.startContainer.parentElement.scrollIntoView({ block: "nearest", behavior: "instant" });
  const { top } = best.getBoundingClientRect();
  if (top < 0 || top > innerHeight * 0.75) scrollBy({ top: top - innerHeight / 2, behavior: "instant" });
}

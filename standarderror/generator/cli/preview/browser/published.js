// Puts the picture from the last build beside each figure that has drifted.
const DRIFTED = /^(the|this block's) .* drifted$/;
const blocks = (page) => [...page.querySelectorAll(".block")];
const files = (pictures) => pictures.map((each) => each.querySelector("img").getAttribute("src")).join();
const words = (block, selector) => block.querySelector(selector)?.textContent;

// A block without a label has its position as its id, which holds only while none is added.
function counterpart(block, old) {
  const candidates = blocks(old);
  const sameId = candidates.find(({ id }) => id === block.id);
  if (sameId && !block.id.includes(":")) return sameId;
  for (const selector of [".listing", "figcaption"]) {
    const same = candidates.filter((each) => words(each, selector) && words(each, selector) === words(block, selector));
    if (same.length === 1) return same[0];
  }
  return candidates.length === blocks(document).length ? sameId : undefined;
}

function side(label, pictures) {
  const box = document.createElement("div");
  const heading = Object.assign(document.createElement("p"), { className: "label", textContent: label });
  box.append(heading, ...pictures);
  return box;
}

function copied(picture, base) {
  const copy = document.importNode(picture, true);
  for (const name of ["src", "srcset"]) {
    for (const each of copy.querySelectorAll(`[${name}]`)) each.setAttribute(name, new URL(each.getAttribute(name), base));
  }
  return copy;
}

export async function showPublishedPictures(page) {
  const notices = [...document.querySelectorAll(".notice")].filter((each) => DRIFTED.test(words(each, "strong")));
  if (!notices.length) return;
  const response = await fetch(`/_preview/published/${page}`).catch(() => null);
  if (!response?.ok) return;
  const old = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const notice of notices) {
    const block = blocks(document).findLast((each) => each.compareDocumentPosition(notice) & Node.DOCUMENT_POSITION_FOLLOWING);
    const before = [...((block && counterpart(block, old))?.querySelectorAll("picture") ?? [])];
    const now = [...(block?.querySelectorAll("picture") ?? [])];
    if (!before.length || !now.length || files(before) === files(now) || block.querySelector(".preview-pair")) continue;
    const pair = Object.assign(document.createElement("div"), { className: "preview-pair" });
    now[0].before(pair);
    pair.append(side("Last published", before.map((each) => copied(each, response.url))), side("Now", now));
  }
}

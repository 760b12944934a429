// Says where a computed value, a checked claim or a typed number came from, and how it fared
// under other seeds.
// A formula answers for all its values, as assistive technology cannot reach into one.
const MARKS = ".value:not(math *), math:has(.value), .claim, .literal";
const TITLES = {
  value: "Computed value",
  claim: "Checked claim",
  literal: "Typed by the author, not computed",
};
const KEY = "Each dot is another seed. The line is the value on this page.";

const create = (tag, properties) => Object.assign(document.createElement(tag), properties);
const panel = create("div", { className: "provenance", popover: "manual", role: "dialog", tabIndex: -1 });
let asked = null;
let timer;

// The sentence beside a picture says the same, so screen readers skip it.
function picture(height, shapes) {
  const innerHTML = `<svg width="300" viewBox="0 0 300 ${height}">${shapes.join("")}</svg>`;
  return create("div", { innerHTML, ariaHidden: "true" });
}

// The page's value and then each run's, from 0 to 100. Runs that are close pile up.
function spread(runs) {
  const [here, ...others] = runs.split(" ").map((at) => 5 + 2.9 * at);
  const piles = [];
  const levels = others.map((x) => (piles[Math.round(x / 8)] = (piles[Math.round(x / 8)] ?? 0) + 1));
  const step = Math.min(7, 42 / Math.max(...levels));
  const base = Math.max(...levels) * step + 10;
  const dots = others.map((x, n) => `<circle cx="${x}" cy="${base - 5 - (levels[n] - 1) * step}" r="3"/>`);
  const lines = `<path class="axis" d="M0 ${base}h300"/><path class="here" d="M${here} 0v${base + 4}"/>`;
  return [picture(base + 4, [lines, ...dots]), create("p", { className: "key", textContent: KEY })];
}

function tally(fraction) {
  const [held, runs] = fraction.split("/").map(Number);
  const step = Math.min(13, 300 / runs);
  const dot = (_, n) => `<circle class="${n < held ? "" : "failed"}" cx="${(n + 0.5) * step}" cy="5" r="${step / 3}"/>`;
  return picture(10, Array.from({ length: runs }, dot));
}

function origin({ dataset: { expression, code, corrected, seeds, runs, held } }) {
  const lines = expression ? [create("code", { textContent: expression })] : [];
  if (corrected) lines.push(create("p", { className: "corrected", textContent: corrected }));
  if (seeds) lines.push(create("p", { className: "seeds", textContent: seeds }));
  if (runs) lines.push(...spread(runs));
  if (held) lines.push(tally(held));
  if (code === "hidden") lines.push(create("p", { textContent: "The code behind it is hidden." }));
  else if (code) lines.push(create("a", { href: code, textContent: "Go to the code" }));
  return lines;
}

function open(mark) {
  close();
  asked = mark;
  const results = mark.matches("math") ? [...mark.querySelectorAll(".value")] : [mark];
  panel.ariaLabel = TITLES[results[0].classList[0]];
  panel.replaceChildren(
    create("p", { className: "label", textContent: panel.ariaLabel }),
    ...results.flatMap(origin),
  );
  mark.classList.add("asked");
  panel.style.left = "0";
  panel.showPopover();
  const box = [...results[0].getClientRects()].at(-1);
  const room = document.body.clientWidth - panel.offsetWidth - 8;
  const fitsBelow = box.bottom + panel.offsetHeight + 6 < innerHeight;
  const top = fitsBelow ? box.bottom + 6 : mark.getBoundingClientRect().top - panel.offsetHeight - 6;
  panel.style.left = `${scrollX + Math.max(8, Math.min(box.left - 14, room))}px`;
  panel.style.top = `${scrollY + top}px`;
}

function close() {
  clearTimeout(timer);
  if (!asked) return;
  if (panel.contains(document.activeElement)) asked.focus({ preventScroll: true });
  panel.hidePopover();
  asked.classList.remove("asked");
  asked = null;
}

function ask(mark) {
  open(mark);
  (panel.querySelector("a") ?? panel).focus({ preventScroll: true });
}

function leavesPanel({ target, shiftKey }) {
  const links = [...panel.querySelectorAll("a")];
  return !links.includes(target) || target === links.at(shiftKey ? 0 : -1);
}

document.querySelector("main").append(panel);
for (const mark of document.querySelectorAll(MARKS)) {
  mark.setAttribute("tabindex", "0");
  // A button may hold no other control, and may not lie in one.
  if (mark.querySelector(`a, ${MARKS}`) || mark.closest("a, summary, math")) continue;
  mark.setAttribute("role", "button");
  mark.setAttribute("aria-haspopup", "dialog");
}

document.addEventListener("click", ({ target }) => {
  const link = target.closest("a");
  if (panel.contains(link)) {
    const fold = document.getElementById(decodeURIComponent(link.hash.slice(1))).querySelector(".fold");
    if (fold) fold.open = true;
  }
  if (!link && target.closest(MARKS)) ask(target.closest(MARKS));
  else if (link || !panel.contains(target)) close();
});

document.addEventListener("keydown", (event) => {
  if ((event.key === "Enter" || event.key === " ") && event.target.matches(MARKS)) {
    event.preventDefault();
    ask(event.target);
  } else if (event.key === "Escape" || (event.key === "Tab" && leavesPanel(event))) {
    close(); // Focus is back on the mark before Tab moves on.
  }
});

document.addEventListener("pointerover", ({ target, pointerType }) => {
  if (pointerType !== "mouse" || panel.contains(document.activeElement)) return;
  clearTimeout(timer);
  const mark = target.closest(MARKS);
  if (panel.contains(target) || mark === asked) return;
  timer = mark ? setTimeout(open, 450, mark) : setTimeout(close, 300);
});

// Gets the page ready for paper, where nothing can be opened or scrolled, and restores it after.
const page = document.documentElement;
const all = (selector) => [...document.querySelectorAll(selector)];

// Widths in ems. What is wider than the first of a pair is cut into pieces of the second.
const [WIDEST_TABLE, WIDEST_BAND] = [72, 60];
const [WIDEST_FORMULA, FORMULA_LINE] = [60, 36];
const [ROWS_ON_A_PAGE, EMS_ON_A_PAGE] = [38, 88];

let undo = [];

function openFolds() {
  for (const fold of all(".prose details:not([open])")) {
    fold.open = true;
    undo.push(() => (fold.open = false));
  }
}

// A picture keeps its dark figure on paper unless it is told before the page is laid out.
function useLightFigures() {
  for (const source of all(".block picture > source")) {
    const picture = source.parentNode;
    source.remove();
    undo.push(() => picture.prepend(source));
  }
}

function sizeInEms(element) {
  const em = parseFloat(getComputedStyle(element).fontSize);
  const { width, height } = element.getBoundingClientRect();
  return { width: width / em, height: height / em };
}

// Copies of a table that each hold some of its columns, and all of its row headings.
function bandsOf(table) {
  const em = parseFloat(getComputedStyle(table).fontSize);
  const cellsOf = (each) => [...each.rows].flatMap((row) => [...row.cells]);
  const boxes = cellsOf(table).map((cell) => cell.getBoundingClientRect());
  const edges = [...new Set(boxes.flatMap(({ left, right }) => [left, right]).map(Math.round))].sort((a, b) => a - b);
  if (getComputedStyle(table).direction === "rtl") edges.reverse();
  const spans = boxes.map(({ left, right }) => [left, right].map((edge) => edges.indexOf(Math.round(edge))).sort((a, b) => a - b));
  // A typed table has no row headings, but a first column of words serves as them.
  const isHeading = (cell, index) => cell.scope === "row" || (spans[index][1] === 1 && cell.matches("tbody td:not(.right)"));
  const headings = cellsOf(table).reduce((most, cell, index) => (isHeading(cell, index) ? Math.max(most, spans[index][1]) : most), 0);

  const width = (from, to) => Math.abs(edges[to] - edges[from]) / em;
  const columns = edges.length - 1;
  const room = Math.max(WIDEST_BAND - width(0, headings), WIDEST_BAND / 3);
  const share = width(headings, columns) / Math.ceil(width(headings, columns) / room);
  const bands = [];
  for (let from = headings, to = from + 1; to <= columns; to++) {
    if (to < columns && width(from, to) < share) continue;
    const band = table.cloneNode(true);
    cellsOf(band).forEach((cell, index) => {
      const [start, end] = spans[index];
      const overlap = (low, high) => Math.max(0, Math.min(end, high) - Math.max(start, low));
      const kept = overlap(0, headings) + overlap(from, to);
      kept ? (cell.colSpan = kept) : cell.remove();
    });
    bands.push(band);
    from = to;
  }
  return bands.length ? bands : [table];
}

function splitWideTables() {
  const wide = all(".table > table").filter((table) => sizeInEms(table).width > WIDEST_TABLE);
  for (const table of wide) {
    const box = table.parentNode;
    box.replaceChildren(...bandsOf(table));
    undo.push(() => box.replaceChildren(table));
  }
}

// Browsers never break a formula, and one that is shrunk to fit could be too small to read.
function breakFormula(row) {
  const width = (element) => element.getBoundingClientRect().width / parseFloat(getComputedStyle(page).fontSize);
  if (width(row) <= WIDEST_FORMULA) return;
  const terms = [...row.children];
  terms.forEach(breakFormula);
  if (width(row) <= WIDEST_FORMULA || !row.matches("math, mrow, mtd")) return;

  const lines = [[]];
  let used = 0;
  for (const [index, term] of terms.entries()) {
    if (used > FORMULA_LINE && term.matches("mo") && terms[index + 1]) {
      lines.push([]);
      used = 0;
    }
    lines.at(-1).push(term);
    used += width(term) + (term.matches("mo") ? 0.5 : 0);
  }
  if (lines.length === 1) return;
  const create = (tag, ...children) => {
    const element = document.createElementNS(row.namespaceURI, tag);
    element.append(...children);
    return element;
  };
  const table = create("mtable", ...lines.map((line) => create("mtr", create("mtd", ...line))));
  table.classList.add("broken");
  row.replaceChildren(table);
  undo.push(() => row.replaceChildren(...terms));
}

// The style sheet chooses a font size from these, as only it knows the paper's width.
function noteSizes() {
  const elements = all(".table > table, .prose > table, :is(.equation, .long-formula) > math, .output > samp");
  elements.map(sizeInEms).forEach(({ width, height }, index) => {
    elements[index].style.setProperty("--wide", width * 1.02 + 0.1);
    elements[index].style.setProperty("--tall", height + 0.1);
    const { rows } = elements[index];
    elements[index].classList.toggle("long", rows ? rows.length > ROWS_ON_A_PAGE : height > EMS_ON_A_PAGE);
  });
}

addEventListener("beforeprint", () => {
  openFolds();
  useLightFigures();
  // The style sheet prints a link's address after it, unless the link already shows it.
  for (const link of all(".prose a[href]")) link.classList.toggle("bare", link.textContent === link.getAttribute("href"));
  page.classList.add("measuring");
  all(":is(.equation, .long-formula) > math").forEach(breakFormula);
  splitWideTables();
  noteSizes();
  page.classList.remove("measuring");
});
addEventListener("afterprint", () => {
  undo.reverse().forEach((step) => step());
  undo = [];
});

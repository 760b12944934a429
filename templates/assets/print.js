// Gets the page ready for paper, where nothing can be opened or scrolled, and restores it after.
const all = (selector) => [...document.querySelectorAll(selector)];

// Widths in units of a table's font size. One wider than the first is cut into bands of the second.
const [WIDEST_TABLE, WIDEST_BAND] = [72, 60];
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
  document.documentElement.classList.add("measuring");
  splitWideTables();
  noteSizes();
  document.documentElement.classList.remove("measuring");
});
addEventListener("afterprint", () => {
  undo.forEach((step) => step());
  undo = [];
});

// The corner panel: what is running, what is wrong, and whether the server is still there.
const DISMISSED = "standarderror-dismissed";
const panel = document.createElement("details");
const [summary, list] = ["summary", "div"].map((tag) => document.createElement(tag));
panel.id = "preview-status";
panel.hidden = true;
panel.append(summary, list);
document.body.append(panel);

// An error opens the panel, unless the author has shut the panel on that very error.
let errors = [];
summary.addEventListener("click", () => {
  sessionStorage.setItem(DISMISSED, JSON.stringify(panel.open ? errors.map(({ text }) => text) : []));
});

function noticeOf({ place }) {
  const places = document.querySelectorAll(".notice > p:first-child > code");
  return [...places].find((code) => code.textContent === place)?.closest(".notice");
}

function isInView(problem) {
  const box = noticeOf(problem)?.getBoundingClientRect();
  return box?.height > 0 && box.top >= 0 && box.top < innerHeight - 100;
}

function line(text, notice) {
  const item = document.createElement("pre");
  item.textContent = text;
  if (notice) {
    const button = item.appendChild(document.createElement("button"));
    button.textContent = "Show";
    button.onclick = () => notice.scrollIntoView({ block: "center" });
  }
  return item;
}

function show(headline, lines, isFault) {
  summary.textContent = headline;
  list.replaceChildren(...lines);
  panel.classList.toggle("fault", isFault);
  panel.hidden = !headline;
}

export function showState({ running, stale, count, problems }) {
  const parts = [];
  if (running.length) parts.push(`Running ${running.length > 1 ? running.length + " lectures" : running[0]}…`);
  if (count) parts.push(`${count} problem${count > 1 ? "s" : ""} would fail the build.`);
  if (stale.length) parts.push(`${stale.join(", ")}: showing results from before the mistake.`);
  const listed = problems.map((each) => line(`${each.place}: ${each.text}`, noticeOf(each)));
  show(parts.join(" "), [...running.map((path) => line(path)), ...listed], count > 0);

  const dismissed = JSON.parse(sessionStorage.getItem(DISMISSED)) ?? [];
  const hadErrors = errors.length > 0;
  errors = problems.filter(({ mild }) => !mild);
  if (errors.some((each) => !dismissed.includes(each.text) && !isInView(each))) panel.open = true;
  else if (hadErrors && !errors.length) panel.open = false;
  if (!errors.length && !running.length) sessionStorage.removeItem(DISMISSED);
}

export function showStopped() {
  show("The preview has stopped. This page follows no saves until you run `serve` again.", [], true);
}

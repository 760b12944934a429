// Full-text search. The engine and the index load when the reader first opens it.
const SHOWN = 12;
const dialog = document.querySelector("dialog.search");
const script = (name) => import(new URL(`${dialog.dataset.root}search/${name}`, location));
let engine;

function offerSearch([input, closer, status, list]) {
  async function search() {
    const term = input.value.trim();
    try {
      engine ??= await script("results.js");
      const { count, items } = await engine.find(term, SHOWN);
      if (term !== input.value.trim()) return;
      list.replaceChildren(...items);
      const found = `${count || "No"} page${count === 1 ? "" : "s"} found`;
      status.textContent = term && found + (count > SHOWN ? `; the best ${SHOWN}:` : ".");
    } catch {
      list.replaceChildren();
      status.textContent = "The search index could not be loaded.";
    }
  }

  function open() {
    dialog.showModal();
    input.select();
    engine?.forget(); // The site may have been published again.
    search();
  }

  document.querySelector(".open-search").addEventListener("click", open);
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.closest("input, textarea")) return;
    event.preventDefault();
    open();
  });
  input.addEventListener("input", search);
  closer.addEventListener("click", () => dialog.close());
  list.addEventListener("click", () => dialog.close());
  dialog.addEventListener("keydown", (event) => {
    const stops = [input, ...list.querySelectorAll("a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) stops[stops.indexOf(event.target) + step]?.focus();
    else if (event.key === "Enter" && event.target === input) stops[1]?.click();
    else if (event.key === "Escape") dialog.close();
    else return;
    event.preventDefault();
  });
}

// A result's link names the words that it found, for this page to show.
function showFound() {
  const address = new URL(location);
  const words = address.searchParams.get("found");
  if (!words) return;
  address.searchParams.delete("found");
  history.replaceState(history.state, "", address);
  script("reveal.js").then(({ reveal }) => reveal(words.split(" ")));
}

if (dialog) {
  offerSearch(dialog.querySelectorAll("input, button, p, ol"));
  addEventListener("load", showFound);
}

// Carries the reader's place, open folds and chosen tabs over a reload. A save may add or remove
// any of them, so each is found again by its words.
const KEY = "standarderror-place";
const FOLDS = "main details";
const TABS = "main .tabs > label";
const LANDMARKS = "main :is(h1, h2, h3, h4, p, li, pre, summary, figcaption):not(nav *, .notice *)";

const all = (selector) => [...document.querySelectorAll(selector)];
const whole = (element) => element.textContent.slice(0, 300);
const title = (fold) => fold.querySelector("summary")?.textContent;
const top = (element) => element.getBoundingClientRect().top;
const isShown = (element) => element.checkVisibility?.() ?? element.offsetHeight > 0;

// Each element by its words, with a count that tells equal ones apart.
function named(selector, words) {
  const counts = new Map();
  return new Map(all(selector).map((element) => {
    const text = words(element);
    counts.set(text, (counts.get(text) ?? 0) + 1);
    return [`${counts.get(text)} ${text}`, element];
  }));
}

export function savePlace() {
  const states = (words) => Object.fromEntries([...named(FOLDS, words)].map(([name, fold]) => [name, fold.open]));
  const landmarks = [...named(LANDMARKS, whole)]
    .filter(([, element]) => isShown(element))
    .map(([name, element]) => [name, top(element)])
    .filter(([, offset]) => offset >= 0)
    .slice(0, 20);
  const tabs = [...named(TABS, whole)].filter(([, tab]) => tab.control?.checked).map(([name]) => name);
  const place = { byText: states(whole), byTitle: states(title), tabs, landmarks, scroll: scrollY };
  sessionStorage.setItem(KEY, JSON.stringify(place));
}

export function restorePlace() {
  const place = JSON.parse(sessionStorage.getItem(KEY));
  if (!place) return;
  sessionStorage.removeItem(KEY);

  // A fold that was edited is known by its title alone. One that holds an error stays open.
  for (const [words, states] of [[title, place.byTitle], [whole, place.byText]]) {
    for (const [name, fold] of named(FOLDS, words)) {
      if (name in states) fold.open = states[name] || !!fold.querySelector(".notice:not(.mild)");
    }
  }
  for (const [name, tab] of named(TABS, whole)) if (place.tabs.includes(name)) tab.control.checked = true;

  const elements = named(LANDMARKS, whole);
  const [name, offset] = place.landmarks.find(([each]) => elements.has(each) && isShown(elements.get(each))) ?? [];
  const scroll = () => {
    const target = name && place.scroll ? scrollY + top(elements.get(name)) - offset : place.scroll;
    scrollTo({ top: target, behavior: "instant" });
  };
  scroll();
  // Fonts and pictures that come later move the text.
  const loaded = new Promise((done) => (document.readyState === "complete" ? done() : addEventListener("load", done)));
  loaded.then(() => document.fonts.ready).then(scroll);
}

// The browser's own memory of the place would overrule ours, and goes wrong once a notice is added.
addEventListener("beforeunload", () => {
  history.scrollRestoration = sessionStorage.getItem(KEY) ? "manual" : "auto";
});

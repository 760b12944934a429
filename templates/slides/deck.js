// Moves through the slides by keys, touch and address, and keeps a speaker's window in step.
const root = document.documentElement;
const slides = [...document.querySelectorAll("main > .slide")];
const part = (name) => document.getElementById(`deck:${name}`);
const heading = (slide) => slide.querySelector("h1, h2").textContent;
let current = 0;
let partner = new URLSearchParams(location.search).has("notes") ? opener : null;

function show(index, tell = true) {
  current = Math.max(0, Math.min(slides.length - 1, index));
  for (const playing of document.querySelectorAll(".current :is(video, audio)")) playing.pause();
  slides.forEach((slide, at) => slide.classList.toggle("current", at === current));
  fillFrames(slides[current]);
  fit(slides[current]);
  const next = slides[current + 1];
  part("next").textContent = next ? `${part("next").dataset.words} ${heading(next)}` : "";
  part("status").textContent = `${current + 1} / ${slides.length}: ${heading(slides[current])}`;
  if (tell) partner?.postMessage({ slide: current }, "*");
}

function go(index, tell = true) {
  show(index, tell);
  history.replaceState(null, "", `#${current + 1}`);
}

// The address holds a slide's number, or any anchor of the lecture.
function followAddress() {
  const name = location.hash.slice(1);
  let target = null;
  try {
    target = document.getElementById(decodeURIComponent(name));
  } catch {} // not a valid address, so it names nothing
  if (/^\d+$/.test(name)) show(name - 1);
  else show(slides.indexOf(target?.closest("main > .slide")));
  if (target?.closest(".speaker-notes")) setNotes(true);
}

function setNotes(on) {
  root.classList.toggle("with-notes", on);
  document.querySelector("[data-does=notes]").ariaPressed = on;
  fit(slides[current]);
}

const actions = {
  next: () => go(current + 1),
  previous: () => go(current - 1),
  first: () => go(0),
  last: () => go(slides.length - 1),
  notes: () => setNotes(!root.classList.contains("with-notes")),
  speaker: () => (partner = open(`?notes#${current + 1}`, "speaker", "popup,width=1200,height=700")),
  fullscreen: () => (document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen?.()),
};
const keys = {
  ArrowRight: "next", ArrowDown: "next", PageDown: "next", " ": "next",
  ArrowLeft: "previous", ArrowUp: "previous", PageUp: "previous",
  Home: "first", End: "last", n: "notes", s: "speaker", f: "fullscreen",
};

addEventListener("keydown", (event) => {
  const { key, target } = event;
  const scrolls = /Up|Down/.test(key) && target.closest(".speaker-notes");
  const presses = key === " " && target.closest("button, summary");
  const isTaken = scrolls || presses || target.closest("input, textarea, select, video, audio");
  const name = key === " " && event.shiftKey ? "previous" : (keys[key] ?? keys[key.toLowerCase()]);
  if (!name || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  actions[name]();
});
for (const button of document.querySelectorAll(".controls button")) {
  button.addEventListener("click", (event) => {
    actions[button.dataset.does]();
    if (event.detail) button.blur(); // After a click, the space bar must still turn the slide.
  });
}

let touched;
addEventListener("touchstart", ({ touches }) => (touched = touches.length === 1 ? touches[0] : null));
addEventListener("touchend", ({ changedTouches: [end] }) => {
  if (!touched || visualViewport.scale > 1.05) return;
  const [across, down] = [end.clientX - touched.clientX, end.clientY - touched.clientY];
  if (Math.abs(across) > Math.max(40, Math.abs(down))) go(current - Math.sign(across));
});

let resting;
function stir() {
  root.classList.add("stirred");
  clearTimeout(resting);
  resting = setTimeout(() => root.classList.remove("stirred"), 2500);
}
addEventListener("pointermove", stir);
addEventListener("pointerdown", stir);

addEventListener("message", ({ source, data }) => {
  // A window that this one opened is still its partner after either has been reloaded.
  if (Number.isInteger(data?.slide) && source && (source === partner || source.opener === window)) {
    partner = source;
    go(data.slide, false);
  } else if (data?.height) fit(slides[current]); // A frame has found its height.
});

const started = Date.now();
setInterval(() => {
  const seconds = Math.round((Date.now() - started) / 1000);
  part("clock").textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}, 1000);

addEventListener("beforeprint", () => {
  root.classList.add("printing");
  slides.forEach(fit);
});
addEventListener("afterprint", () => {
  root.classList.remove("printing");
  fit(slides[current]);
});

root.classList.add("js");
const refit = () => root.classList.contains("printing") || fit(slides[current]);
for (const image of document.images) image.loading = "eager";
// A printout needs every frame but the charts, which print their stills.
document.querySelectorAll(".embedded:not(.interactive *)").forEach(fillFrames);
document.addEventListener("load", refit, true);
document.fonts.addEventListener("loadingdone", refit);
document.fonts.forEach((font) => font.load());
addEventListener("resize", refit);
addEventListener("hashchange", followAddress);
followAddress();
if (new URLSearchParams(location.search).has("notes")) setNotes(true);
stir();

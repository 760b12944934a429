// Reloads the page when it changes, and keeps the panel up to date.
import { showState, showStopped } from "./panel.js";
import { restorePlace, savePlace } from "./place.js";
import { showPublishedPictures } from "./published.js";

const { page, version } = document.getElementById("preview-script").dataset;
let request = new AbortController();

async function follow(seen, failures = 0) {
  request = new AbortController();
  let state;
  try {
    const query = `page=${page}&seen=${document.hidden ? "" : seen}`;
    state = await (await fetch(`/_preview/status?${query}`, { signal: request.signal })).json();
  } catch (error) {
    // One failure may only mean that the reader is leaving the page.
    if (failures && error.name !== "AbortError") showStopped();
    return setTimeout(follow, 500, "", failures + 1);
  }
  if (state.version !== version) {
    savePlace();
    return location.reload();
  }
  showState(state);
  setTimeout(follow, document.hidden ? 500 : 0, state.token);
}

// A browser allows a host only a few connections, so a hidden tab gives its own up.
document.addEventListener("visibilitychange", () => request.abort());
await showPublishedPictures(page);
restorePlace();
follow("");

// Reloads the page when the preview changes, and shows what is running or wrong.
(() => {
  const version = document.currentScript.dataset.version;
  const key = `standarderror-scroll:${location.pathname}`;

  const scroll = sessionStorage.getItem(key);
  if (scroll !== null) {
    sessionStorage.removeItem(key);
    const restore = () => scrollTo({ top: Number(scroll), behavior: "instant" });
    restore();
    addEventListener("load", restore);
  }

  const panel = document.createElement("details");
  const [summary, list] = ["summary", "pre"].map((tag) => document.createElement(tag));
  panel.id = "preview-status";
  panel.hidden = true;
  panel.open = !version;
  panel.style.cssText = `position: fixed; inset: auto 1rem 1rem auto; z-index: 99; color: #fff;
    max-width: min(44rem, 90vw); max-height: 50vh; overflow: auto; padding: .4rem .8rem;
    border-radius: 6px; font: 14px/1.5 system-ui, sans-serif`;
  list.style.cssText = "all: revert; margin: .4rem 0; white-space: pre-wrap";
  panel.append(summary, list);
  document.body.append(panel);

  function show({ running, count, problems }) {
    const parts = [];
    if (running.length) parts.push(`Running ${running.length > 1 ? running.length + " lectures" : running[0]}…`);
    if (count) parts.push(`${count} problem${count > 1 ? "s" : ""} would fail the build`);
    summary.textContent = parts.join(" ");
    list.textContent = [...running, ...problems].join("\n");
    panel.style.background = count ? "#9f1d20" : "#3b4252";
    panel.hidden = !parts.length;
  }

  // A browser allows a host only a few connections, so a hidden tab gives its own up.
  let request = new AbortController();
  document.addEventListener("visibilitychange", () => request.abort());

  async function follow(seen) {
    request = new AbortController();
    try {
      const response = await fetch(`/_preview/status?seen=${document.hidden ? "" : seen}`, request);
      const state = await response.json();
      if (state.version !== version) {
        sessionStorage.setItem(key, scrollY);
        return location.reload();
      }
      show(state);
      setTimeout(follow, document.hidden ? 500 : 0, state.token);
    } catch {
      setTimeout(follow, 500, "");
    }
  }
  follow("");
})();

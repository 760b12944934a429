const page = document.documentElement;
const all = (selector) => [...document.querySelectorAll(selector)];
const create = (tag, properties) => Object.assign(document.createElement(tag), properties);

function switchTheme(control) {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (page.dataset.theme ? page.dataset.theme === "dark" : system.matches);
  const announce = () => control.setAttribute("aria-pressed", isDark());
  control.addEventListener("click", () => {
    // Choosing what the system shows goes back to following the system.
    const dark = !isDark();
    page.dataset.theme = dark === system.matches ? "" : dark ? "dark" : "light";
    announce();
    try {
      localStorage.theme = page.dataset.theme;
    } catch {} // Storage may be blocked; the choice then lasts for this page.
  });
  system.addEventListener("change", announce);
  announce();
}

function offerCopy(listing) {
  const code = listing.querySelector("code");
  const control = create("button", { className: "copy", textContent: "Copy", ariaLive: "polite" });
  control.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(code.textContent);
      control.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(code); // Plain HTTP has no clipboard.
      control.textContent = "Selected";
    }
    setTimeout(() => (control.textContent = "Copy"), 1500);
  });
  listing.append(control);
}

function followReader(links) {
  const headings = links.map((link) => document.getElementById(decodeURIComponent(link.hash.slice(1))));
  const mark = () => {
    const atEnd = scrollY > 0 && scrollY + innerHeight >= page.scrollHeight - 2;
    const line = atEnd ? innerHeight : innerHeight / 4;
    const current = headings.findLastIndex((h) => h.offsetParent && h.getBoundingClientRect().top < line);
    links.forEach((link, index) => (link.ariaCurrent = index === current ? "location" : null));
  };
  addEventListener("scroll", mark, { passive: true });
  mark();
}

// What scrolls sideways must be reachable by keyboard; what fits should not be a tab stop.
const scrollers = new ResizeObserver((entries) => {
  const scrolls = entries.map(({ target }) => target.scrollWidth > target.clientWidth);
  entries.forEach(({ target }, index) =>
    scrolls[index] ? (target.tabIndex = 0) : target.removeAttribute("tabindex"),
  );
});

function offerLink(heading) {
  const link = create("a", { className: "anchor", href: `#${heading.id}`, ariaLabel: "Link to this section" });
  heading.append(link);
}

// A link may lead into a tab that is not the chosen one.
function showTarget() {
  const target = document.querySelector(".tab:target, .tab :target");
  for (let tab = target?.closest(".tab"); tab; tab = tab.parentNode.closest(".tab")) {
    tab.previousElementSibling.control.checked = true;
  }
  target?.scrollIntoView();
}

addEventListener("hashchange", showTarget);
addEventListener("load", showTarget);
all(".switch-theme").forEach(switchTheme);
all(".listing").forEach(offerCopy);
all("pre, .table, .equation, .long-formula").forEach((element) => scrollers.observe(element));
followReader(all(".rail a"));
all(".prose :is(h2, h3, h4)[id]").forEach(offerLink);

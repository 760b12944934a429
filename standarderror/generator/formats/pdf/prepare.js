// Runs in a page just before it is printed, and ends when all that it shows has loaded.
async () => {
  const roots = [document, ...[...document.querySelectorAll(".unframed")].map((host) => host.shadowRoot)];
  const all = (selector) => roots.flatMap((root) => [...root.querySelectorAll(selector)]);
  const create = (tag, properties) => Object.assign(document.createElement(tag), properties);

  await Promise.allSettled(all("img").map((image) => Object.assign(image, { loading: "eager" }).decode()));

  // Printing uses no network, so what is on another site leaves its words and its address.
  const isRemote = ({ src }) => /^https?:/.test(src) && new URL(src).origin !== location.origin;
  for (const absent of all("img, iframe").filter((each) => isRemote(each) && each.checkVisibility())) {
    const link = create("a", { href: absent.src, textContent: absent.alt || absent.title || new URL(absent.src).host });
    const box = create("span", { className: "elsewhere" });
    box.append(link);
    absent.replaceWith(box);
  }

  // A reference should lead to the figure, which may be on the page after its code.
  for (const block of all(".block[id]:has(> figure:not([id]))")) {
    block.querySelector(":scope > figure:not([id])").id = block.id;
    block.removeAttribute("id");
  }

  // The PDF records the place of an id only if something links to it, and another chapter may.
  const links = create("div", { hidden: true });
  for (const { id, name } of all("main [id], main a[name]")) links.append(create("a", { href: `#${encodeURIComponent(id || name)}` }));
  document.body.append(links);

  // Folds are opened now, so that the fonts which only they need begin to load.
  for (const fold of all("details")) fold.open = true;
  document.body.getBoundingClientRect();
  await document.fonts.ready;
}

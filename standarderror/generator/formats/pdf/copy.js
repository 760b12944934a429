// Runs in a frame. Gives its markup and its styles, once its scripts have finished drawing.
async () => {
  const [QUIET_MS, LONGEST_MS] = [300, 10_000];
  await new Promise((done) => {
    let quiet = setTimeout(done, QUIET_MS);
    setTimeout(done, LONGEST_MS);
    new MutationObserver(() => {
      clearTimeout(quiet);
      quiet = setTimeout(done, QUIET_MS);
    }).observe(document, { subtree: true, childList: true, attributes: true });
  });

  for (const fold of document.querySelectorAll("details")) Object.assign(fold, { name: "", open: true });
  for (const canvas of document.querySelectorAll("canvas")) {
    const image = Object.assign(new Image(), { className: canvas.className, src: canvas.toDataURL() });
    const { position, top, left, width, height } = getComputedStyle(canvas);
    Object.assign(image.style, { position, top, left, width, height });
    canvas.replaceWith(image);
  }
  // Paper cannot scroll.
  for (const box of document.querySelectorAll("body *")) {
    if (/auto|scroll/.test(getComputedStyle(box).overflow)) {
      box.style.cssText += ";overflow: visible !important; height: auto !important; max-height: none !important";
    }
  }
  // A style sheet from another site did not load, and has no rules to give.
  const sheets = [...document.styleSheets].filter((sheet) => !sheet.href);
  const css = sheets.flatMap((sheet) => [...sheet.cssRules].map((rule) => rule.cssText)).join("\n");
  for (const each of document.querySelectorAll("script, noscript, style")) each.remove();
  return { css, html: document.body.innerHTML, width: document.documentElement.scrollWidth };
}

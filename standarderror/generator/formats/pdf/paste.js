// Puts what copy.js took from a frame in the frame's place. A shadow root keeps the styles apart.
(frame, { css, html, width }) => {
  const create = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const ours = `:host { all: initial; display: block; background: none !important }
    body { background: none !important }
    tr, img, svg { break-inside: avoid }
    img { max-height: 220mm; object-fit: contain }`;
  const host = create("div", { className: "unframed" });
  const body = create("body", { innerHTML: html });
  // Like a table, what is too wide for the paper shrinks to fit it.
  Object.assign(body.style, { width: `${width}px`, boxSizing: "border-box", zoom: Math.min(1, frame.clientWidth / width) });
  host.attachShadow({ mode: "open" }).append(create("style", { textContent: ours + css.replaceAll(":root", ":host") }), body);
  frame.replaceWith(host);
}

const given = JSON.parse(document.getElementById("given").textContent);
const main = document.querySelector("main");

// Calls draw(dark) now and whenever the page's scheme changes. A `plate` stays light.
function followScheme(draw) {
  let drawn;
  const follow = (wantsDark) => {
    const dark = wantsDark && !given.plate;
    document.documentElement.classList.toggle("dark", dark);
    if (dark !== drawn) draw((drawn = dark));
  };
  addEventListener("message", ({ source, data }) => {
    if (source === parent && typeof data?.dark === "boolean") follow(data.dark);
  });
  follow(matchMedia("(prefers-color-scheme: dark)").matches);
}

new ResizeObserver(() => {
  if (main.offsetHeight) parent.postMessage({ height: main.offsetHeight + 1 }, "*");
}).observe(main);

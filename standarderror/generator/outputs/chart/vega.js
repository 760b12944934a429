function schemeConfig(dark) {
  const [ink, line, grid] = dark ? ["#dfddd8", "#a3a5ab", "#33373f"] : ["#222222", "#666666", "#e2ddd3"];
  const words = { labelColor: ink, titleColor: ink };
  return {
    background: "transparent",
    font: "system-ui, sans-serif",
    view: { stroke: grid },
    axis: { ...words, domainColor: line, tickColor: line, gridColor: grid },
    legend: words,
    header: words,
    title: { color: ink, subtitleColor: ink },
    text: { color: ink },
    rule: { color: ink },
  };
}

const chart = main.appendChild(document.createElement("div"));
let drawn = Promise.resolve();
followScheme((dark) => {
  drawn = drawn.then(async (before) => {
    before?.finalize();
    const config = schemeConfig(dark);
    for (const [part, settings] of Object.entries(given.config)) config[part] = { ...config[part], ...settings };
    const options = { config, actions: false, renderer: "svg", tooltip: { theme: dark ? "dark" : "light" } };
    try {
      return await vegaEmbed(chart, structuredClone(given.spec), options);
    } catch (error) {
      chart.textContent = error.message;
    }
  });
});

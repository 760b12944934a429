const { data, layout, frames, config } = given.figure;

function houseTemplate(dark) {
  const [ink, line, grid, paper, panel] = dark
    ? ["#dfddd8", "#a3a5ab", "#33373f", "#16181c", "#262a31"]
    : ["#222222", "#666666", "#e2ddd3", "#fdfcfa", "#f5f2ec"];
  // plotly's default template is kept for its settings. Its greys and whites become ours.
  const ours = { "#2a3f5f": ink, "#E5ECF6": paper, "#EBF0F8": paper, "#C8D4E3": panel, white: grid };
  const template = JSON.parse(JSON.stringify(layout.template), (_, value) =>
    typeof value === "string" && Object.hasOwn(ours, value) ? ours[value] : value,
  );
  const axis = { linecolor: line, showline: true, ticks: "outside", tickcolor: line };
  Object.assign(template.layout.xaxis, axis);
  Object.assign(template.layout.yaxis, axis);
  Object.assign(template.layout.geo, { bgcolor: paper, landcolor: panel, lakecolor: paper });
  Object.assign(template.layout, {
    colorway: given.colours,
    paper_bgcolor: paper,
    font: { color: ink, family: "system-ui, sans-serif", size: 13 },
    title: { x: 0.02 },
    margin: { l: 50, r: 20, t: layout.title?.text ? 60 : 36, b: 50 },
    modebar: { bgcolor: paper, color: line, activecolor: ink },
  });
  // On a phone, a legend at the side would leave the data no room.
  if (innerWidth < 480 && !frames) template.layout.legend = { orientation: "h", yref: "container", y: 0, yanchor: "bottom" };
  return template;
}

const chart = main.appendChild(document.createElement("div"));
chart.style.cssText = `height: ${given.height}px; max-width: ${layout.width ?? 1e4}px; margin: auto`;
delete layout.width; // so that it can shrink to a phone
let drawn;
followScheme((dark) => {
  const template = given.colours ? houseTemplate(dark) : layout.template;
  drawn = drawn
    ? drawn.then(() => Plotly.relayout(chart, { template }))
    : Plotly.newPlot(chart, {
        data,
        frames,
        layout: { ...layout, template },
        config: { responsive: true, displaylogo: false, showSendToCloud: false, ...config },
      });
});

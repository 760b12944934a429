const create = (tag, properties) => Object.assign(document.createElement(tag), properties);
const last = given.light.length - 1;
const image = create("img", { alt: "" });
const slider = create("input", { type: "range", min: 0, max: last, value: 0, ariaLabel: "Frame" });
const counter = create("span");
const play = create("button", { className: "play", textContent: "Play" });
const back = create("button", { textContent: "\u2039", ariaLabel: "Previous frame" });
const forward = create("button", { textContent: "\u203a", ariaLabel: "Next frame" });
const controls = create("div", { className: "controls" });
controls.append(play, back, forward, slider, counter);
main.append(image, controls);

let pictures;
let timer;

function show(index) {
  slider.value = index; // which keeps it in range
  const shown = slider.valueAsNumber;
  image.src = `data:image/svg+xml,${encodeURIComponent(pictures[shown])}`;
  counter.textContent = slider.ariaValueText = `${shown + 1} / ${last + 1}`;
}

function pause() {
  timer = clearInterval(timer);
  play.textContent = "Play";
}

function advance() {
  show((slider.valueAsNumber + 1) % (last + 1));
  if (slider.valueAsNumber === last && !given.repeats) pause();
}

function step(by) {
  pause();
  show(slider.valueAsNumber + by);
}

play.onclick = () => {
  if (timer) return pause();
  timer = setInterval(advance, given.interval);
  play.textContent = "Pause";
};
back.onclick = () => step(-1);
forward.onclick = () => step(1);
slider.oninput = () => step(0);
followScheme((dark) => {
  pictures = dark ? given.dark : given.light;
  show(slider.valueAsNumber);
});

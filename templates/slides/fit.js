// Fits a slide to its room. The build has split what is long; this takes up the rest.
const SMALLEST_CODE = 0.75; // of its own size, below which it wraps
const rem = () => parseFloat(getComputedStyle(document.documentElement).fontSize);
const isNarrow = (box) => box.scrollWidth <= box.clientWidth + 1;

// The largest value between `low` and `high` at which `holds`, which is left applied.
function largest(low, high, holds) {
  if (holds(high)) return true;
  for (let step = 0; step < 7; step++) {
    const middle = (low + high) / 2;
    if (holds(middle)) low = middle;
    else high = middle;
  }
  return holds(low);
}

function sizePictures(content) {
  for (const image of content.querySelectorAll("img")) {
    const isInText = image.closest("td, th") || image.parentElement.closest("p, li")?.textContent.trim();
    if (isInText || !image.naturalHeight) continue;
    image.classList.add("large");
    image.style.setProperty("--shape", image.naturalWidth / image.naturalHeight);
  }
  // On a wide screen a caption at the side leaves a picture the whole height.
  const figure = content.querySelector(":scope > .fig:only-child:has(> :first-child + figcaption)");
  const images = figure?.querySelectorAll("img.large") ?? [];
  const isUpright = images.length === 1 && images[0].naturalWidth < 1.75 * images[0].naturalHeight;
  const isBeside = isUpright && !figure.querySelector("iframe") && content.offsetWidth > 37 * rem();
  figure?.classList.toggle("beside", isBeside);
}

function narrow(content) {
  for (const wide of content.querySelectorAll("pre, .equation, .table, .long-formula")) {
    const isInline = wide.matches(".long-formula");
    const box = isInline ? wide.closest("p, li, dd, td, figcaption, .content") : wide;
    const fitsAt = (zoom) => {
      wide.style.zoom = zoom;
      return isNarrow(box);
    };
    wide.classList.remove("wrapped");
    if (!wide.matches("pre")) largest(0.2, 1, fitsAt);
    else if (!largest(SMALLEST_CODE, 1, fitsAt)) wide.classList.add("wrapped");
  }
}

function shortenHeading(heading) {
  const most = heading.closest(".content-slide") ? 3.3 : 10;
  largest(0.3, 1, (zoom) => {
    heading.style.zoom = zoom;
    return heading.getBoundingClientRect().height <= most * rem();
  });
}

function fit(slide) {
  const room = slide.querySelector(".room");
  const content = room.firstElementChild;
  const fits = () =>
    content.getBoundingClientRect().height <= room.clientHeight && isNarrow(room);
  const figureFitsAt = (height) => {
    content.style.setProperty("--figure", `${height}rem`);
    return fits();
  };
  const fitsAt = (zoom) => {
    content.style.zoom = zoom;
    narrow(content);
    return fits();
  };
  const growsTo = (size) => {
    content.style.setProperty("--grown", size);
    return fits() && [...content.querySelectorAll("pre, .table, p, li")].every(isNarrow);
  };
  content.style.zoom = 1;
  content.style.setProperty("--grown", 1);
  content.style.setProperty("--frame-zoom", rem() / 22);
  shortenHeading(slide.querySelector("h1, h2"));
  sizePictures(content);
  narrow(content);
  if (!largest(6, 20, figureFitsAt)) largest(0.1, 1, fitsAt);
  else if (!content.querySelector(".wrapped, img")) largest(1, 1.4, growsTo);
}

// Answers a query with the items of the list of results.
import { currentEdition, forget, isFresh, stored } from "./index.js";
import { rank } from "./rank.js";
import { densest, phrasesIn, stretches, wordsIn } from "./words.js";

const [BEFORE, AFTER] = [40, 120]; // An excerpt's characters around the hit.
const PAGES_READ = 100; // The most that are loaded to look for a phrase.
const create = (tag, properties) => Object.assign(document.createElement(tag), properties);

export { forget };

// The site may have been published again: then files go missing, and new words are not found.
export async function find(query, limit) {
  const first = await answer(query, limit).catch(() => null);
  if (first && (first.count || !query || isFresh())) return first;
  forget();
  return answer(query, limit);
}

async function answer(query, limit) {
  const { rules, buckets } = await currentEdition();
  let results = await rank([...new Set(wordsIn(query, rules))], buckets);
  for (const phrase of phrasesIn(query, rules)) {
    const checks = results.slice(0, PAGES_READ).map((result) => withPhrase(result, phrase, rules));
    results = (await Promise.all(checks)).flat();
  }
  const items = await Promise.all(results.slice(0, limit).map((result) => item(result, rules)));
  return { count: results.length, items };
}

// The index does not know the order of words, so a phrase is looked for in the text.
async function withPhrase(result, phrase, rules) {
  const spelt = (text) => ` ${wordsIn(text, rules).join(" ")} `;
  const texts = await stored(result.page.passages);
  const passages = result.passages.filter(({ number }) => spelt(texts[number].slice(1).join(" ")).includes(spelt(phrase)));
  return passages.length ? { ...result, passages } : [];
}

async function item({ page, passages }, rules) {
  const texts = await stored(page.passages);
  const title = texts[0][1];
  const links = passages.map(({ number, words, heading: isInHeading }, place) => {
    const [anchor, heading, text] = texts[number];
    const url = new URL(`../${page.path}`, import.meta.url);
    url.hash = encodeURIComponent(anchor);
    if (!isInHeading) url.searchParams.set("found", words.join(" "));
    const link = create("a", { href: url });
    const name = anchor && !place ? `${title} › ${heading}` : heading;
    link.append(create("b", { textContent: name }), ...excerpt(text, stretches(text, words, rules)));
    return link;
  });
  const entry = create("li");
  entry.append(...links);
  return entry;
}

function excerpt(text, found) {
  const [hit] = densest(found) ?? [0];
  const from = Math.max(0, hit - BEFORE);
  let position = from && from + text.slice(from, hit).indexOf(" ") + 1;
  const end = hit + AFTER + Math.max(0, text.slice(hit + AFTER, hit + AFTER + 20).search(/ |$/));
  const pieces = [position ? "… " : ""];
  for (const [start, stop] of found) {
    if (stop <= position || start >= end) continue;
    const marked = text.slice(Math.max(start, position), stop);
    if (start < position && pieces.length > 1) pieces[pieces.length - 1].textContent += marked;
    else pieces.push(text.slice(position, start), create("mark", { textContent: marked }));
    position = stop;
  }
  return [...pieces, text.slice(position, end), end < text.length ? " …" : ""];
}

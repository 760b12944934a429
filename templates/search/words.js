// Reads text as the build did. The `rules` come with the index.
export function wordsIn(text, rules) {
  const all = (pattern) => plain(text, rules).match(new RegExp(pattern, "gu")) ?? [];
  const pairs = ([first, ...rest]) => (rest.length ? rest.map((next, at) => (rest[at - 1] ?? first) + next) : first);
  return [...all(rules.word), ...all(rules.unspaced).flatMap(pairs)];
}

// What must be found in order: a quotation, and an unspaced word of several pairs of characters.
export function phrasesIn(query, rules) {
  const quoted = Array.from(query.matchAll(/["“„«]([^"“”»]+)["“”»]/g), ([, phrase]) => phrase);
  const unspaced = plain(query, rules).match(new RegExp(rules.unspaced, "gu")) ?? [];
  return [...quoted, ...unspaced.filter((run) => [...run].length > 2)];
}

function plain(text, rules) {
  const bare = text.normalize("NFKD").toLowerCase().replace(new RegExp(rules.ignored, "gu"), "");
  return Array.from(bare, (letter) => rules.plain[letter] ?? letter).join("").normalize("NFC");
}

// How well a word of the course answers a typed one, from 0 to 1.
export function likeness(typed, word, language) {
  if (typed === word) return 1;
  if (typed.length < 2 || typed[0] !== word[0]) return 0;
  const isForm = /^en\b/i.test(language) ? englishStem(typed) === englishStem(word) : differInEnding(typed, word);
  if (isForm && !/\d/.test(typed)) return 0.7;
  return word.startsWith(typed) ? 0.2 : 0;
}

// One spelling for "rate", "rates" and "rated". It need not be a word.
function englishStem(word) {
  const isShort = (stem) => /^[^aeiou]*[aeiou][^aeiouwxy]$/.test(stem);
  const singular = word.replace(/(..)ie[sd]$/, "$1y").replace(/(..[^sui])s$/, "$1");
  const bare = singular.replace(/(.{5})(ion|ly)$/, "$1");
  if (bare.endsWith("eed")) return bare;
  const [, stem = bare] = bare.match(/^(.*[aeiouy].*?)(ing|ed|e)$/) ?? [];
  if (stem !== bare && isShort(stem)) return `${stem}e`;
  return stem.replace(/(..)([^aeiou])\2$/, "$1$2").replace(/(..a)s$/, "$1");
}

// "Gewicht" and "Gewichten": a long shared beginning, and then three letters at most.
function differInEnding(one, other) {
  const longest = Math.max(one.length, other.length);
  const shared = Math.max(longest - 3, Math.min(5, longest - 1), 4);
  return one.slice(0, shared) === other.slice(0, shared);
}

// The stretches of `text`, each [start, end, word], that spell one of the index's `words`.
export function stretches(text, words, rules) {
  const characters = [...text.matchAll(/\P{M}\p{M}*/gu)];
  const known = {};
  const spellings = characters.map(([character]) => (known[character] ??= plain(character, rules)));
  const origins = characters.flatMap(({ index }, at) => Array(spellings[at].length).fill(index));
  const spelt = spellings.join("");
  const letter = new RegExp(rules.letter, "u");
  const isHump = (at) => /^[a-z][A-Z]/.test(text.slice(origins[at] - 1, origins[at] + 1));
  const isEdge = (at) => !letter.test(spelt[at - 1] ?? "") || !letter.test(spelt[at] ?? "") || isHump(at);
  const found = [];
  for (const word of words.filter(Boolean)) {
    for (let at = spelt.indexOf(word); at >= 0; at = spelt.indexOf(word, at + 1)) {
      const end = at + word.length;
      if (isEdge(at) && isEdge(end)) found.push([origins[at], origins[end] ?? text.length, word]);
    }
  }
  return found.sort((a, b) => a[0] - b[0]);
}

// Of some stretches, the one that has the most different words soon after it.
export function densest(found) {
  const variety = found.map(([start], at) => {
    const near = found.slice(at, at + 12).filter(([next]) => next < start + 100);
    return new Set(near.map(([, , word]) => word)).size;
  });
  return found[variety.indexOf(variety.reduce((a, b) => Math.max(a, b), 0))];
}

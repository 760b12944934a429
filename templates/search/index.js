// Loads the parts of the index that a query needs.
const files = new Map();
let edition, loadedAt;

async function load(name, cache) {
  const reply = await fetch(new URL(name, import.meta.url), { cache });
  if (!reply.ok) throw new Error(`${reply.url}: ${reply.status}`);
  return reply.json();
}

// A file that is named by its content, and so never changes.
export function stored(name) {
  if (!files.has(name)) {
    files.set(name, load(name));
    files.get(name).catch(() => files.delete(name));
  }
  return files.get(name);
}

export const settings = () => load("index.json", "no-cache");

export function currentEdition() {
  return (edition ??= settings().then(async ({ buckets, rules }) => {
    const lists = Array.from({ length: buckets }, (_, number) => load(`${number}/pages.json`, "no-cache"));
    const loaded = { rules, buckets: await Promise.all(lists) };
    loadedAt = Date.now();
    return loaded;
  }));
}

// Spares the server a check at every key of an absent word.
export const isFresh = () => Date.now() - loadedAt < 2000;

export function forget() {
  edition = undefined;
}

// The words of a bucket that begin as `word` does, among others, with their places.
export function shardOf({ shards }, word) {
  const sum = [...word].slice(0, 2).reduce((total, letter) => total + letter.codePointAt(0), 0);
  return stored(shards[sum % shards.length]);
}

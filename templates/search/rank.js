// Finds the pages that have every typed word, and ranks them over the whole course.
import { shardOf } from "./index.js";
import { likeness } from "./words.js";

// BM25's constants. Length counts for little, so many mentions beat one in a short page.
const [SATURATION, LENGTH] = [2, 0.3];
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

// For one typed word: page → passage number → its mentions there.
async function mentionsOf(typed, buckets) {
  const shards = await Promise.all(buckets.map((bucket) => shardOf(bucket, typed)));
  const pages = new Map();
  shards.forEach((shard, bucket) => {
    for (const [word, places] of Object.entries(shard)) {
      const weight = likeness(typed, word, document.documentElement.lang);
      for (let at = 0; weight && at < places.length; at += 4) {
        const [number, passage, count, isInHeading] = places.slice(at, at + 4);
        const page = buckets[bucket].pages[number];
        if (!pages.has(page)) pages.set(page, {});
        const mentions = (pages.get(page)[passage] ??= { count: 0, heading: 0, words: [] });
        mentions.count += count * weight;
        mentions.heading = Math.max(mentions.heading, isInHeading * weight);
        mentions.words.push(word);
      }
    }
  });
  return pages;
}

export async function rank(typed, buckets) {
  const pages = buckets.flatMap((bucket) => bucket.pages);
  const usualLength = sum(pages.map((page) => page.length)) / pages.length || 1;
  const mentions = await Promise.all(typed.map((word) => mentionsOf(word, buckets)));
  const rarity = mentions.map(({ size }) => Math.log(1 + (pages.length - size + 0.5) / (size + 0.5)));
  const score = (counts, length = 1) =>
    sum(counts.map((count, at) => (rarity[at] * count) / (count + SATURATION * (1 - LENGTH + LENGTH * length))));
  const byRank = (a, b) => b.heading - a.heading || b.score - a.score;

  function passage(page, number) {
    const here = mentions.map((each) => each.get(page)[number]);
    const inHeading = here.map((each) => each?.heading ?? 0);
    return {
      number,
      hasAll: here.every(Boolean),
      // How much of the heading was typed, if it has every word.
      heading: inHeading.every(Boolean) ? sum(inHeading) / Math.max(page.headingLengths[number], typed.length) : 0,
      score: score(here.map((each) => each?.count ?? 0)),
      words: here.flatMap((each) => each?.words ?? []),
    };
  }

  function result(page) {
    const numbers = new Set(mentions.flatMap((each) => Object.keys(each.get(page))));
    const passages = [...numbers].map((number) => passage(page, number)).sort(byRank);
    const complete = passages.filter(({ hasAll }) => hasAll);
    const counts = mentions.map((each) => sum(Object.values(each.get(page)).map(({ count }) => count)));
    return {
      page,
      passages: complete.length ? complete : passages.slice(0, 1),
      heading: passages[0].heading,
      score: score(counts, page.length / usualLength),
    };
  }

  const found = pages.filter((page) => typed.length && mentions.every((each) => each.has(page)));
  return found.map(result).sort((a, b) => byRank(a, b) || (a.page.path < b.page.path ? -1 : 1));
}

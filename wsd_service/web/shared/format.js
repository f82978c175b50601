// Numbers and WordNet's terms in plain words.

export const POS_NAMES = { n: "noun", v: "verb", a: "adjective", r: "adverb" };

export const number = (value) => value.toLocaleString("en");
export const counted = (value, one, many = `${one}s`) => `${number(value)} ${value === 1 ? one : many}`;
export const spaced = (name) => name.replaceAll("_", " ");

/** Rounding never turns a little doubt into none. */
export function percent(fraction) {
  if (fraction > 0 && fraction < 0.005) return "<1%";
  if (fraction < 1 && fraction >= 0.995) return ">99%";
  return `${Math.round(fraction * 100)}%`;
}

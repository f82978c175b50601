// The API counts code points; JavaScript's strings count UTF-16 units, two for most emoji.

/**
 * `text` as strings, with `wrap(span, itsText)` in place of each {start, end}.
 * Where spans overlap, the later one keeps only what is left of it.
 */
export function marked(text, spans, wrap) {
  const points = Array.from(text);
  const slice = (start, end) => points.slice(start, end).join("");
  const pieces = [];
  let done = 0;
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    const start = Math.max(span.start, done);
    if (start >= span.end) continue;
    pieces.push(slice(done, start), wrap(span, slice(start, span.end)));
    done = span.end;
  }
  return [...pieces, slice(done)];
}

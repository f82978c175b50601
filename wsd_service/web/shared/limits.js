// The server's limits, checked before a text goes into the address bar or a file onto the network.

import { Problem } from "./api.js";
import { number } from "./format.js";
import { failure } from "./region.js";

function excess(subject, size, limit, unit, command) {
  if (size <= limit) return null;
  const message = `${subject} has ${number(size)} ${unit}, and this server takes ${number(limit)}.`;
  return failure(new Problem(413, command ? `${message} \`${command}\` has no limit.` : message));
}

export function lengthProblem(text, limits, command) {
  return excess("The text", Array.from(text).length, limits.max_characters, "characters", command);
}

export function sizeProblem(files, limits, command) {
  const bytes = files.reduce((sum, file) => sum + file.size, 0);
  return excess("The upload", bytes, limits.max_body_bytes, "bytes", command);
}

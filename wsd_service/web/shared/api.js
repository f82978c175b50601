// The public API. Addresses are relative, so the page also works under a proxy's path prefix.

// Held in memory only: a reload asks for it again.
let apiKey = "";

export const hasKey = () => apiKey !== "";

export function useKey(key) {
  // A header holds bytes, and the server compares the key's UTF-8.
  apiKey = String.fromCharCode(...new TextEncoder().encode(key.trim()));
}

/** A failure that the reader should be told of, with its HTTP `status`, or 0 for no answer. */
export class Problem extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

export function url(route, query = {}) {
  const target = new URL(`v1/${route}`, document.baseURI);
  target.search = new URLSearchParams(query);
  return target.href;
}

export const get = (route, query, signal) => send(url(route, query), { signal });

export function post(route, body, signal) {
  if (body instanceof FormData) return send(url(route), { method: "POST", body, signal });
  const headers = { "Content-Type": "application/json" };
  return send(url(route), { method: "POST", body: JSON.stringify(body), headers, signal });
}

async function send(target, options) {
  const headers = { ...options.headers, ...(apiKey && { Authorization: `Bearer ${apiKey}` }) };
  const response = await fetch(target, { ...options, headers }).catch(() => {
    throw new Problem(0, "The server did not answer. Check that it is still running.");
  });
  if (response.ok) return response.json();
  // A proxy's error page is no problem document.
  const problem = await response.json().catch(() => ({}));
  throw new Problem(response.status, problem.detail ?? `The server answered ${response.status}.`);
}

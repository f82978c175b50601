// A view's state lives after the "#", so it can be shared and never reaches a server's log.

export function currentAddress() {
  const [, view, query] = location.hash.match(/^#?\/?([^?]*)\??(.*)$/);
  return { view, parameters: new URLSearchParams(query) };
}

export function address(view, fields) {
  const given = Object.entries(fields).filter(([, value]) => value || value === 0);
  return given.length ? `#/${view}?${new URLSearchParams(given)}` : `#/${view}`;
}

/** Go there, or show it afresh if it is the current address. */
export function go(view, fields) {
  const hash = address(view, fields);
  if (hash === location.hash) dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = hash;
}

/** Note a change that is already on screen, without a new step in the history. */
export function remember(view, fields) {
  history.replaceState(null, "", address(view, fields));
}

// Builds elements. Strings only ever become text nodes or attribute values, so nothing is parsed as markup.

function build(element, attributes = {}, ...children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

/** Replace an element's children. Arrays are flattened; null, false and "" are left out. */
export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) if (child || child === 0) element.append(child);
  return element;
}

export const h = (tag, ...rest) => build(document.createElement(tag), ...rest);
export const svg = (tag, ...rest) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), ...rest);

export const joined = (items, separator) =>
  items.flatMap((item, index) => (index ? [separator, item] : [item]));

// Builds elements. A string always becomes text, never markup.

export const byId = (id) => document.getElementById(id);

/** An HTML element with these properties. Children that are null, undefined or false are left out. */
export function element(name, properties = {}, ...children) {
  return fill(Object.assign(document.createElement(name), properties), ...children);
}

/** Replaces the children of `parent`. */
export function fill(parent, ...children) {
  parent.replaceChildren();
  for (const child of children.flat()) if ((child ?? false) !== false) parent.append(child);
  return parent;
}

/** Appends an SVG element. */
export function shape(parent, name, attributes = {}, text = "") {
  const node = document.createElementNS(parent.namespaceURI, name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  node.textContent = text;
  return parent.appendChild(node);
}

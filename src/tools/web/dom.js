// Builds elements. A string always becomes text, never markup.

const SVG = "http://www.w3.org/2000/svg";

/**
 * The element with this id, which must be of the class `kind` if that is given.
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [kind]
 */
export function byId(id, kind) {
  const found = document.querySelector(`#${id}`);
  if (!(found instanceof (kind ?? HTMLElement))) throw new TypeError(`#${id} is missing or of another kind`);
  return /** @type {T} */ (found);
}

/**
 * An HTML element with these properties and children.
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {Partial<HTMLElementTagNameMap[Name]>} properties
 * @param {...Content} children
 * @returns {HTMLElementTagNameMap[Name]}
 */
export function element(name, properties = {}, ...children) {
  return fill(Object.assign(document.createElement(name), properties), ...children);
}

/**
 * Replaces the children of `parent`.
 * @template {Element} T
 * @param {T} parent
 * @param {...Content} children
 */
export function fill(parent, ...children) {
  /** @param {Content} child */
  const add = (child) => {
    if (Array.isArray(child)) child.forEach(add);
    else if (child instanceof Node) parent.append(child);
    else if (typeof child === "string" || typeof child === "number") parent.append(String(child));
  };
  parent.replaceChildren();
  add(children);
  return parent;
}

/**
 * Appends an SVG element.
 * @template {keyof SVGElementTagNameMap} Name
 * @param {Element} parent
 * @param {Name} name
 * @param {Record<string, string | number>} attributes
 * @param {string | number} text
 */
export function shape(parent, name, attributes = {}, text = "") {
  const node = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, String(value));
  node.textContent = String(text);
  return parent.appendChild(node);
}

/**
 * The nearest element that fits `selector`, from the target of `event` outwards.
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export const within = ({ target }, selector) => (target instanceof Element ? target.closest(selector) : null);

/** @param {string} selector @returns {HTMLElement[]} */
export const all = (selector) => [...document.querySelectorAll(selector)].filter((found) => found instanceof HTMLElement);

/**
 * One of the icons that the document defines.
 * @param {string} name
 */
export function icon(name) {
  const svg = document.createElementNS(SVG, "svg");
  svg.classList.add("icon");
  shape(svg, "use", { href: `#i-${name}` });
  return svg;
}

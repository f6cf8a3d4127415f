// What the browser keeps. Where it forbids that, nothing is kept and the page still works.

/** @typedef {"localStorage" | "sessionStorage"} Area The first is shared by all tabs, and the second is this tab's. */

/** @param {Area} area @param {string} key */
export function recall(area, key) {
  try {
    return JSON.parse(window[area].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Returns whether `value` is kept.
 * @param {Area} area
 * @param {string} key
 * @param {unknown} value
 */
export function remember(area, key, value) {
  try {
    window[area].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/**
 * Keeps the choices of `form` under `key`, and sets those that were kept. Only the field that changes is written,
 * so that two tabs do not undo each other. Returns a function that sets them again.
 * @param {HTMLFormElement} form
 * @param {string} key
 */
export function rememberChoices(form, key) {
  form.addEventListener("change", ({ target }) => {
    const { name, value, type } = /** @type {HTMLInputElement} */ (target);
    if (type !== "checkbox") remember("localStorage", key, { ...recall("localStorage", key), [name]: value });
  });
  const restore = () => {
    for (const [name, value] of Object.entries(recall("localStorage", key) ?? {})) if (form[name]) form[name].value = value;
  };
  restore();
  return restore;
}

// The controls that stand for the command line's options. Each has its option's name.

/** @import { Options } from "./worker/types.js" */

/** @param {HTMLElement} parent */
export const controlsOf = (parent) => [.../** @type {NodeListOf<HTMLInputElement>} */ (parent.querySelectorAll("[name]"))];

/** Those that are not at their defaults. @param {HTMLInputElement[]} controls @returns {Options} */
export function readOptions(controls) {
  const given = controls.filter(({ type, checked, value }) => (type === "checkbox" ? checked : value));
  return Object.fromEntries(given.map(({ name, value }) => [name, value]));
}

/** An option that is left out, or is not among the choices, gets its default. @param {HTMLInputElement[]} controls @param {Options} options */
export function setOptions(controls, options) {
  for (const control of controls) {
    const value = options[control.name] ?? "";
    Object.assign(control, control.type === "checkbox" ? { checked: !!value } : { value });
    if (control instanceof HTMLSelectElement) control.selectedIndex = Math.max(control.selectedIndex, 0);
  }
}

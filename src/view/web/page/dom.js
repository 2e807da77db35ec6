// Finding and making elements. Every string goes in as text.

/** @param {string} id */
export function element(id) {
  return typed(id, HTMLElement);
}

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 */
export function typed(id, type) {
  const found = document.getElementById(id);
  if (found instanceof type) return found;
  throw new TypeError(`the page has no ${type.name} #${id}`);
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/**
 * @template {Element} T
 * @param {T} made
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function fill(made, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, `${value}`);
  made.append(...children);
  return made;
}

/**
 * @param {() => void} action
 * @param {(Node | string)[]} children
 */
export function button(action, ...children) {
  const made = html('button', { type: 'button' }, ...children);
  made.addEventListener('click', action);
  return made;
}

/**
 * @param {string} id
 * @param {() => void} action
 */
export function onClick(id, action) {
  element(id).addEventListener('click', action);
}

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Fills `parent` afresh if `facts` have changed, so that focus and animations last otherwise.
 * @param {Element} parent
 * @param {unknown} facts
 * @param {() => (Node | string)[]} children
 */
export function redraw(parent, facts, children) {
  const key = JSON.stringify(facts);
  if (drawn.get(parent) === key) return;
  drawn.set(parent, key);
  const focused = [...parent.querySelectorAll('button')].findIndex((it) => it.matches(':focus'));
  parent.replaceChildren(...children());
  const buttons = parent.querySelectorAll('button');
  buttons[Math.min(focused, buttons.length - 1)]?.focus({ preventScroll: true });
}

/**
 * @param {string} id
 * @param {string} text
 */
export function write(id, text) {
  redraw(element(id), text, () => [text]);
}

/**
 * A button that is off keeps its focus, and can still be asked why.
 * @param {Element} control
 * @param {boolean} isOn
 */
export function enable(control, isOn) {
  control.setAttribute('aria-disabled', `${!isOn}`);
}

/**
 * @param {string} id
 * @param {boolean} isPressed
 */
export function press(id, isPressed) {
  element(id).setAttribute('aria-pressed', `${isPressed}`);
}

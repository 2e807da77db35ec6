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
 * @template {Element} T
 * @param {(tag: string) => T} create
 * @returns {(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]) => T}
 */
const maker = (create) => (tag, attributes, ...children) => {
  const made = create(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, `${value}`);
  made.append(...children);
  return made;
};

export const html = maker((tag) => document.createElement(tag));
export const svg = maker((tag) => document.createElementNS('http://www.w3.org/2000/svg', tag));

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

/**
 * Gives `action` the fields of the element's form that are filled in, when it is submitted.
 * @param {string} id
 * @param {(fields: Record<string, string>) => void} action
 */
export function onSubmit(id, action) {
  element(id).addEventListener('submit', (event) => {
    event.preventDefault();
    if (!(event.target instanceof HTMLFormElement)) return;
    const data = new FormData(event.target);
    if (event.submitter instanceof HTMLButtonElement && event.submitter.name) data.set(event.submitter.name, event.submitter.value);
    const fields = [...data].map(([name, value]) => [name, `${value}`.trim()]);
    action(Object.fromEntries(fields.filter(([, value]) => value)));
  });
}

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Fills `parent` afresh if `facts` have changed, so that focus and animations last otherwise. True if so.
 * @param {Element} parent
 * @param {unknown} facts
 * @param {() => (Node | string)[]} children
 */
export function redraw(parent, facts, children) {
  const key = JSON.stringify(facts);
  if (drawn.get(parent) === key) return false;
  drawn.set(parent, key);
  const focused = [...parent.querySelectorAll('button')].findIndex((it) => it.matches(':focus'));
  parent.replaceChildren(...children());
  const buttons = parent.querySelectorAll('button');
  buttons[Math.min(focused, buttons.length - 1)]?.focus({ preventScroll: true });
  return true;
}

/**
 * True if the text is new.
 * @param {string} id
 * @param {string} text
 */
export function write(id, text) {
  return redraw(element(id), text, () => [text]);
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

// Makes and updates elements. Text is only ever added as text nodes, so it is never parsed as HTML.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  /** @type {HTMLElement} */ (element).append(...children);
  return element;
}

/** Leaves unchanged text alone, so that a screen reader doesn't repeat it and the user's selection stays.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function setText(element, text, isError = false) {
  if (element.textContent !== text) {
    element.textContent = text;
  }
  element.classList.toggle('error', isError);
}

/** @type {(text: string, control: HTMLElement) => HTMLElement} */
export const labelled = (text, control) => el('label', {}, el('span', {}, text), control);

/** @type {(title: string, ...children: Node[]) => HTMLElement} */
export const card = (title, ...children) =>
  el('section', { className: 'card', ariaLabel: title }, el('h2', {}, title), ...children);

/** @type {(...children: (Node | string)[]) => HTMLElement} */
export const row = (...children) => el('div', { className: 'row' }, ...children);

/** @type {(className: string) => HTMLElement} */
export const statusLine = (className) => el('p', { className, role: 'status' });

/** @type {(id: string, labels: Record<string, string>) => HTMLSelectElement} */
export const dropdown = (id, labels) =>
  el('select', { id }, ...Object.entries(labels).map(([value, label]) => el('option', { value }, label)));

/** Makes a table with its own horizontal scroll bar, which also works by keyboard.
 * @param {string} name
 * @param {(Node | string)[]} headings
 * @param {HTMLElement} body
 */
export function table(name, headings, body) {
  const head = el('thead', {}, el('tr', {}, ...headings.map((heading) => el('th', { scope: 'col' }, heading))));
  return el('div', { className: 'scroller', tabIndex: 0, role: 'group', ariaLabel: name }, el('table', {}, head, body));
}

/** If a hidden element had the focus, the fallback gets it. Otherwise the focus would jump to the top of the page.
 * @param {HTMLElement} element
 * @param {boolean} visible
 * @param {HTMLElement} focusFallback
 */
export function setVisible(element, visible, focusFallback) {
  if (!visible && element.contains(document.activeElement)) {
    focusFallback.focus();
  }
  element.hidden = !visible;
}

/**
 * Returns a function that draws one child for each item.
 * Children are updated and never rebuilt, so focus and clicks survive a refresh.
 * @template Item
 * @param {HTMLElement} parent
 * @param {(item: Item) => unknown} keyOf
 * @param {(item: Item) => {element: HTMLElement, update?: (item: Item) => void}} createChild
 * @returns {(items: Item[]) => void}
 */
export function keyedList(parent, keyOf, createChild) {
  /** @type {Map<unknown, ReturnType<typeof createChild>>} */
  const children = new Map();
  return (items) => {
    const keys = new Set(items.map(keyOf));
    for (const [key, { element }] of children) {
      if (!keys.has(key)) {
        if (element.contains(document.activeElement)) {
          parent.tabIndex = -1;
          parent.focus();
        }
        element.remove();
        children.delete(key);
      }
    }
    items.forEach((item, position) => {
      const child = children.get(keyOf(item)) ?? createChild(item);
      children.set(keyOf(item), child);
      if (parent.children[position] !== child.element) {
        parent.insertBefore(child.element, parent.children[position] ?? null);
      }
      child.update?.(item);
    });
  };
}

/** @type {(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]) => SVGElement} */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}

/** @type {(label: string, className: string, onClick: () => void) => HTMLButtonElement} */
export const button = (label, className, onClick) => el('button', { type: 'button', className, onclick: onClick }, label);

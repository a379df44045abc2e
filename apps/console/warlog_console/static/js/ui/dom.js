// Every element is made here, and text only ever becomes a text node.

const PROPERTIES = new Set(["value", "checked", "selected"]);

/** @param {Child[]} children @returns {(Node | string)[]} */
function nodes(children) {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return nodes(child);
    if (child === false || child === null || child === undefined) return [];
    return [child instanceof Node ? child : String(child)];
  });
}

/** @param {HTMLElement | SVGElement} element @param {Record<string, any>} attributes @param {Child[]} children */
function dress(element, attributes, children) {
  for (const node of nodes(children)) element.append(node);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (PROPERTIES.has(name)) Object.assign(element, { [name]: value });
    else if (name !== "style") element.setAttribute(name, value === true ? "" : value);
    else for (const key of Object.keys(value)) element.style.setProperty(key, value[key]);
  }
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, any>} attributes @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  dress(element, attributes, children);
  return element;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, any>} attributes @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  dress(element, attributes, children);
  return element;
}

/** @param {Element} element */
const identity = (element) => element.getAttribute("aria-label") ?? element.textContent;

/**
 * Replaces the children, and keeps the keyboard's place among them.
 * @param {Element} container @param {Child[]} children
 */
export function fill(container, ...children) {
  const focused = document.activeElement;
  const hadFocus = focused instanceof HTMLElement && container.contains(focused);
  const fresh = document.createDocumentFragment();
  for (const node of nodes(children)) fresh.append(node);
  container.replaceChildren(fresh);
  if (!hadFocus) return;
  const alike = [...container.querySelectorAll(focused.localName)];
  const heir = focused.isConnected
    ? focused
    : alike.find((each) => identity(each) === identity(focused));
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/** @param {Child[]} children */
export const stack = (...children) => h("div", { class: "stack" }, children);

/** @param {Child[]} children */
export const row = (...children) => h("div", { class: "row" }, children);

/** @param {Child[]} children */
export const hint = (...children) => h("p", { class: "quiet" }, children);

/** @param {Child[][]} lines */
export const list = (lines) =>
  h(
    "ul",
    { class: "lines" },
    lines.map((line) => h("li", {}, line)),
  );

/** @param {Child[]} children */
export const wide = (...children) => h("span", { class: "grow" }, children);

/** @param {string[]} heads @param {Child[][]} rows */
export function table(heads, rows) {
  const head = h(
    "tr",
    {},
    heads.map((text) => h("th", { scope: "col" }, text)),
  );
  const body = rows.map((cells) =>
    h(
      "tr",
      {},
      cells.map((cell) => h("td", {}, cell)),
    ),
  );
  return h("div", { class: "scrolls" }, h("table", {}, h("thead", {}, head), h("tbody", {}, body)));
}

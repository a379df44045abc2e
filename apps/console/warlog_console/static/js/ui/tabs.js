import { h } from "./dom.js";

/** @param {[name: string, content: HTMLElement][]} pages */
export function tabs(pages) {
  const panels = pages.map(([name, content]) =>
    h("div", { role: "tabpanel", "aria-label": name }, content),
  );
  const heads = pages.map(([name], at) =>
    h(
      "button",
      {
        role: "tab",
        onclick: () => open(at),
        onkeydown: (/** @type {KeyboardEvent} */ event) => move(event, at),
      },
      name,
    ),
  );

  /** @param {number} chosen */
  function open(chosen) {
    heads.forEach((head, at) => {
      head.ariaSelected = String(at === chosen);
      head.tabIndex = at === chosen ? 0 : -1;
      panels[at].hidden = at !== chosen;
    });
    pages[chosen][1].dispatchEvent(new Event("shown"));
  }

  /** @param {KeyboardEvent} event @param {number} from */
  function move(event, from) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    const next = (from + step + pages.length) % pages.length;
    open(next);
    heads[next].focus();
  }

  open(0);
  return {
    element: h("aside", {}, h("div", { role: "tablist" }, heads), panels),
    /** Shows a number of things that wait on a tab. @param {string} name @param {number} count */
    count(name, count) {
      const head = heads[pages.findIndex((page) => page[0] === name)];
      if (head) head.textContent = count ? `${name} (${count})` : name;
    },
  };
}

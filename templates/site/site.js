// The theme, the navigation tree and a page's small helps. A classic script, as modules do not load from file://.

/** @typedef {[label: string, url: string, kind: string, children: TreeItem[]]} TreeItem */

/** Shared with search.js. */
const site = (() => {
  const { root = "", url = "" } = document.documentElement.dataset;
  /** @type {Map<string, Promise<unknown>>} */
  const loads = new Map();
  /** @type {Map<string, unknown>} */
  const arrived = new Map();
  Object.assign(window, { obsData: arrived.set.bind(arrived) });

  return {
    url,

    /** @param {string} path A file of the site. */
    href: (path) => root + path.split("/").map(encodeURIComponent).join("/"),

    /**
     * Loads one of the site's data files, once.
     * @param {string} name
     */
    load(name) {
      const load =
        loads.get(name) ??
        new Promise((resolve, reject) => {
          const script = site.element("script", { src: `${root}_obs/${name}.js` });
          script.onload = () => resolve(arrived.get(name));
          script.onerror = () => {
            loads.delete(name);
            reject(new Error(`cannot load ${name}`));
          };
          document.head.append(script);
        });
      loads.set(name, load);
      return load;
    },

    /**
     * @param {string} tag
     * @param {Record<string, string>} attributes
     * @param {(Node | string)[]} children
     */
    element(tag, attributes, ...children) {
      const element = document.createElement(tag);
      for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
      element.append(...children);
      return element;
    },
  };
})();

(() => {
  const { element } = site;
  const page = document.documentElement;

  /**
   * Reads a stored value, after writing it if one is given. A browser may refuse either.
   * @param {"localStorage" | "sessionStorage"} storage
   * @param {string} key
   * @param {string} [value]
   */
  function stored(storage, key, value) {
    try {
      if (value !== undefined) window[storage].setItem(key, value);
      return window[storage].getItem(key);
    } catch {
      return value ?? null;
    }
  }

  function switchTheme() {
    const current = page.dataset.theme || (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
    page.dataset.theme = stored("localStorage", "obs-theme", current === "dark" ? "light" : "dark") ?? "";
  }

  /** @type {(item: TreeItem) => boolean} */
  const leadsHere = ([, url, , children]) => url === site.url || children.some(leadsHere);

  /**
   * A branch is built when it is first opened, since a tree may hold thousands of pages.
   * @param {TreeItem} item
   * @param {string} parent The labels above it.
   */
  function branch(item, parent) {
    const [text, url, kind, children] = item;
    const label = element(
      url ? "a" : "button",
      { class: "label", "data-kind": kind, title: text },
      element("span", {}, text),
    );
    if (url) label.setAttribute("href", site.href(url));
    if (url === site.url) label.setAttribute("aria-current", "page");
    const row = element("div", { class: "row" }, label);
    if (children.length === 0) return element("li", {}, row);

    const key = `${parent}/${text}`;
    const twist = element("button", { class: "twist", "aria-label": text, tabindex: "-1" });
    const list = element("ul", {});
    /** @param {boolean} open */
    const show = (open) => {
      if (open && !list.firstChild) for (const child of children) list.append(branch(child, key));
      list.hidden = !open;
      twist.ariaExpanded = label.ariaExpanded = String(open);
    };
    twist.onclick = () => show(stored("sessionStorage", key, list.hidden ? "open" : "closed") === "open");
    if (!url) label.onclick = () => twist.click();
    const choice = stored("sessionStorage", key);
    show(leadsHere(item) || (choice ? choice === "open" : parent === "" && children.length <= 16));
    row.prepend(twist);
    return element("li", {}, row, list);
  }

  /** @param {HTMLElement} tree */
  async function showTree(tree) {
    const items = /** @type {TreeItem[]} */ (await site.load("tree"));
    tree.append(element("ul", {}, ...items.map((item) => branch(item, ""))));
    tree.scrollTop = Number(stored("sessionStorage", "obs-scroll"));
    const here = tree.querySelector("[aria-current]")?.getBoundingClientRect();
    const view = tree.getBoundingClientRect();
    if (here && (here.top < view.top || here.bottom > view.bottom))
      tree.scrollTop += here.top - view.top - view.height / 3;
    tree.onscroll = () => stored("sessionStorage", "obs-scroll", String(tree.scrollTop));
    tree.onkeydown = (event) => moveInTree(tree, event);
  }

  /**
   * @param {HTMLElement} tree
   * @param {KeyboardEvent} event
   */
  function moveInTree(tree, event) {
    if (!event.key.startsWith("Arrow") || event.altKey || event.metaKey) return;
    event.preventDefault();
    const labels = [...tree.querySelectorAll(".label")].filter((label) => !label.closest("[hidden]"));
    const label = document.activeElement?.closest(".row")?.querySelector(".label");
    if (!label) return;
    const toggles = label.ariaExpanded === { ArrowRight: "false", ArrowLeft: "true" }[event.key];
    let next = labels[labels.indexOf(label) + (event.key === "ArrowUp" ? -1 : 1)];
    if (event.key === "ArrowLeft") next = label.closest("ul")?.closest("li")?.querySelector(".label") ?? label;
    if (toggles) /** @type {HTMLElement} */ (label.previousElementSibling).click();
    else if (next instanceof HTMLElement) next.focus();
  }

  /** @param {HTMLElement} article */
  function addHelps(article) {
    const { copy = "", copied = "", enlarge = "" } = article.dataset;
    for (const figure of document.fullscreenEnabled ? article.querySelectorAll(".diagram") : []) {
      if (Number(figure.firstElementChild?.getAttribute("width")) < article.clientWidth) continue;
      const button = element("button", { class: "enlarge" }, enlarge);
      button.onclick = () => figure.requestFullscreen();
      figure.append(button);
    }
    for (const code of navigator.clipboard ? article.querySelectorAll("pre > code") : []) {
      const button = element("button", { class: "copy" }, copy);
      button.onclick = async () => {
        await navigator.clipboard.writeText(code.textContent ?? "");
        button.textContent = copied;
        setTimeout(() => button.replaceChildren(copy), 1500);
      };
      code.after(button);
    }
    const headings = [...article.querySelectorAll("h2[id], h3[id]")];
    for (const heading of headings) {
      heading.append(element("a", { class: "anchor", href: `#${heading.id}`, "aria-hidden": "true", tabindex: "-1" }));
    }
    const markSection = () => {
      const id = headings.findLast((heading) => heading.getBoundingClientRect().top < 120)?.id ?? "";
      document.querySelector(".outline [aria-current]")?.removeAttribute("aria-current");
      document.querySelector(`.outline [href="#${encodeURIComponent(id)}"]`)?.setAttribute("aria-current", "location");
    };
    addEventListener("scroll", markSection, { passive: true });
  }

  /**
   * A phone shows each row as a card, in which a cell needs its column's name.
   * @param {HTMLTableElement} table
   */
  function labelCells(table) {
    const names = [...table.querySelectorAll("th")].map((cell) => cell.textContent ?? "");
    for (const cell of table.querySelectorAll("td")) cell.dataset.column = names[cell.cellIndex];
    table.classList.add("cards");
  }

  // Before the first paint, so that a page never flashes in the other theme.
  page.dataset.theme = stored("localStorage", "obs-theme") ?? "";

  addEventListener("DOMContentLoaded", () => {
    const [tree, article, menu] = [".tree", "article", ".menu"].map(
      (selector) => /** @type {HTMLElement | null} */ (document.querySelector(selector)),
    );
    document.querySelector(".theme")?.addEventListener("click", switchTheme);
    menu?.addEventListener("click", () => {
      menu.ariaExpanded = String(menu.ariaExpanded !== "true");
      tree?.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
    });
    addEventListener("keydown", (event) => {
      if (event.key === "Escape" && menu) menu.ariaExpanded = "false";
    });
    if (tree) showTree(tree);
    if (article) addHelps(article);
    if (article?.dataset.page !== "note") article?.querySelectorAll("table").forEach(labelCells);
  });
})();

// Sorts, filters and reveals. Every page works without this, and nothing here computes a result.
"use strict";

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * Text as a search compares it, whatever its case, accents or apostrophes.
 * @param {string | null} text
 * @returns {string}
 */
function folded(text) {
  return (text ?? "").normalize("NFD").replace(/[\u0300-\u036f]/g, "").replaceAll("’", "'").toLowerCase();
}

/**
 * @param {HTMLTableElement} table
 * @param {HTMLTableCellElement} heading
 * @returns {void}
 */
function sortBy(table, heading) {
  const isText = heading.classList.contains("text");
  const ascending = heading.ariaSort ? heading.ariaSort === "descending" : isText || heading.cellIndex === 0;
  const keyed = [...table.tBodies[0].rows].map((row) => {
    const text = row.cells[heading.cellIndex].textContent ?? "";
    return { row, text, number: parseFloat(text.replaceAll("−", "-").replaceAll(",", "").replace("<", "-")) };
  });
  const direction = ascending ? 1 : -1;
  keyed.sort((a, b) => {
    const blanksLast = Number(a.text === "") - Number(b.text === "");
    return blanksLast || direction * (isText ? a.text.localeCompare(b.text, "en", { numeric: true }) : a.number - b.number);
  });
  table.tBodies[0].append(...keyed.map(({ row }) => row));
  table.querySelectorAll("[aria-sort]").forEach((other) => other.removeAttribute("aria-sort"));
  heading.ariaSort = ascending ? "ascending" : "descending";
}

/**
 * @param {HTMLTableElement} table
 * @returns {void}
 */
function enhanceTable(table) {
  for (const heading of table.rows[0].cells) {
    heading.replaceChildren(element("button", { type: "button", onclick: () => sortBy(table, heading) }, ...heading.childNodes));
  }
  const rows = [...table.tBodies[0].rows];
  if (rows.length <= 10) return;
  const status = element("span", { role: "status" });
  const input = element("input", { type: "search", placeholder: "Search this table", ariaLabel: "Search this table" });
  input.addEventListener("input", () => {
    const wanted = folded(input.value.trim());
    for (const row of rows) {
      row.hidden = ![...row.querySelectorAll("th, .text")].some((cell) => folded(cell.textContent).includes(wanted));
    }
    status.textContent = wanted ? `${rows.filter((row) => !row.hidden).length} of the ${rows.length} rows on this page` : "";
  });
  table.parentElement?.before(element("div", { className: "search small" }, input, status));
}

/**
 * Shows a mark's lines above it, or below where there is no room.
 * @param {HTMLElement} tip
 * @param {Element} mark
 * @param {string[]} lines
 * @param {number} [pointerX]
 * @returns {void}
 */
function showTip(tip, mark, [heading, ...lines], pointerX) {
  const values = lines.map((line) => {
    const split = line.lastIndexOf(": ");
    return element("div", {}, element("span", {}, line.slice(0, Math.max(split, 0))), element("span", {}, line.slice(split + 1)));
  });
  tip.replaceChildren(element("strong", { dir: "auto" }, heading), ...values);
  tip.style.left = "0";
  tip.hidden = false;
  const box = mark.getBoundingClientRect();
  const centred = (pointerX ?? box.left + box.width / 2) - tip.offsetWidth / 2;
  const left = Math.max(8, Math.min(centred, document.documentElement.clientWidth - tip.offsetWidth - 8));
  const above = box.top - tip.offsetHeight - 6;
  tip.style.left = `${scrollX + left}px`;
  tip.style.top = `${scrollY + (above >= 0 ? above : Math.min(box.bottom + 6, innerHeight - tip.offsetHeight))}px`;
}

/**
 * Opens a term's excerpts over the page. They are a page of their own, so this one stays light.
 * @param {HTMLAnchorElement} link
 * @returns {void}
 */
function showUses(link) {
  const close = element("button", { type: "button", onclick: () => dialog.close() }, "Close");
  const title = `Uses of ${link.textContent}`;
  const dialog = element("dialog", { ariaLabel: title }, close, element("iframe", { src: link.href, title, name: "uses" }));
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
}

/**
 * Makes a drawing one stop for the Tab key, within which the arrow keys move.
 * @param {SVGElement[]} marks
 * @returns {void}
 */
function rove(marks) {
  marks.forEach((mark, index) => {
    mark.tabIndex = index === 0 ? 0 : -1;
    mark.addEventListener("keydown", (event) => {
      /** @type {Record<string, number>} */
      const targets = { ArrowDown: index + 1, ArrowRight: index + 1, ArrowUp: index - 1, ArrowLeft: index - 1, Home: 0, End: marks.length - 1 };
      const next = marks[targets[event.key]];
      if (!next || event.altKey || event.metaKey) return;
      event.preventDefault();
      [mark.tabIndex, next.tabIndex] = [-1, 0];
      next.focus();
    });
  });
}

/**
 * @param {HTMLElement} figure
 * @param {HTMLElement} tip
 * @returns {void}
 */
function enhanceFigure(figure, tip) {
  /** @type {NodeListOf<HTMLAnchorElement> | never[]} */
  const links = document.getElementById(figure.dataset.section ?? "")?.querySelectorAll("th a[href*='.uses.html#']") ?? [];
  const uses = new Map([...links].map((link) => [link.textContent, link]));
  const layouts = [...figure.querySelectorAll("svg")].map((svg) => /** @type {SVGElement[]} */ ([...svg.querySelectorAll(".f-mark")]));
  const tips = layouts.map((marks) => marks.map((mark) => mark.querySelector("title")?.textContent ?? ""));
  layouts.forEach((marks, layout) => {
    marks.forEach((mark, index) => enhanceMark(mark, tips["sharesTips" in figure.dataset ? 0 : layout][index].split("\n"), uses, tip));
    rove(marks);
  });
}

/**
 * A mark's heading, followed by whatever else it shows, such as the author's note.
 * @param {SVGElement} mark
 * @param {string} heading
 * @returns {string}
 */
function nameOf(mark, heading) {
  const texts = [...mark.querySelectorAll("text")];
  if (texts.length < 2) return heading;
  // Without a space between them, lines are read as one word.
  texts.forEach((text) => text.after(" "));
  const shown = texts.map((text) => text.textContent).join(" ");
  return shown.startsWith(heading) ? shown : `${heading}: ${shown}`;
}

/**
 * @param {SVGElement} mark
 * @param {string[]} lines
 * @param {Map<string | null, HTMLAnchorElement>} uses
 * @param {HTMLElement} tip
 * @returns {void}
 */
function enhanceMark(mark, lines, uses, tip) {
  const link = uses.get(lines[0]);
  // The browser's own tooltip would cover ours, so the title becomes the mark's name instead.
  mark.setAttribute("aria-label", [nameOf(mark, lines[0]), ...lines.slice(1)].join(", "));
  mark.querySelector("title")?.remove();
  if (!mark.hasAttribute("href")) mark.setAttribute("role", link ? "button" : "img");
  mark.addEventListener("pointermove", (event) => showTip(tip, mark, lines, event.clientX));
  mark.addEventListener("focus", () => showTip(tip, mark, lines));
  for (const leaving of ["pointerleave", "blur"]) mark.addEventListener(leaving, () => (tip.hidden = true));
  if (!link) return;
  mark.classList.add("has-uses");
  mark.addEventListener("click", () => showUses(link));
  mark.addEventListener("keydown", (event) => {
    if (!["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    showUses(link);
  });
}

/**
 * Marks the entry of the section that is being read.
 * @param {HTMLAnchorElement} link
 * @returns {void}
 */
function followSection(link) {
  const section = document.getElementById(link.getAttribute("href")?.slice(1) ?? "");
  const mark = (/** @type {IntersectionObserverEntry[]} */ entries) => (link.ariaCurrent = entries.at(-1)?.isIntersecting ? "location" : null);
  if (section) new IntersectionObserver(mark, { rootMargin: "-25% 0px -75%" }).observe(section);
}

const sharedTip = element("div", { className: "tip", hidden: true, ariaHidden: "true" });
document.body.append(sharedTip);
document.addEventListener("keydown", (event) => event.key === "Escape" && (sharedTip.hidden = true));
document.documentElement.classList.toggle("framed", window.name === "uses");
document.querySelectorAll("figure").forEach((figure) => enhanceFigure(figure, sharedTip));
document.querySelectorAll("table").forEach((table) => table.closest(".table") && enhanceTable(table));
document.querySelectorAll("a").forEach((link) => link.closest(".contents") && followSection(link));

// Sorting, filters, search, the view in the address, and word of newer releases. The pages can be read without it.
"use strict";

const HERE = new URL(".", document.currentScript.src);

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Data comes as scripts, which also load from a disk and under a strict content policy.
// The query is new each time, so that no cache answers with the data of an earlier release.
function loadScript(url) {
  const src = `${url}?${Date.now()}`;
  return new Promise((done) => document.head.append(element("script", { src, onload: done, onerror: done })));
}

// "GPT-4o" is found by "gpt 4o" and by "gpt4o".
function squeezed(text) {
  return text.normalize("NFKD").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

function matches(text, query) {
  const within = squeezed(text);
  return query.split(/\s+/).every((word) => within.includes(squeezed(word)));
}

function setInAddress(name, value) {
  const url = new URL(location);
  if (value) url.searchParams.set(name, value);
  else url.searchParams.delete(name);
  if (name === "view" && /^#(ranking|frontier)-/.test(url.hash)) url.hash = "";
  history.replaceState(null, "", url);
}

// Sorting

function sortKey(cell) {
  const { number, text } = cell.dataset;
  if (number !== undefined) return number === "" ? null : Number(number);
  return (text ?? cell.textContent.trim()) || null;
}

function compare(a, b) {
  return typeof a === "number" ? a - b : a.localeCompare(b, "en", { numeric: true });
}

function sortBy(table, header, ranked) {
  const ascending = header.getAttribute("aria-sort") !== "ascending";
  for (const other of header.parentElement.cells) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", ascending ? "ascending" : "descending");

  // Rows without a value go last either way, and ties keep the order of the ranking.
  const key = (row) => sortKey(row.cells[header.cellIndex]);
  const filled = ranked.filter((row) => key(row) !== null);
  filled.sort((a, b) => compare(key(a), key(b)) * (ascending ? 1 : -1));
  table.tBodies[0].append(...filled, ...ranked.filter((row) => key(row) === null));
}

for (const table of document.querySelectorAll("table[data-sortable]")) {
  const ranked = [...table.tBodies[0].rows];
  table.classList.add("sortable");
  for (const header of table.tHead.rows[0].cells) {
    const button = document.createElement("button");
    button.type = "button";
    button.append(...header.childNodes);
    button.addEventListener("click", () => sortBy(table, header, ranked));
    header.append(button);
  }
}

// The view

function showViewOfAddress() {
  const section = location.hash.match(/^#(?:ranking|frontier)-(\w+)$/);
  const view = section?.[1] ?? new URLSearchParams(location.search).get("view");
  const choice = document.getElementById(`view-${view}`);
  if (choice) choice.checked = true;
  if (section) document.querySelector(location.hash)?.scrollIntoView();
}

for (const choice of document.querySelectorAll(".switch input")) {
  choice.addEventListener("change", () => setInAddress("view", choice.value));
}
showViewOfAddress();
addEventListener("hashchange", showViewOfAddress);

// Filters. Those of a page's rankings move together, and are kept in the address.

function applyFilters(typedIn) {
  const wanted = new URLSearchParams(location.search);
  for (const form of document.querySelectorAll(".filter")) {
    const { name, comparable } = form.elements;
    const groups = form.querySelector("select");
    const group = wanted.get(groups.name) ?? "";
    if (form !== typedIn) {
      name.value = wanted.get("name") ?? "";
      if (![...groups.options].some((option) => option.value === group)) groups.add(new Option(group, group));
      groups.value = group;
      if (comparable) comparable.checked = wanted.has("comparable");
    }
    const rows = [...form.closest("[data-filtered]").querySelectorAll("tbody tr")];
    for (const row of rows) {
      const isApart = comparable?.checked && row.classList.contains("apart");
      row.hidden = isApart || !matches(row.dataset.name, name.value) || (group !== "" && row.dataset.group !== group);
    }
    const shown = rows.filter((row) => !row.hidden).length;
    form.querySelector("output").value = shown === rows.length ? "" : `${shown || "None"} of ${rows.length} shown`;
  }
}

for (const form of document.querySelectorAll(".filter")) {
  form.hidden = false;
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", ({ target }) => {
    setInAddress(target.name, target.type !== "checkbox" || target.checked ? target.value : "");
    applyFilters(form);
  });
}
applyFilters();

// Search

const MOST_RESULTS = 8;

function searchFor(query) {
  const closeness = ([name]) => (squeezed(name) === squeezed(query)) + squeezed(name).includes(squeezed(query));
  const found = (self.orbenchSearch ?? []).filter(([name, , , spellings]) => matches(`${name} ${spellings}`, query));
  return found.sort((a, b) => closeness(b) - closeness(a)).slice(0, MOST_RESULTS);
}

for (const form of document.querySelectorAll(".search")) {
  const [input, list, status] = form.children;
  let index;
  const showResults = async () => {
    await (index ??= loadScript(new URL("search.js", HERE)));
    list.hidden = input.value.trim() === "";
    const found = list.hidden || !squeezed(input.value) ? [] : searchFor(input.value);
    const links = found.map(([name, note, link]) => element("a", { href: new URL(link, HERE) }, name, element("small", {}, note)));
    const items = links.length ? links : [element("span", {}, "No model or benchmark has that name.")];
    list.replaceChildren(...items.map((item) => element("li", {}, item)));
    status.textContent = list.hidden ? "" : `${links.length} found`;
  };
  form.hidden = false;
  input.addEventListener("focus", showResults);
  input.addEventListener("input", showResults);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    await showResults();
    list.querySelector("a")?.click();
  });
  form.addEventListener("keydown", (event) => {
    const stops = [input, ...list.querySelectorAll("a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      stops.at((stops.indexOf(document.activeElement) + step) % stops.length).focus();
    } else if (event.key === "Escape") {
      input.value = "";
      input.focus();
      list.hidden = true;
    }
  });
  for (const leaving of ["click", "focusin"]) {
    document.addEventListener(leaving, (event) => (list.hidden ||= !form.contains(event.target)));
  }
}

// Other releases

const [, FOLDER = "", OWN_RELEASE] = HERE.pathname.match(/\/(latest\/|releases\/(\d{5,}-[0-9a-f]{8})\/)$/) ?? [];
const TOP = new URL(HERE.href.slice(0, HERE.href.length - FOLDER.length));
const PAGE = location.pathname.split("/").pop() || "index.html";

function linkTo(path, words) {
  const link = element("a", { href: new URL(path, TOP) }, words);
  const keepPlace = () => Object.assign(link, { search: location.search, hash: link.hash || location.hash });
  link.addEventListener("click", keepPlace);
  return keepPlace();
}

function showBanner({ release, rollback }) {
  const banner = element("p", { className: "banner" });
  if (OWN_RELEASE && OWN_RELEASE !== release) {
    const state = parseInt(OWN_RELEASE) > parseInt(release) ? "was rolled back" : "is not the newest";
    banner.append(`Release ${OWN_RELEASE} ${state}. `, linkTo(PAGE, "See this page in the latest release"));
  } else if (rollback && !document.body.classList.contains("embed")) {
    const entry = linkTo(`changes.html#${rollback.entry}`, "What that changed");
    banner.append(`On ${rollback.on} the site was rolled back to release ${release}. `, entry);
  } else {
    return;
  }
  (document.querySelector("header") ?? document.querySelector("main")).before(banner);
}

// A link may name a claim or an entry that is newer than this release. It must not seem to mean another.
function explainMissingTarget({ release, rollback }) {
  const id = location.hash.slice(1);
  if (!id || document.getElementById(id)) return;
  if (PAGE === "changes.html" && FOLDER) return location.replace(linkTo(PAGE, "").href);
  if (!PAGE.startsWith("evidence-") || !/^c[0-9a-f]+$/.test(id)) return;
  const words = element("p", {});
  if (OWN_RELEASE && OWN_RELEASE !== release) {
    words.append(linkTo(PAGE, "Look for it in the latest release"));
  } else if (rollback) {
    const there = linkTo(`releases/${rollback.from}/${PAGE}`, `Look for it in release ${rollback.from}`);
    words.append(`On ${rollback.on} the site was rolled back, which took out every claim published since. `, there);
  } else {
    words.append("No score of this benchmark has been published under that id. Check the link.");
  }
  const heading = element("h2", {}, `Claim ${id} is not in this release`);
  document.querySelector("h1").after(element("article", { id, className: "claim retired" }, element("div", {}, heading, words)));
  location.replace(location.href);
}

async function compareWithLatest() {
  await loadScript(new URL("latest.js", TOP));
  const latest = self.orbenchLatest ?? { release: OWN_RELEASE };
  showBanner(latest);
  explainMissingTarget(latest);
  addEventListener("hashchange", () => explainMissingTarget(latest));
  if (history.scrollRestoration === "manual") {
    document.getElementById(location.hash.slice(1))?.scrollIntoView();
    addEventListener("pagehide", () => (history.scrollRestoration = "auto"));
  }
}

// A static host may let the browser show its copy of a page unasked, though a score on it has been withdrawn since.
// A reload asks. It must then show the link's target, which may have moved, and not the old place on the page.
const [VISIT] = performance.getEntriesByType("navigation");
if (VISIT?.type === "navigate" && VISIT.transferSize === 0 && location.protocol !== "file:") {
  history.scrollRestoration = "manual";
  location.reload();
} else {
  compareWithLatest();
}

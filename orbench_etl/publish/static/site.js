// Lets readers sort the rankings. Everything else on the pages works without this file.
"use strict";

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

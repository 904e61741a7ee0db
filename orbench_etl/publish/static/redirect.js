// Leads on to the page that the script's tag names, and keeps the query and the fragment.
// A copy from the browser's cache may name an earlier release, so the host is asked first.
const [VISIT] = performance.getEntriesByType("navigation");
if (VISIT?.type === "navigate" && VISIT.transferSize === 0 && location.protocol !== "file:") location.reload();
else location.replace(document.currentScript.dataset.target + location.search + location.hash);

// Leads on to the page that the script's tag names, and keeps the query and the fragment.
location.replace(document.currentScript.dataset.target + location.search + location.hash);

// Keyboard shortcuts. Each presses the control that has its `data-key`, so every page works without this script.
"use strict";

const KEYS_OFF = "orbench-keys-off";
const TEXT_FIELDS = "input:not([type=checkbox], [type=radio], [type=hidden], [type=file]), select, textarea";
const keySwitch = document.getElementById("use-keys");
let isSending = false;

function isOffered(control) {
  const closed = control.closest("details:not([open])");
  return !closed || (control.matches("summary") && control.parentElement === closed);
}

function openDrawer(drawer) {
  drawer.open = true;
  // Where there are models to pick from, the digits must stay keys and not go into the search field.
  const first = drawer.querySelector(`.candidates button, ${TEXT_FIELDS}`);
  const target = first === document.activeElement ? drawer.querySelector(TEXT_FIELDS) : first;
  target?.focus();
  target?.select?.();
  drawer.scrollIntoView({ block: "nearest" });
}

function leaveForm() {
  const drawer = document.activeElement.closest("details[open]");
  document.activeElement.blur();
  if (drawer) {
    drawer.open = false;
    drawer.querySelector("summary").focus();
  }
}

function onKey(event) {
  if (event.key === "Escape") return leaveForm();
  // A key that is held down must not approve claims that nobody has seen.
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || isSending) return;
  if (event.target.matches(TEXT_FIELDS) || (keySwitch && !keySwitch.checked)) return;
  const bound = document.querySelectorAll(`[data-key="${CSS.escape(event.key)}"]`);
  const control = [...bound].find(isOffered);
  if (!control) return;
  event.preventDefault();
  if (control.matches("summary")) openDrawer(control.parentElement);
  else control.click();
}

// A second press would be refused as stale, and that refusal would hide the first one's success.
function onSubmit(event) {
  if (isSending) return event.preventDefault();
  const form = event.target;
  if (form.method !== "post") return;
  isSending = true;
  form.setAttribute("aria-busy", "true");
}

function onShow() {
  isSending = false;
  document.querySelector("[aria-busy]")?.removeAttribute("aria-busy");
}

function centreMarkedNumbers() {
  for (const frame of document.querySelectorAll(".excerpt")) {
    const mark = frame.querySelector(".value")?.getBoundingClientRect();
    const edges = frame.getBoundingClientRect();
    if (!mark) continue;
    if (mark.right > edges.right) frame.scrollLeft = mark.left - edges.left - edges.width / 2;
    if (mark.bottom > edges.bottom) frame.scrollTop = mark.top - edges.top - edges.height / 2;
  }
}

document.addEventListener("keydown", onKey);
document.addEventListener("submit", onSubmit);
window.addEventListener("pageshow", onShow);
document.getElementById("full-page")?.addEventListener("change", (event) => {
  const view = event.target.checked ? ".whole" : ".cropped";
  document.querySelector(`#exhibit ${view} .value`)?.scrollIntoView({ block: "center" });
});
centreMarkedNumbers();

if (keySwitch) {
  keySwitch.checked = !localStorage.getItem(KEYS_OFF);
  keySwitch.addEventListener("change", () => localStorage.setItem(KEYS_OFF, keySwitch.checked ? "" : "yes"));
}

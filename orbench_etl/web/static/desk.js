// Keyboard shortcuts. Each presses the control that has its `data-key`, so every page works without this script.
"use strict";

const KEYS_OFF = "orbench-keys-off";
const TEXT_FIELDS = "input:not([type=checkbox], [type=radio], [type=hidden], [type=file]), select, textarea";
const keySwitch = document.getElementById("use-keys");
// In milliseconds. Keys that follow each other faster than this are a word, typed outside a field by mistake.
const WAIT_FOR_NEXT_KEY = 300;
const PAUSE_THAT_ENDS_A_WORD = 1200;
let isSending = false;
let waiting = null;
let lastTyped = -Infinity;

function isOffered(control) {
  const closed = control.closest("details:not([open])");
  return !closed || (control.matches("summary") && control.parentElement === closed);
}

function openDrawer(drawer) {
  drawer.open = true;
  const target = drawer.querySelector("[data-catches-typing], input[type=file]") ?? (drawer.querySelector("form[method=post]") ?? drawer).querySelector(TEXT_FIELDS);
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

// Text that was meant for the open search goes there. Any other is dropped.
function takeAsTyping(text) {
  clearTimeout(waiting?.timer);
  const search = [...document.querySelectorAll("[data-catches-typing]")].find(isOffered);
  if (search) {
    search.value = (waiting?.key ?? "") + text;
    search.focus();
  }
  waiting = null;
  lastTyped = search ? -Infinity : performance.now();
}

function onKey(event) {
  const isTyping = waiting || performance.now() - lastTyped < PAUSE_THAT_ENDS_A_WORD;
  if (event.key === "Escape") return leaveForm();
  if (event.target.matches(TEXT_FIELDS) || (keySwitch && !keySwitch.checked)) return;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Enter" && isTyping) return event.preventDefault();
  if (event.key.length > 1 || (event.key === " " && !isTyping)) return;
  event.preventDefault();
  // A key that is held down must not approve claims that nobody has seen.
  if (event.repeat || isSending) return;
  const control = [...document.querySelectorAll(`[data-key="${CSS.escape(event.key)}"]`)].find(isOffered);
  if (isTyping || !control) return takeAsTyping(event.key);
  if (control.matches("summary")) return openDrawer(control.parentElement);
  if (control.matches(TEXT_FIELDS)) return control.focus();
  if (!control.matches("a, button:not([type=button])")) return control.click();
  // A key that leaves the page may be the first letter of a word, so it waits for a second one.
  const press = () => {
    waiting = null;
    control.click();
  };
  waiting = { key: event.key, timer: setTimeout(press, WAIT_FOR_NEXT_KEY) };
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

// In a long table, most rows may be benchmarks that are not tracked.
function showFirstClaims() {
  for (const frame of document.querySelectorAll(".side-by-side .frame")) {
    const first = frame.querySelector(".cropped .value, .excerpt .value, .state a")?.getBoundingClientRect();
    const edges = frame.getBoundingClientRect();
    if (first && first.top > edges.top + edges.height / 2) frame.scrollTop = first.top - edges.top - edges.height / 3;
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
showFirstClaims();

if (keySwitch) {
  keySwitch.checked = !localStorage.getItem(KEYS_OFF);
  keySwitch.addEventListener("change", () => localStorage.setItem(KEYS_OFF, keySwitch.checked ? "" : "yes"));
}

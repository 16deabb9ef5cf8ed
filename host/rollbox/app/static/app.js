// What every page does: follow the news, and keep its live parts up to date.

import { redraw } from "./forms.js";

const page = document.body;
const listeners = {};
let source;

/** Hear each new value of a topic. */
export function listen(topic, listener) {
  listeners[topic] = listener;
}

// A page names what it was drawn from, such as the device. It is drawn again when that changes.
const basis = () => {
  const name = page.dataset.reloadOn;
  return name && document.querySelector(`[data-${name}]`).dataset[name];
};
let drawnFrom = basis();

// A screen reader follows only an element that stays on the page, so the words are copied to one.
function say(parts) {
  const words = parts.map((part) => part.dataset.say || part.innerText.trim().replace(/\n+/g, ". ")).filter(Boolean).join(". ");
  const said = document.getElementById("said");
  if (words && words !== said.textContent) said.textContent = words;
}

for (const part of document.querySelectorAll("[data-live]")) {
  listen(part.dataset.live, (html) => {
    const fresh = document.createElement("template");
    fresh.innerHTML = html;
    if (fresh.innerHTML.trim() !== part.innerHTML.trim()) part.replaceChildren(fresh.content);
    say([...part.querySelectorAll("[data-say]")]);
    if (!basis() || basis() === drawnFrom) return;
    drawnFrom = basis();
    redraw();
  });
}

// Another tab has changed something. A form here would send the old values back.
addEventListener("storage", ({ key }) => {
  if (key !== "changed" || !page.dataset.reloadOn) return;
  if (document.hidden) document.addEventListener("visibilitychange", redraw, { once: true });
  else redraw();
});

// The device was connected but busy, so no news will come to say that it is free.
if (document.querySelector("[data-unread]") && drawnFrom) setTimeout(redraw, 2000);

// The stream never rests for long. When it does, or ends, as Firefox makes it at a download, it is
// opened again. Only if that fails too has the app stopped.
const SILENCE_MS = 6000, RETRY_MS = 1000;
const stopped = document.getElementById("stopped");
let watchdog;

function follow() {
  source?.close();
  clearTimeout(watchdog);
  if (document.hidden) return; // a browser allows six connections to one site
  let heard = false;
  const reopenIn = (ms) => {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => {
      stopped.hidden = heard;
      follow();
    }, ms);
  };
  reopenIn(SILENCE_MS);
  source = new EventSource("/news?" + new URLSearchParams(Object.keys(listeners).map((t) => ["topic", t])));
  source.onerror = () => {
    source.close();
    reopenIn(RETRY_MS);
  };
  source.onmessage = (event) => {
    heard = stopped.hidden = true;
    reopenIn(SILENCE_MS);
    for (const [topic, value] of Object.entries(JSON.parse(event.data))) listeners[topic](value);
  };
}
addEventListener("pageshow", follow);
addEventListener("pagehide", () => source?.close());
document.addEventListener("visibilitychange", follow);

// A part that is slow to work out is fetched when the reader comes near it.
for (const part of document.querySelectorAll("[data-later]")) {
  new IntersectionObserver(async (sightings, observer) => {
    if (!sightings.some((seen) => seen.isIntersecting)) return;
    observer.disconnect();
    const reply = await fetch(part.dataset.later).catch(() => null);
    if (reply?.ok) part.innerHTML = await reply.text();
    else part.lastElementChild.textContent = "This could not be worked out. Open the page again.";
  }, { rootMargin: "150% 0px" }).observe(part);
}

// Nobody touches the computer during a game, so it is asked to keep its screen on.
function keepAwake() {
  if (document.fullscreenElement) navigator.wakeLock?.request().catch(() => {});
}
document.addEventListener("fullscreenchange", keepAwake);
document.addEventListener("visibilitychange", keepAwake);
document.querySelector("[data-fill]")?.addEventListener("click", () => document.documentElement.requestFullscreen());

// The Table's switch for the chances to win is on, until this browser's owner turns it off.
const showChances = document.getElementById("show-chances");
if (showChances) {
  showChances.checked = !localStorage.hideChances;
  showChances.onchange = () => (localStorage.hideChances = showChances.checked ? "" : "yes");
}

document.querySelector("[data-print]")?.addEventListener("click", () => print());

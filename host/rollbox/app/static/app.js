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

// The device was connected but busy, so no news will come to say that it is free.
if (document.querySelector("[data-unread]") && drawnFrom) setTimeout(redraw, 2000);

// A browser allows six connections to one site, so a tab that is out of sight gives its own up.
function follow() {
  source?.close();
  if (document.hidden) return;
  const stopped = document.getElementById("stopped");
  source = new EventSource("/news?" + new URLSearchParams(Object.keys(listeners).map((t) => ["topic", t])));
  source.onopen = () => (stopped.hidden = true);
  source.onerror = () => (stopped.hidden = source.readyState === EventSource.CLOSED);
  source.onmessage = (event) => {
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
for (const button of document.querySelectorAll("[data-fill]")) {
  button.onclick = () => {
    document.getElementById(button.dataset.fill).requestFullscreen();
    navigator.wakeLock?.request().catch(() => {});
  };
}

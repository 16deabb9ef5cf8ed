// The virtual device: its panel, piezo, buttons and switches.

import { listen } from "./app.js";
import { post } from "./forms.js";

const canvas = document.getElementById("panel");
const power = document.getElementById("power");
const sound = document.getElementById("sound");
const isOn = (toggle) => toggle.ariaChecked === "true";

// The panel

function draw({ on, pixels, contrast }) {
  const image = new ImageData(canvas.width, canvas.height);
  const bytes = on ? atob(pixels) : "";
  // An OLED at its lowest contrast is dim, but far from dark.
  const glow = 255 * (0.45 + 0.55 * (contrast / 255) ** 0.3);
  for (let at = 0; at < 8 * bytes.length; at++) {
    if (bytes.charCodeAt(at >> 3) & (0x80 >> (at & 7))) image.data.set([232, 246, 255, glow], 4 * at);
  }
  canvas.getContext("2d").putImageData(image, 0, 0);
  document.getElementById("asleep").hidden = !on || /[^\0]/.test(bytes);
}

// Each of its pixels takes a whole number of the screen's, so that all are the same size.
new ResizeObserver(([{ contentRect }]) => {
  const scale = Math.max(1, Math.floor((contentRect.width * devicePixelRatio) / canvas.width));
  canvas.style.width = `${(scale * canvas.width) / devicePixelRatio}px`;
}).observe(canvas.parentElement);

// The piezo

const VOLUME = 0.04, LEAD_SECONDS = 0.04;
const audio = new AudioContext(); // now, since making it could hold up the first press
const wave = new OscillatorNode(audio, { type: "square" });
const gate = new GainNode(audio, { gain: 0 });
wave.connect(gate).connect(audio.destination);
wave.start();
let allowed = false, heardUntil = null, clockOffset = 0;

// A browser allows sound only after a press, and a finger's counts only when it lifts.
for (const gesture of ["keydown", "pointerup"]) {
  addEventListener(gesture, () => {
    allowed = true;
    audio.resume();
  });
}

function silence() {
  gate.gain.cancelScheduledValues(0);
  gate.gain.setValueAtTime(0, 0);
}

/** `tones` are the latest changes, as [microseconds, hertz]. The gaps between them are kept. */
function play(tones) {
  const fresh = tones.filter(([at]) => heardUntil !== null && at > heardUntil);
  heardUntil = tones.at(-1)?.[0] ?? 0;
  if (!allowed || !isOn(sound)) return;
  for (const [at, hertz] of fresh) {
    const now = audio.currentTime, ahead = at / 1e6 + clockOffset - now;
    if (ahead < 0 || ahead > 1) clockOffset = now + LEAD_SECONDS - at / 1e6;
    const when = at / 1e6 + clockOffset;
    if (hertz) wave.frequency.setValueAtTime(hertz, when);
    gate.gain.cancelScheduledValues(when);
    gate.gain.setValueAtTime(hertz ? VOLUME : 0, when);
    gate.gain.setValueAtTime(0, when + 1); // in case the note's end never arrives
  }
}

listen("panel", (panel) => {
  draw(panel);
  power.ariaChecked = panel.on;
  if (panel.on) return play(panel.tones);
  heardUntil = 0;
  silence();
  say(["Switched off"]);
});

function say(lines) {
  document.getElementById("words").textContent = lines.join(". ");
}
listen("words", (lines) => isOn(power) && say(lines));

// The buttons. One is down for as long as any key or finger is on it.

const caps = Object.fromEntries([...document.querySelectorAll(".cap")].map((cap) => [cap.dataset.button, cap]));
const holders = new Map();
const HOLD_REPORT_MS = 50;
let sent = Promise.resolve(); // one request at a time, or a release could overtake its press
let unanswered = 0, movedAt = -Infinity, heldMs = 0, holding;

function send(address) {
  unanswered++;
  sent = sent.then(() => post(address, { keepalive: true })).then(() => unanswered--);
}

// A request can be late, so each carries this page's own time since the last move: see presses.py.
function move(change, at) {
  const down = () => [...new Set(holders.values())].sort();
  const before = down().join();
  change();
  if (down().join() === before) return;
  for (const [button, cap] of Object.entries(caps)) cap.classList.toggle("down", down().includes(button));
  const after = Math.round(Math.min(at - movedAt, 1e9));
  send("/play/move?" + new URLSearchParams([["after", after], ...down().map((button) => ["down", button])]));
  [movedAt, heldMs] = [at, 0];
  clearInterval(holding);
  if (holders.size) holding = setInterval(reportHold, HOLD_REPORT_MS);
}

function reportHold() {
  // If this page was frozen, the release may still be waiting to be told. So that time is not vouched for.
  heldMs = Math.min(performance.now() - movedAt, heldMs + 2 * HOLD_REPORT_MS);
  if (!unanswered) send(`/play/hold?after=${Math.round(heldMs)}`);
}

const press = (holder, button, event) => move(() => holders.set(holder, button), event.timeStamp);
const release = (holder, event) => move(() => holders.delete(holder), event.timeStamp);

for (const [button, cap] of Object.entries(caps)) {
  cap.onpointerdown = (event) => {
    if (event.button) return;
    cap.setPointerCapture(event.pointerId);
    press(event.pointerId, button, event);
  };
  cap.onpointerup = cap.onlostpointercapture = (event) => release(event.pointerId, event);
  cap.oncontextmenu = (event) => event.preventDefault();
  cap.onclick = (event) => {
    if (event.detail) return; // else it came from a screen reader, with no press before it
    press(cap, button, event);
    release(cap, event);
  };
}

// The mouse leaves the focus alone, so that Space goes on meaning Roll.
document.querySelector(".case").onmousedown = (event) => {
  event.preventDefault();
  document.activeElement.blur();
};

function buttonFor({ key, target }) {
  if (key !== " " && key !== "Enter") return { n: "next", b: "bank" }[key.toLowerCase()];
  if (target.dataset.button) return target.dataset.button;
  return target.closest(key === " " ? "button" : "a, button") ? undefined : "roll";
}

addEventListener("keydown", (event) => {
  const button = buttonFor(event);
  if (!button || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  if (!event.repeat) press(event.code, button, event);
});
addEventListener("keyup", (event) => {
  if (holders.has(event.code)) event.preventDefault();
  release(event.code, event);
});
for (const leaving of ["blur", "pagehide"]) {
  addEventListener(leaving, (event) => move(() => holders.clear(), event.timeStamp));
}

// The switches

power.onclick = () => send(`/power/${isOn(power) ? "off" : "on"}`);
sound.ariaChecked = localStorage.sound ?? "true";
sound.onclick = () => {
  localStorage.sound = sound.ariaChecked = !isOn(sound);
  silence();
};

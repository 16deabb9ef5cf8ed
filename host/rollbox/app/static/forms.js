// What every form does: it is sent once, keeps what was typed, and marks a box that was refused.

const forms = [...document.querySelectorAll("main form[method=post]")];
const TYPED = "input:not([type=hidden], [type=file]), select, textarea";
const TEXT = "input:not([type=hidden], [type=file], [type=checkbox], [type=radio]), textarea";
const GIVE_UP_MS = 120_000; // not every browser tells a page that its user stopped the sending
const SLOW_MS = 600;
const PAUSE_MS = 2000;

/** Each item with a key that finds it again in a fresh copy of the page. */
function keyed(items, nameOf) {
  const seen = {};
  return new Map([...items].map((item) => {
    const name = nameOf(item);
    return [`${name} ${(seen[name] = (seen[name] ?? -1) + 1)}`, item];
  }));
}
// A form's hidden fields say what it is about, but for those that say what the device was like.
const about = (form) => [...form.querySelectorAll("[type=hidden]:not([name=device], [name^=was_])")].map((field) => field.value);
const formsByKey = keyed(forms, about);
const keyOf = (form) => [...formsByKey].find(([, each]) => each === form)?.[0];
const boxesOf = (form) => keyed(form.querySelectorAll(TYPED), (box) => box.name);
const deviceOf = (form) => form.querySelector("[name=device]") ?? {};
const stateOf = (box) => (["checkbox", "radio"].includes(box.type) ? "checked" : "value");

// Drafts. What was typed comes back after Back, after a reload, and after another form is sent.

const here = location.pathname + location.search;
const refusal = document.querySelector("main > .refused");
const sent = JSON.parse(sessionStorage.getItem("sent"));
sessionStorage.removeItem("sent");
const draftsOf = (page) => JSON.parse(sessionStorage.getItem(page)) ?? {};
const keep = (page, drafts) => sessionStorage.setItem(page, JSON.stringify(drafts));

// A page that answers a form, and does not move on, has not done what the form asked.
const answersForm = "answersForm" in document.body.dataset;
if (sent && !answersForm) {
  keep(sent.page, { ...draftsOf(sent.page), [sent.form]: undefined });
  localStorage.changed = Date.now(); // for the other tabs
}
if (answersForm) history.replaceState(null, ""); // or Back and Reload would send the form again
const cameBack = performance.getEntriesByType("navigation")[0].type !== "navigate" || sent?.page === here;
const drafts = cameBack ? draftsOf(here) : {};
const refusedForm = answersForm && formsByKey.get(sent?.form);

function saveDraft(form) {
  const typed = drafts[keyOf(form)]?.typed ?? {};
  drafts[keyOf(form)] = { typed, device: deviceOf(form).value };
  keep(here, drafts);
  return typed;
}

for (const [key, form] of formsByKey) {
  const draft = drafts[key];
  for (const [name, box] of boxesOf(form)) {
    if (draft && name in draft.typed) box[stateOf(box)] = draft.typed[name];
  }
  // It stays meant for the Rollbox that it was typed for, until the app has said that it is another.
  if (form === refusedForm) saveDraft(form);
  else if (draft?.device) deviceOf(form).value = draft.device;
}
keep(here, drafts);

let typedAt = -Infinity;
addEventListener("input", ({ target }) => {
  typedAt = performance.now();
  target.ariaInvalid = null;
  if (target.id === refusal?.dataset.beside) document.getElementById("why")?.remove();
  if (!forms.includes(target.form)) return;
  const typed = saveDraft(target.form);
  for (const [name, box] of boxesOf(target.form)) {
    if (box === target || (box.type === "radio" && box.name === target.name)) typed[name] = box[stateOf(box)];
  }
  keep(here, drafts);
});

// The refused box

const refused = boxesOf(refusedForm || document).get(refusal?.dataset.box);
if (refused) {
  const why = Object.assign(document.createElement("p"), { id: "why", className: "why", textContent: refusal.textContent });
  (refused.closest(".runs, .field, .inline, .tick, table") ?? refused).after(why);
  refusal.dataset.beside = refused.id ||= "refused";
  refused.ariaInvalid = true;
  refused.setAttribute("aria-describedby", why.id);
  refused.closest("details")?.setAttribute("open", "");
  refused.focus();
}

// Sending

let sending = false, timers = [];
const working = Object.assign(document.createElement("label"), {
  className: "working", role: "status", innerHTML: "Working on it… <progress></progress>",
});

function startSending() {
  sending = true;
  timers = [setTimeout(() => document.body.append(working), SLOW_MS), setTimeout(stopSending, GIVE_UP_MS)];
}
function stopSending() {
  sending = false;
  timers.forEach(clearTimeout);
  working.remove();
}
addEventListener("pageshow", ({ persisted }) => persisted && stopSending());
window.navigation?.addEventListener("navigateerror", stopSending);

// The second click of a double one may even land on the next page, on some other button.
addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("form button")?.type === "submit") event.preventDefault();
});

addEventListener("submit", (event) => {
  const form = event.target, question = event.submitter?.dataset.ask;
  if (sending || (question && !confirm(question))) return event.preventDefault();
  if ("quiet" in form.dataset) {
    event.preventDefault();
    return post(form.action, { body: new FormData(form, event.submitter) });
  }
  if ("download" in form.dataset) return;
  startSending();
  if (!forms.includes(form)) return;
  const key = "confirms" in form.dataset ? sent?.form : keyOf(form); // it sends that one again
  sessionStorage.setItem("sent", JSON.stringify({ page: here, form: key }));
});

// Enter sends a form only from its last box, and never from a number: elsewhere it moves on.
addEventListener("keydown", (event) => {
  const box = event.target;
  if (event.key !== "Enter" || event.isComposing || !forms.includes(box.form) || !box.matches("input:not([type=file]), select")) return;
  const later = [...box.form.querySelectorAll(`${TYPED}, button`)]
    .filter((other) => box.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING && other.checkVisibility());
  const isNumber = box.type === "number" || box.inputMode === "numeric";
  if (!isNumber && !later.some((other) => other.matches(TEXT))) return;
  event.preventDefault();
  later[0]?.focus();
});

export function post(address, options = {}) {
  // If the app has stopped, the stream says so.
  return fetch(address, { method: "POST", ...options }).catch(() => null);
}

/** Fetch the page again, at a moment when that loses nothing. */
export function redraw() {
  if ([...document.querySelectorAll("[type=file]")].some((box) => box.files.length)) {
    return refusal?.remove(); // a script cannot choose the file again
  }
  if (sending || performance.now() - typedAt < PAUSE_MS) return setTimeout(redraw, PAUSE_MS / 4);
  sessionStorage.setItem("focus", document.activeElement.id);
  location.reload();
}
document.getElementById(sessionStorage.getItem("focus") ?? "")?.focus();
sessionStorage.removeItem("focus");

// A file that is too large is refused here, before it is sent.
for (const input of document.querySelectorAll("[data-most-bytes]")) {
  input.onchange = () => {
    const most = input.dataset.mostBytes, bytes = [...input.files].reduce((sum, file) => sum + file.size, 0);
    input.setCustomValidity(bytes > most ? `That is too large: the limit is ${most / 2 ** 20} MiB.` : "");
  };
}

// A form with a preview asks for it again after each change, one request at a time.
for (const form of document.querySelectorAll("form[data-preview]")) {
  const preview = document.getElementById("preview");
  let asking = false, stale = false;
  const refresh = async () => {
    stale = true;
    if (asking) return;
    asking = preview.ariaBusy = true;
    while (stale) {
      stale = false;
      const reply = await post(form.dataset.preview, { body: new FormData(form) });
      if (reply?.ok) preview.innerHTML = await reply.text();
    }
    asking = preview.ariaBusy = false;
  };
  let pause;
  form.addEventListener("input", () => {
    clearTimeout(pause);
    pause = setTimeout(refresh, 250);
  });
  refresh();
}

// Asks for the next version of this page, again and again. The server holds each request for up
// to 10 seconds, so an answer that takes longer means that the link to it is gone.
const notice = document.getElementById("stale");
let version = "";
let heard = new Date();
let asking = new AbortController();

function warn(text) {
  notice.textContent = text;
  notice.hidden = !text;
}

function stale() {
  const time = heard.toLocaleTimeString([], { hour: "numeric", minute: "2-digit" });
  warn(`Out of date since ${time}. Trying to reach the GM…`);
}

// Replaces only what differs, so that the rest is not laid out and painted again.
function update(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  const parts = [...fresh.childNodes];
  if (parts.length === old.childNodes.length && old.cloneNode().isEqualNode(fresh.cloneNode())) {
    [...old.childNodes].forEach((part, place) => update(part, parts[place]));
  } else {
    old.replaceWith(fresh);
  }
}

async function ask() {
  const mine = (asking = new AbortController());
  const timer = setTimeout(() => mine.abort(), version ? 15000 : 5000);
  try {
    const answer = await fetch(`${location.pathname}?after=${version}`, { signal: mine.signal });
    if (answer.status === 404) {
      document.querySelector("main").replaceChildren();
      document.title = "dhsheet";
      warn("This link no longer works. Ask the GM for a new one.");
      return false;
    }
    if (!answer.ok) throw new Error(answer.statusText);
    if (answer.status === 200) {
      const page = new DOMParser().parseFromString(await answer.text(), "text/html");
      update(document.querySelector("main"), page.querySelector("main"));
      document.title = page.title;
      // The server itself may be behind the campaign, and then says so here.
      warn(page.getElementById("stale").textContent);
    }
    version = answer.headers.get("X-Version");
    heard = new Date();
    return true;
  } catch {
    stale();
    return false;
  } finally {
    clearTimeout(timer);
  }
}

async function follow() {
  for (;;) {
    if (!(await ask())) {
      version = "";
      if (!asking.signal.aborted) await new Promise((wake) => setTimeout(wake, 1500));
    }
  }
}

// After a sleep the old request may never end, so it is dropped for a new one.
document.addEventListener("visibilitychange", () => document.hidden || asking.abort());
addEventListener("online", () => asking.abort());
addEventListener("offline", () => asking.abort());
follow();

// Searches PAGES, which pages.js lists as [title, address, words]. It is a script, and not
// JSON, because a page that is opened from disk may fetch nothing.
"use strict";

const MOST_SHOWN = 50;
const AROUND = 10; // words on either side of what was found

const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const pages = PAGES.map(([title, address, words]) => (
  { title, address, words, name: folded(title), text: folded(words) }
));
const box = document.querySelector("input[name=q]");

// Some words on either side of the first that has what was typed, which is marked.
function snippet(page, typed) {
  const words = page.words.split(" ");
  const at = words.findIndex((word) => folded(word).includes(typed));
  const start = Math.max(0, at - AROUND);
  const end = start + 2 * AROUND;
  const shown = words.slice(start, end).flatMap((word) => {
    const mark = Object.assign(document.createElement("mark"), { textContent: word });
    return [folded(word).includes(typed) ? mark : word, " "];
  });
  return [start ? "… " : "", ...shown, end < words.length ? "…" : ""];
}

function entry(page, word) {
  const item = document.createElement("li");
  const link = item.appendChild(document.createElement("a"));
  link.href = page.address;
  link.textContent = page.title;
  item.appendChild(document.createElement("small")).append(...snippet(page, word));
  return item;
}

function search() {
  const words = folded(box.value).split(/\s+/).filter(Boolean);
  const named = (page) => words.every((word) => page.name.includes(word));
  const matches = (page) => words.every((word) => page.name.includes(word) || page.text.includes(word));
  // Those with the words in their names come first, and of those the one with least else in it.
  const closeness = (page) => (named(page) ? 1 / page.name.length : 0);
  const found = words.length ? pages.filter(matches).sort((a, b) => closeness(b) - closeness(a)) : [];
  document.getElementById("found").replaceChildren(
    ...found.slice(0, MOST_SHOWN).map((page) => entry(page, words[0])),
  );
  const count = found.length === 1 ? "1 page" : `${found.length || "No"} pages`;
  const more = found.length > MOST_SHOWN ? `, of which these are the first ${MOST_SHOWN}` : "";
  document.querySelector(".subtitle").textContent =
    words.length ? `${count}${more}.` : "Type a name, or any words.";
}

box.value = new URLSearchParams(location.search).get("q") ?? "";
box.addEventListener("input", search);
box.focus();
search();

// Building elements. The report's text reaches the document only through el().

const byId = (id) => document.getElementById(id);
const set = Object.assign;
const number = (n) => n.toLocaleString("en");
const plural = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;
const words = (identifier) => identifier.replaceAll("-", " ");
const distinct = (values) => [...new Set(values)].filter(Boolean);
const joined = (items, separator) => items.flatMap((item, i) => (i ? [separator, item] : [item]));

const controlCharacters = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;
const escapeOf = (c) => ({ "\n": "\\n", "\t": "\\t", "\r": "\\r" })[c] ?? "\\u" + c.charCodeAt(0).toString(16).padStart(4, "0");

// el takes "tag.class". Strings become text, with control characters as escapes; empty children are left out.
function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  for (const child of children.flat(Infinity).filter(Boolean)) {
    element.append(typeof child === "string" ? child.replace(controlCharacters, escapeOf) : child);
  }
  return element;
}

const toned = (element, name) => set(element, { className: `${element.className} tone-${name}` });
const badge = (name) => toned(el("span.badge", words(name)), name);
const button = (kind, label, onclick) => set(el("button." + kind, label), { type: "button", onclick });
const bullets = (items) => el("ul", items.map((item) => el("li", item)));
const diff = (lines) => el("pre", lines.map((line) => el(line.startsWith("+") ? "ins" : "del", line)));
const link = (url) => (/^https?:\/\//i.test(url) ? set(el("a", url), { href: url, rel: "noreferrer", target: "_blank" }) : url);
const facts = (rows) => el("dl.facts", rows.filter(([, value]) => value).map(([name, value]) => [el("dt", name), el("dd", value)]));

// identifier is an address or a policy's name, which breaks after a dot or a slash where its line is too short.
const identifier = (text) => el("code", text.split(/(?<=[./])/).map((part) => [part, el("wbr")]));

// controlIds lists ids, none of which is broken or parted from its comma.
const controlIds = (ids) => ids.map((id, i) => [el("span.control-id", id, i < ids.length - 1 && ","), " "]);

// prose sets `code` apart, and lets the lines of a description run on.
const prose = (text) =>
  text && el("p.prose", text.replace(/\s*\n\s*/g, " ").split("`").map((part, i) => (i % 2 ? el("code", part) : part)));

// disclosure builds its body when it is first opened. onToggle is told whether it is open.
function disclosure(summary, body, open, onToggle) {
  const details = el("details", el("summary", summary));
  const fill = () => details.open && details.children.length === 1 && details.append(body());
  set(details, { open }).ontoggle = () => {
    fill();
    onToggle(details.open);
  };
  fill();
  return details;
}

// scrollToStart brings the top of an element into view, if it is above the masthead's lower edge.
function scrollToStart(element) {
  if (element.getBoundingClientRect().top < document.querySelector(".masthead").offsetHeight) element.scrollIntoView();
}

// focusOn gives the focus to an element that is not a control, so that the keyboard goes on from there.
const focusOn = (element) => set(element, { tabIndex: -1 }).focus({ preventScroll: true });

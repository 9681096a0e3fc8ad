// Sets the page up: its lists, its contents, the theme and printing.

// setPrinting draws the lists for paper or for the screen. The first page of a print names every filter.
function setPrinting(now) {
  printing = now;
  const filtered = [...lists.values()].filter(({ limits }) => limits.length);
  const named = filtered.map(({ section, limits }) => `${section.dataset.title}: ${limits.join(", ")}.`);
  set(byId("print-filters"), { hidden: !named.length })
    .replaceChildren(el("span", el("b", "This print is filtered. "), named.join(" "), " The counts and charts are of the whole run."));
  for (const list of lists.values()) list.draw();
}

function toggleTheme() {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
}

function addToContents(section) {
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return; // The reader wants a new tab or window.
    event.preventDefault();
    goTo(section.id);
  };
  section.hidden = false;
  byId("contents").append(set(el("a", section.dataset.title), { href: "#" + section.id, onclick }));
}

if (byId("findings")) {
  addFindings(byId("findings"));
  if (byId("controls")) addControls(byId("controls"));
  addTables();
  addEventListener("keydown", onKey);
}
document.querySelectorAll("[data-title]").forEach(addToContents);
set(byId("theme"), { hidden: false, onclick: toggleTheme });
addEventListener("beforeprint", () => setPrinting(true));
addEventListener("afterprint", () => setPrinting(false));
setUpHistory();

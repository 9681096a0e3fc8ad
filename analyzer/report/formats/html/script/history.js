// The page's address is the only record of what the lists show: "#SECTION?LIST.FILTER=VALUE&LIST.page=2". So the menus, the lists,
// Back, a reload and a copied link always agree.

// lists has each list by the id of its section.
const lists = new Map();

function readAddress() {
  const [section, query] = location.hash.slice(1).split("?");
  return { section, parameters: new URLSearchParams(query) };
}

// addressWith returns the current address at a section. If there are values, they replace all those of one list.
function addressWith(section, id, values) {
  const kept = [...readAddress().parameters].filter(([name]) => !values || !name.startsWith(id + "."));
  const given = Object.entries(values ?? {}).filter(([, value]) => value).map(([name, value]) => [`${id}.${name}`, value]);
  const query = String(new URLSearchParams([...kept, ...given]));
  return "#" + section + (query && "?" + query);
}

function showAddress() {
  const { parameters } = readAddress();
  for (const [id, list] of lists) list.show((name) => parameters.get(`${id}.${name}`) ?? "");
}

// setValues changes what a list shows, with no new entry in the history.
function setValues(id, values) {
  history.replaceState(history.state, "", addressWith(readAddress().section, id, values));
  showAddress();
}

// goTo goes to a section, as a new entry in the history. If there are values, they replace all the filters of its list.
function goTo(section, values) {
  history.replaceState({ scrollY }, "");
  history.pushState(null, "", addressWith(section, section, values));
  arrive();
}

// arrive shows the address, at the place where the reader left it or else at its section.
function arrive() {
  showAddress();
  const section = byId(readAddress().section);
  if (history.state) {
    scrollTo(0, history.state.scrollY);
  } else if (section) {
    focusOn(section);
    section.scrollIntoView();
  }
}

function setUpHistory() {
  addEventListener("popstate", arrive);
  // After a reload, or a return from another page, the browser restores the position itself.
  const isFirstVisit = performance.getEntriesByType("navigation")[0]?.type === "navigate";
  if (isFirstVisit) arrive();
  else showAddress();
}

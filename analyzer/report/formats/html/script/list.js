// A list with a search, filters and pages. Findings, controls and each table are one.

// printing is true while the browser lays the page out for paper.
let printing = false;

// pageButtons returns the position in some items, with Previous and Next, or nothing if they fit on one page.
function pageButtons(page, size, total, turnTo) {
  const start = page * size;
  return total > size && el("div.pager",
    `${number(start + 1)}–${number(Math.min(start + size, total))} of ${number(total)}`,
    set(button("plain.previous", "Previous", () => turnTo(page - 1)), { disabled: page === 0 }),
    set(button("plain.next", "Next", () => turnTo(page + 1)), { disabled: start + size >= total }));
}

// List fills a section. Its definition has:
//
//   noun        what an item is called
//   items       all of them, in order
//   pageSize    how many the screen shows at once
//   searchText  the text of an item in which the search looks; without it there is no search
//   filters     each with a name and a test(item, value). One with options, which are [value, text], has a menu. Another has
//               describe(value), which is empty for a value that it does not know
//   render      the element for some items
//   tools       further buttons
//   startsOpen  an item whose row is open at first
class List {
  #host = el("div.rows");
  #shown = set(el("p.shown.quiet"), { role: "status" });
  #clear = button("plain.clear", "Clear filters", () => this.clear());
  #fields = new Map();
  #searchTexts = new Map();
  #opened = new Map();
  #values = null;
  #matching = [];
  #page = 0;
  // limits name the filters that are in force.
  limits = [];

  constructor(section, definition) {
    set(this, { section, filters: [], tools: [] }, definition);
    if (this.searchText) {
      const label = `Search ${section.dataset.title.toLowerCase()}`;
      this.#addField("search", set(el("input"), { type: "search", placeholder: label, ariaLabel: label }));
    }
    for (const { name, options } of this.filters.filter((filter) => filter.options)) {
      const choices = [["", "Any " + name], ...options].map(([value, text]) => set(el("option", text), { value }));
      this.#addField(name, set(el("select", choices), { ariaLabel: `Filter ${this.noun}s by ${name}` }));
    }
    const fields = this.#fields.size > 0 && set(el("div.toolbar.filters", [...this.#fields.values()]), { role: "search" });
    section.append(...[fields, el("div.toolbar.extent", this.#shown, this.#clear, this.tools), this.#host].filter(Boolean));
    lists.set(section.id, this);
  }

  #addField(name, field) {
    // Without autocomplete="off", the browser would put back a value of its own when it goes back in the history.
    this.#fields.set(name, set(field, { name, autocomplete: "off" }));
    field.addEventListener(name === "search" ? "input" : "change", () => this.#change({ [name]: field.value }));
  }

  #change(values) {
    setValues(this.section.id, { ...this.#values, ...values });
  }

  clear() {
    setValues(this.section.id, {});
    focusOn(this.section);
  }

  // show takes the list's values from the address. It leaves the rows alone if they are the same.
  show(valueOf) {
    const values = { search: this.searchText ? valueOf("search") : "" };
    for (const filter of this.filters) values[filter.name] = describeFilter(filter, valueOf(filter.name)) ? valueOf(filter.name) : "";
    for (const [name, field] of this.#fields) if (field.value !== values[name]) field.value = values[name];
    const isRefiltered = JSON.stringify(values) !== JSON.stringify(this.#values);
    if (isRefiltered) this.#filter(values);
    const page = Math.max(Math.min(parseInt(valueOf("page")) || 1, Math.ceil(this.#matching.length / this.pageSize)) - 1, 0);
    if (!isRefiltered && page === this.#page) return;
    this.#page = page;
    this.draw();
  }

  #filter(values) {
    const chosen = this.filters.filter(({ name }) => values[name]);
    const query = values.search.trim(), terms = query.toLowerCase().split(/\s+/).filter(Boolean);
    this.#values = values;
    this.#matching = this.items.filter((item) =>
      chosen.every(({ name, test }) => test(item, values[name])) && terms.every((term) => this.#textOf(item).includes(term)));
    this.limits = [...chosen.map((filter) => describeFilter(filter, values[filter.name])), query && `“${query}”`].filter(Boolean);
    const total = plural(this.items.length, this.noun), isFiltered = this.limits.length > 0;
    this.#shown.replaceChildren(el("span", isFiltered ? `${number(this.#matching.length)} of ${total}: ${this.limits.join(", ")}` : total));
    this.#clear.hidden = !isFiltered;
    this.section.classList.toggle("filtered", isFiltered);
  }

  #textOf(item) {
    if (!this.#searchTexts.has(item)) this.#searchTexts.set(item, this.searchText(item).flat(Infinity).join(" ").toLowerCase());
    return this.#searchTexts.get(item);
  }

  // draw shows the current page, or on paper all the items that match.
  draw() {
    const size = this.pageSize, total = this.#matching.length;
    const items = printing ? this.#matching : this.#matching.slice(this.#page * size, (this.#page + 1) * size);
    const nothing = this.items.length ? `No ${this.noun} matches.` : `This run has no ${this.noun}s.`;
    this.#host.replaceChildren(total ? this.render(items) : el("div.list", el("p.quiet", nothing)));
    const buttons = !printing && pageButtons(this.#page, size, total, (page) => {
      this.turn(page - this.#page);
      focusOn(this.#host);
      scrollToStart(this.#host);
    });
    if (buttons) this.#host.append(buttons);
  }

  // turn goes some pages on or back, and reports whether there is such a page.
  turn(step) {
    const page = this.#page + step, exists = page >= 0 && page * this.pageSize < this.#matching.length;
    if (exists) this.#change({ page: page > 0 && page + 1 });
    return exists;
  }

  // row returns an item that opens, and remembers whether it is open. The only item that matches starts open.
  row(item, summary, body) {
    if (printing) return disclosure(summary, body, true, () => {});
    const open = this.#opened.get(item) ?? (this.#matching.length === 1 || item === this.startsOpen);
    return disclosure(summary, body, open, (isOpen) => this.#opened.set(item, isOpen));
  }

  openAll(open) {
    for (const item of this.items) this.#opened.set(item, open);
    this.draw();
  }

  get summaries() {
    return [...this.#host.querySelectorAll("summary")];
  }
}

// describeFilter returns a filter's value in words, such as "status blocking". It is empty if the filter has no such value.
function describeFilter({ name, options, describe }, value) {
  const text = value && (options ? options.find((option) => option[0] === value)?.[1] : describe(value));
  return text ? `${name} ${text}` : "";
}

const plainOptions = (values) => values.map((value) => [value, value]);

// underHeadings renders items, with a heading wherever that of an item differs from the one before.
const underHeadings = (items, heading, render) =>
  el("div.list", items.map((item, i) => [(i === 0 || heading(item) !== heading(items[i - 1])) && el("h3", heading(item)), render(item)]));

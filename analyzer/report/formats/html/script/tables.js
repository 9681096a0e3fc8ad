// The sections that are plain tables.

// annotated takes a cell whose lines after the first are notes on it.
const annotated = (show) => (text) => text.split("\n").map((line, i) => (i ? el("span.annotation", line) : show(line)));

// cellKinds has the class and the content of a cell, by the kind of its column.
const cellKinds = {
  text: ["text", annotated((line) => line)],
  long: ["long", annotated((line) => line)],
  below: ["reason", annotated((line) => line)],
  word: ["word", (text) => text],
  code: ["code", (text) => el("code", text)],
  badge: ["badge-cell", badge],
  name: ["name", annotated(identifier)],
  policy: ["name", policyLink],
  diff: ["diff", (text) => diff(text.split("\n"))],
};

// tableCell gives the cell the title of its column, which a narrow screen shows beside it.
function tableCell({ title, kind }, text) {
  const [className, show] = cellKinds[kind], cell = el("td." + className, text && el("div", show(text)));
  cell.dataset.label = title;
  return cell;
}

// table has a heading for each column but those of the kind "below", whose text has a line of its own under the other cells.
function table(columns, rows) {
  const beside = columns.filter(({ kind }) => kind !== "below"), below = columns.filter(({ kind }) => kind === "below");
  const lines = (row) => [
    el("tr", beside.map((column) => tableCell(column, row[column.index]))),
    below.map((column) => el("tr.below", el("td"), set(tableCell(column, row[column.index]), { colSpan: beside.length - 1 }))),
  ];
  return el("table", el("thead", el("tr", beside.map(({ title }) => el("th", title)))), el("tbody", rows.map(lines)));
}

const columnFilter = ({ title, index }, rows) => ({
  name: title.toLowerCase(),
  options: plainOptions(distinct(rows.map((row) => row[index]))),
  test: (row, value) => row[index] === value,
});

function addTable({ id, title, remark, columns, rows, unprinted, unprintedNote }) {
  const used = columns.map((column, index) => ({ ...column, index })).filter(({ index }) => rows.some((row) => row[index]));
  const section = set(el("section", el("h2", title, " ", el("span.count", number(rows.length))), el("p.quiet", remark)), { id });
  section.dataset.title = title;
  byId("provenance").before(section);
  const pageSize = 15;
  const list = new List(section, {
    noun: "row", items: rows, pageSize, searchText: rows.length > pageSize && ((row) => row),
    filters: used.filter((column) => column.filters).map((column) => columnFilter(column, rows)),
    render: (shown) => (printing && unprinted && !list.limits.length
      ? el("div.list", table(used, shown.slice(0, -unprinted)), el("p.quiet", unprintedNote))
      : el("div.list", table(used, shown))),
  });
}

function addTables() {
  tables.forEach(addTable);
  for (const count of document.querySelectorAll("[data-table]")) {
    count.onclick = () => goTo(count.dataset.table, { action: count.dataset.action });
  }
}

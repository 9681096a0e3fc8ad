// The keys of docs/html-report.md.

// moveFocus goes along the list that has the focus, or else the findings, and turns its pages.
function moveFocus(step) {
  const focused = lists.get(document.activeElement.closest("section")?.id);
  const list = focused?.summaries.length ? focused : lists.get("findings");
  const at = list.summaries.indexOf(document.activeElement.closest("details")?.firstChild);
  (list.summaries[at < 0 ? 0 : at + step] ?? (list.turn(step) ? list.summaries.at(step > 0 ? 0 : -1) : null))?.focus();
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const typing = event.target.matches("input, select"), list = lists.get(event.target.closest("section")?.id);
  const takesArrows = event.target.matches("summary, #findings input, #controls input");
  const step = (!typing && { j: 1, k: -1 }[event.key]) || (takesArrows && { ArrowDown: 1, ArrowUp: -1 }[event.key]);
  if (step) moveFocus(step);
  else if (event.key === "/" && !typing) byId("findings").querySelector("input").focus();
  else if (event.key === "Escape" && list) list.clear();
  else return;
  event.preventDefault();
}

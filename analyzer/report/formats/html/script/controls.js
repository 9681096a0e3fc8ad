// The list of controls.

// A control with one of the first statuses has verdicts. Both lists are in the order of urgency.
const judgedStatuses = ["error", "failed", "undecided", "waived", "passed"];
const controlStatuses = [...judgedStatuses, "not-applicable", "not-covered", "manual"];

function describeControl(key) {
  const control = controlsByKey.get(key);
  return control && `${control.id} of ${control.framework.title}`;
}

const resourceName = ({ stack, address }) => [stack && stack + " · ", identifier(address || "the whole stack")];

// resourceList has a control's resources, ten at a time.
function resourceList(resources) {
  const host = el("div"), size = 10;
  function draw(page) {
    const shown = resources.slice(page * size, (page + 1) * size);
    const buttons = pageButtons(page, size, resources.length, (next) => {
      draw(next);
      focusOn(host);
      scrollToStart(host);
    });
    host.replaceChildren(el("div", bullets(shown.map((resource) => [badge(resource.status), " ", resourceName(resource)])), buttons));
  }
  draw(0);
  return host;
}

function controlFacts({ framework, id, manual, policies: covering, resources, passes }) {
  const named = covering.map((policy) => [policyLink(policy), " ", el("span.quiet", policies[policy]?.title)]);
  const uncovered = manual ? "No plan can decide this control." : "No enabled policy covers this control.";
  const showFindings = () => goTo("findings", { control: controlKey(framework.id, id) });
  return facts([
    ["Policies", named.length ? bullets(named) : uncovered],
    ["Resources", resources.length && resourceList(resources)],
    ["Passing checks", named.length && number(passes)],
    ["Findings", resources.length && button("link.control-findings", "Show the findings of " + id, showFindings)],
  ]);
}

function controlSummary({ id, title, status, resources, partial }) {
  return [
    badge(status),
    el("span.subject", el("code", id), el("span", title)),
    el("span.tags", resources.length && plural(resources.length, "resource"), partial && badge("partial")),
  ];
}

// printedControls gives a row to each control that a filter has left, and to each that has verdicts in a framework that was asked
// for. It names the others by their ids alone, and in any other framework only those that have verdicts.
function printedControls(shown, isFiltered) {
  const hasVerdicts = (control) => judgedStatuses.includes(control.status);
  const hasRow = (control) => isFiltered || control.framework.requested && hasVerdicts(control);
  const evidence = ({ resources, passes }) => joined([
    ...resources.map((resource) => [resourceName(resource), ` (${resource.status})`]),
    ...(passes ? [number(passes) + " pass"] : []),
  ], ", ");
  const row = (control) => el("tr",
    el("td.badge-cell", badge(control.status)), el("td.word", el("code", control.id)),
    el("td.text", control.title, control.partial && " (partial)"), el("td.text", evidence(control)));
  const isPrinted = (control) => isFiltered || control.framework.requested || hasVerdicts(control);
  const printed = shown.filter(isPrinted), unprinted = shown.length - printed.length;
  const line = ([status, group]) => el("div.control-ids", badge(status), el("span", controlIds(group.map(({ id }) => id))));
  return el("div.list",
    [...Map.groupBy(printed, (control) => control.framework)].map(([framework, own]) => [
      el("h3", framework.title),
      own.some(hasRow) && el("table", el("tbody", own.filter(hasRow).map(row))),
      [...Map.groupBy(own.filter((control) => !hasRow(control)), (control) => control.status)].map(line),
    ]),
    unprinted && el("p.quiet", `Not printed: ${plural(unprinted, "control")} with no verdict.`));
}

function addControls(section) {
  const rank = ({ framework, status }) => frameworks.indexOf(framework) * controlStatuses.length + controlStatuses.indexOf(status);
  const row = (control) => list.row(control, controlSummary(control), () => controlFacts(control));
  const list = new List(section, {
    noun: "control", items: controls.toSorted((a, b) => rank(a) - rank(b)), pageSize: 15,
    searchText: (control) => [control.id, control.title, control.framework.id, control.framework.title, control.policies],
    filters: [
      { name: "framework", options: frameworks.map(({ id, title }) => [id, title]), test: (control, id) => control.framework.id === id },
      { name: "status", options: controlStatuses.map((status) => [status, words(status)]), test: ({ status }, value) => status === value },
      { name: "control", describe: describeControl, test: (control, key) => control === controlsByKey.get(key) },
    ],
    render: (shown) =>
      (printing ? printedControls(shown, list.limits.length > 0) : underHeadings(shown, (control) => control.framework.title, row)),
  });
  for (const bar of document.querySelectorAll("[data-framework]")) {
    bar.onclick = (event) => goTo("controls", { framework: bar.dataset.framework, status: event.target.dataset.name });
  }
}

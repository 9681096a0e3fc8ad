// The list of findings.

// policyLink leads to a policy's findings, if it has any.
const policyLink = (id) =>
  (policiesWithFindings.has(id) ? button("link", identifier(id), () => goTo("findings", { policy: id })) : identifier(id));

// controlLink leads to a control, if the page lists it.
function controlLink(frameworkId, id) {
  const key = controlKey(frameworkId, id);
  return controlsByKey.has(key) ? button("link", id, () => goTo("controls", { control: key })) : id;
}

function findingSearchText(f) {
  return [
    f.stack, f.address, f.message, f.policy, f.path, f.value, f.place, f.line?.join(""), f.fingerprint, f.waitsFor,
    f.waiver?.owner, f.waiver?.reason, policies[f.policy]?.title,
    controlsOf(f).map(([frameworkId, ids]) => [frameworkId, frameworkTitle(frameworkId), ids]),
  ];
}

// findingFacts leaves out on paper what is the same for every finding of a policy, or only of use to copy.
function findingFacts(f) {
  const policy = policies[f.policy] ?? { links: [] }, { waiver, expiredWaiver: expired } = f;
  const source = f.line && el("pre", f.line[0], f.line[1] && el("mark", f.line[1]), f.line[2]);
  const advice = f.status === "fail" && prose(policy.advice);
  const covered = controlsOf(f).map(([frameworkId, ids]) =>
    [el("span.quiet", frameworkTitle(frameworkId), ": "), controlIds(ids.map((id) => controlLink(frameworkId, id)))]);
  const rows = [
    ["Source", f.place && [el("code.quiet", f.place), source, f.remarks && bullets(f.remarks)]],
    [f.value ? "Value" : "Property", f.path && el("code", f.path, f.value && " = " + f.value)],
    ["Waits for", f.waitsFor && bullets(f.waitsFor.map((awaited) => el("code", awaited)))],
    ["Waiver", waiver && `${waiver.reason} (${waiver.owner}, until ${waiver.expires})`],
    ["Waiver", expired && [badge("expired"), ` on ${expired.expires}: ${expired.reason} (${expired.owner})`]],
    [f.status === "remediated" ? "Applied fix" : "Fix", (advice || f.diff) && [advice, f.diff && diff(f.diff)]],
  ];
  const onScreen = [
    ["Policy", [el("b", policy.title), " ", el("span.quiet", `${f.policy}, ${f.level}`), prose(policy.description)]],
    ["Controls", covered.length && bullets(covered)],
    ["See also", policy.links.length && bullets(policy.links.map(link))],
    ["Fingerprint", el("code.quiet", f.fingerprint)],
  ];
  return toned(facts(printing ? rows : [...rows, ...onScreen]), f.status === "fail" ? "blocking" : f.status);
}

function findingSummary(f) {
  const action = f.action && el("small", f.action === "no-op" ? "unchanged" : f.action);
  return [
    badge(f.severity),
    el("span.subject", f.stack && [el("span.badge.stack", f.stack), " "], identifier(f.address), action, el("span.message", f.message)),
    el("span.tags",
      el("span.policy-name", f.policy),
      el(f.origin === "introduced" ? "span.origin.introduced" : "span.origin", f.origin),
      toned(el("span.badge", f.status), f.blocks && f.status === "fail" ? "blocking" : f.status)),
  ];
}

function findingFilters() {
  const ids = [...policiesWithFindings];
  const byField = (name, values) => ({ name, options: plainOptions(values), test: (f, value) => f[name] === value });
  return [
    {
      name: "status", options: plainOptions(["blocking", "fail", "undecided", "waived", "remediated", "error"]),
      test: (f, value) => (value === "blocking" ? f.blocks : f.status === value),
    },
    byField("severity", ["critical", "high", "medium", "low"]),
    {
      name: "policy", options: plainOptions(distinct([...ids.map((id) => policies[id]?.pack), ...ids]).sort()),
      test: (f, value) => f.policy === value || policies[f.policy]?.pack === value,
    },
    byField("origin", ["introduced", "existing"]),
    byField("stack", stacks),
    { name: "control", describe: describeControl, test: (f, key) => bearsOn(f, controlsByKey.get(key)) },
  ].filter(({ options }) => !options || options.length);
}

function addFindings(section) {
  const expand = button("plain.expand", "Expand all", () => {
    const open = expand.textContent === "Expand all";
    expand.textContent = open ? "Collapse all" : "Expand all";
    list.openAll(open);
  });
  const list = new List(section, {
    noun: "finding", items: findings, pageSize: 25, searchText: findingSearchText, filters: findingFilters(), tools: [expand],
    startsOpen: findings[0],
    render: (shown) => underHeadings(shown, (f) => f.group, (f) => list.row(f, findingSummary(f), () => findingFacts(f))),
  });
  set(section.querySelector("input"), { placeholder: "Search findings  ( / )", ariaKeyShortcuts: "/" });
  for (const shortcut of document.querySelectorAll("[data-status], [data-severity], [data-stack]")) {
    shortcut.onclick = () => goTo("findings", { ...shortcut.dataset });
  }
}

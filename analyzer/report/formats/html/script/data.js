// The report, as data.go writes it, and how its findings and controls belong together.

const { findings, policies, frameworks, frameworkTitles, stacks, tables } = JSON.parse(document.getElementById("data").textContent);

// controls has each listed control with its framework, and controlsByKey has them by "FRAMEWORK/ID".
const controls = frameworks.flatMap((framework) =>
  framework.controls.map((control) => ({ policies: [], resources: [], passes: 0, ...control, framework })));
const controlKey = (frameworkId, id) => `${frameworkId}/${id}`;
const controlsByKey = new Map(controls.map((control) => [controlKey(control.framework.id, control.id), control]));
const policiesWithFindings = new Set(findings.map((f) => f.policy));

// ownField keeps a framework's id such as "constructor" from finding what every object inherits.
const ownField = (object, name) => (object && Object.hasOwn(object, name) ? object[name] : undefined);
const isAbout = (f, frameworkId, id) => !ownField(f.notAbout, frameworkId)?.includes(id);

// bearsOn reports whether a finding gives a control its status.
const bearsOn = (f, { framework, id, policies: covering }) =>
  covering.includes(f.policy) && (isAbout(f, framework.id, id) || ownField(f.leavesUndecided, framework.id)?.includes(id));

// controlsOf returns [framework id, control ids] for the controls that a finding is about, those by a mapping too.
const controlsOf = (f) => Object.entries(policies[f.policy]?.controls ?? {})
  .map(([frameworkId, ids]) => [frameworkId, ids.filter((id) => isAbout(f, frameworkId, id))])
  .filter(([, ids]) => ids.length);

const frameworkTitle = (id) => ownField(frameworkTitles, id) ?? id;

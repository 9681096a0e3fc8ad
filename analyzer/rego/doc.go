// Package rego runs policy packs written in Rego, in process, on OPA.
//
// OPA has no value that is "not known yet", so this runtime adds one. A pending value enters Rego as a marker string, and a last
// compiler stage routes every look at a value through a guard. A guard that meets a marker logs the read and fails, so whatever a
// rule still derives holds for any value.
//
// This package is the [Pack] that the pipeline sees. The work is done in the packages below it, in this order:
//
//   - load parses and checks the modules, and reads the policies' metadata.
//   - compile runs OPA's compiler, with rewrite as the stage that inserts the guards.
//   - precompiled stands in for most of those two for a built-in pack.
//   - eval answers requests. It runs rules with direct or with OPA, on the built-ins of guard and library. Those read the document
//     that input builds, log pending values with marker, and follow secrets with redact.
//   - partial runs an undecided evaluation again, on what is known of the pending values.
//   - identity, trace, unittest and coverage analyse, explain and test the rules.
//
// Package conftest is a separate runtime, which shares the parts that do not deal with pending values.
//
// This package is not part of the promised Go API, and may change in any release.
package rego

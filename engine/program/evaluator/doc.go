// Package evaluator implements program.Source for the definitions that any runtime gives.
//
// Loading follows the calls of components, and checks everything that needs no value: names, references, function calls,
// options, providers and dependency cycles. The result is a graph of nodes: expressions, locals, inputs, views of a component's
// outputs, and resources. The engine sees only the resources, each with the resources that it reaches through the other nodes.
//
// A loaded program never changes, so any number of evaluations can share it. An evaluation computes a node when it is first
// needed, once for each instance of its component, and again only after a value that it depends on has been published.
// Package expr evaluates the templates. Errors carry the line that they are about, and never show a secret.
//
// This package is not part of the promised Go API, and may change in any release.
package evaluator

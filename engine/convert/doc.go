// Package convert turns a Terraform or OpenTofu configuration into a program, with a component for each module.
//
// It loads the tree of modules (tree.go), translates each into a tree of values (component.go), and writes those as
// YAML (yaml.go) beside the files that they name (files.go) and the values of the variables (stack_file.go).
//
// Invariants:
//
//   - What has no equivalent in a program is an error at its place in the source. All such errors come back together.
//   - Expressions are rewritten and never evaluated, so the program means the same for every configuration.
//   - The result is loaded before it gets its name, so the folder is either whole or absent.
//   - The value of a secret variable is written only encrypted, and is in no message.
//
// This package is not part of the promised Go API, and may change in any release.
package convert

// Package definition is what a program or a component declares, as data that belongs to no runtime.
//
// A runtime only reads or runs the user's code, and returns these types. Package evaluator checks every name, reference
// and option in them, so a runtime need not, and gives them their meaning. Nothing changes a definition once a runtime
// has returned it.
//
// This package is not part of the promised Go API, and may change in any release.
package definition

// Package goruntime is `runtime: go`. It builds the main package in a folder, runs it as the host of
// schemas/language.v1.proto, and turns what it declares into a definition. Expressions become HCL templates, so that the
// evaluator treats them exactly as it does YAML's.
//
// The process gets no secret and none of codeinfra's environment. A body is returned only after a complete answer: code
// that does not compile, crashes, hangs or exits is an error. No line of Go is ever quoted, since a secret in it could not
// be recognised.
//
// This package is not part of the promised Go API, and may change in any release.
package goruntime

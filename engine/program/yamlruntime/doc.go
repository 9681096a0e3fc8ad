// Package yamlruntime reads Codeinfra.yaml, of a program or of a component, into a definition.
//
// It checks the form of the file: its keys, and which values are lists or mappings. Package evaluator checks what they mean.
// Errors carry the line that they are about, and neither an error nor a location shows a secret that is written in the file.
//
// This package is not part of the promised Go API, and may change in any release.
package yamlruntime

// Package program is the contract between the deployment engine and a program, whatever runtime the program is written
// for. The engine sees only a Source: a Description of what is declared, and an Evaluation that turns the values of
// deployed resources into the desired inputs of the next ones.
//
// The package depends on no runtime. Package evaluator implements Source for the definitions that runtimes give, package
// runtimes loads a program with them, and package config supplies a stack's configuration.
//
// This package is not part of the promised Go API, and may change in any release.
package program

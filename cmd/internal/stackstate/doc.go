// Package stackstate finds the state of a program's stack, shows it and repairs it. It is the work of the `state`
// and `stack` commands and of `output`, and it reads other stacks' outputs for a deployment.
//
// No command here changes a real resource. Edits hold the state's lock and go through its journal. Secrets, and copies
// of them, are masked in everything that is returned, unless the user asks to see them.
package stackstate

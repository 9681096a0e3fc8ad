// Package live judges an apply while it runs. The engine and the gate share it.
//
// A Session starts from a plan that has been judged. It keeps the stack as it stands, with real values where they have
// arrived and the plan's elsewhere. It gives each step its permit or its refusal, and judges the final state.
//
// Invariants:
//   - Steps are admitted one at a time, so two steps cannot each pass by waiting for the other.
//   - A step that gets no permit leaves the stack as it was.
//   - A step is not refused for a verdict that already stood against another resource, or that a later value may still decide.
//
// Latest and Links are filled while the plan is judged. They let a Session evaluate again only what a new value can affect.
// readers and hub narrow that down, so that the work for one step grows neither with a chain of links nor with its siblings.
package live

package program

import "github.com/codeinfra/codeinfra/analyzer/resource"

// StackReader returns a map of the outputs of the stack "PROJECT/STACK" or "STACK", for stackOutputs. backend is empty unless the
// program names one. Each unknown in the map is a secret that the user's keys cannot decrypt. A StackReader is safe for concurrent
// use, and gives the same answer throughout a run.
type StackReader func(name, backend string) (resource.Value, error)

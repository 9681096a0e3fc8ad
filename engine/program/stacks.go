package program

import "github.com/codeinfra/codeinfra/analyzer/resource"

// StackReader returns the outputs of the stack "PROJECT/STACK" or "STACK", for stackOutputs. backend is empty unless the program
// names one. It is safe for concurrent use, and gives the same answer throughout a run.
type StackReader func(name, backend string) (StackOutputs, error)

// StackOutputs are the outputs of another stack.
type StackOutputs struct {
	// Values is a map. Each unknown in it is a secret that cannot be decrypted, and KeyErr says why.
	Values resource.Value
	KeyErr error
}

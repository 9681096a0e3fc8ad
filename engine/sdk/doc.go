// Package sdk writes programs and components in Go.
//
// A program is a main package in a folder whose Codeinfra.yaml says `runtime: go`. That file declares its config and its
// providers, and the code declares the rest:
//
//	func main() { sdk.Run(program) }
//
//	func program(s *sdk.Scope) error {
//		vpc := s.Resource("vpc", sdk.Resource{Type: "aws_vpc", Properties: sdk.Map{"cidr_block": s.Config("range")}})
//		s.Output("id", vpc.Attr("id"))
//		return nil
//	}
//
// A component is written in the same way: its config are its inputs, and its outputs are its attributes.
//
// The code runs before anything is deployed, and only declares. An [Expr] stands for a value that the engine computes
// later, such as a resource's id. The code never sees that value, nor any secret. Package sdktest tests a program.
//
// A program's binary links this package, so the package must import neither OPA nor the engine.
//
// Everything in this package but [Program.Service] is part of the promised Go API.
package sdk

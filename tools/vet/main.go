// Command vet runs the checks of `go vet` on source, for the system that GOOS names. `go vet` would first compile every
// dependency for that system, which takes several times as long.
package main

import (
	"golang.org/x/tools/go/analysis/multichecker"
	"golang.org/x/tools/go/analysis/suite/vet"
)

func main() { multichecker.Main(vet.Suite...) }

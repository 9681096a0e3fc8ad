// Package policies holds the built-in packs, one folder each. Each policy has its test cases beside it, and the tests of
// this package compile every pack whole, so that a run reads only the compiled rules that it needs.
//
// This package is not part of the promised Go API, and may change in any release.
package policies

import "embed"

// Files has a folder for each pack, named as `builtin:NAME` names it.
//
//go:embed aws azure gcp governance kubernetes
var Files embed.FS

// The packs are embedded one by one, since a string is not copied when it is read.
var (
	//go:embed generated/aws.txt
	aws string
	//go:embed generated/azure.txt
	azure string
	//go:embed generated/gcp.txt
	gcp string
	//go:embed generated/governance.txt
	governance string
	//go:embed generated/kubernetes.txt
	kubernetes string
)

// Precompiled returns a pack as rego.Precompile gives it, or "" if there is no such pack.
// `go test ./policies -run Catalogue -update` writes it.
func Precompiled(pack string) string {
	return map[string]string{"aws": aws, "azure": azure, "gcp": gcp, "governance": governance, "kubernetes": kubernetes}[pack]
}

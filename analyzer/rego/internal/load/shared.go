package load

import (
	"crypto/sha256"
	_ "embed"
	"fmt"
	"slices"
	"strings"
)

//go:embed lib/network.rego
var networkLibrary string

// SharedLibraryDigest identifies the text of the network library.
func SharedLibraryDigest() string {
	return fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(networkLibrary)))
}

// WithSharedLibrary returns modules with the network library added, if any of them refers to it.
func WithSharedLibrary(modules []File) []File {
	if !slices.ContainsFunc(modules, func(file File) bool { return strings.Contains(file.Text, "data.codeinfra.network") }) {
		return modules
	}
	return append(slices.Clip(modules), File{Name: "builtin:lib/network.rego", Text: networkLibrary})
}

package expr

import (
	"maps"
	"strings"
	"sync"

	"github.com/codeinfra/codeinfra/internal/hclfunc"
)

// sharedFunctions are the functions that programs share with Terraform's language. Those that read files are here only
// for their signatures; calls go to the table in Files.
var sharedFunctions = hclfunc.Table(hclfunc.Engine, nil)

// builtins is the function table. Every function is pure, so that a second run asks for the same state as the first.
var builtins = map[string]builtin{}

// typedBuiltins returns the result of terraformBuiltins, which it calls once.
var typedBuiltins func() map[string]builtin

// The table is filled in init because templatefile refers back to it, which an initializer may not do.
func init() {
	typedBuiltins = sync.OnceValue(terraformBuiltins)
	for name, f := range sharedFunctions {
		if builtins[name] = library(f); strings.HasPrefix(name, "file") {
			builtins[name] = readingFiles(name)
		}
	}
	for _, name := range []string{"concat", "keys", "merge", "one", "reverse", "slice", "values"} {
		builtins[name] = withOpaqueElements(sharedFunctions[name])
	}
	for _, name := range []string{"format", "formatlist"} {
		builtins[name] = formatting(builtins[name])
	}
	for _, name := range []string{
		"chunklist", "distinct", "matchkeys", "setintersection", "setproduct", "setsubtract", "setunion", "toset",
	} {
		builtins[name] = refusingSpellings(builtins[name])
	}
	maps.Copy(builtins, map[string]builtin{
		// These two take unevaluated expressions, so Scope.call implements them.
		"try": {1, variadic, nil}, "can": {1, 1, nil},

		"sensitive": {1, 1, sensitive}, "secret": {1, 1, sensitive}, "nonsensitive": {1, 1, nonsensitive},
		"issensitive": {1, 1, isSensitive}, "ephemeralasnull": {1, 1, ephemeralAsNull},
		"templatefile": {2, 2, templateFile}, "templatestring": {2, 2, templateString},
		"abspath": textual(absolutePath), "pathexpand": textual(expandPath),
		"fileAsset": textual(fileAsset), "fileArchive": textual(fileArchive), "assetArchive": {1, 1, assetArchive},

		// These have their own versions because the shared ones convert items to one type, or lose the marks of a key
		// or of a nested list.
		"coalesce": {1, variadic, coalesce}, "lookup": {2, 3, lookup}, "flatten": {1, 1, flatten},
		"coalescelist": structural(1, variadic, coalesceList), "zipmap": structural(2, 2, zipMap),
		"tolist": structural(1, 1, toList), "tomap": structural(1, 1, toMap),

		// Each instance of a resource may call these on the list of all instances of another, so they must not walk the
		// list.
		"length": structural(1, 1, length), "element": structural(2, 2, element),

		// These keep spellings, and read and write YAML as the program's own file does.
		"tostring": computed(1, 1, toString), "transpose": computed(1, 1, transpose),
		"yamlencode": computed(1, 1, yamlEncode), "yamldecode": textual(yamlDecode),

		"sum": computed(1, 1, sum),
	})
}

package framework

import (
	"embed"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"

	"github.com/codeinfra/codeinfra/internal/diag"
)

// generated has the frameworks of the folder builtin as JSON, because parsing their YAML would be a twentieth of a small check.
// `go test ./analyzer/framework -update` writes the files.
//
//go:embed generated/*.json
var generated embed.FS

// builtins returns a loader for each built-in framework, by id. Each file is decoded on first use.
var builtins = sync.OnceValue(func() map[string]func() *Framework {
	entries, _ := generated.ReadDir("generated") // An embedded file cannot fail to be read.
	all := map[string]func() *Framework{}
	for _, entry := range entries {
		id := strings.TrimSuffix(entry.Name(), ".json")
		all[id] = sync.OnceValue(func() *Framework {
			text, _ := generated.ReadFile("generated/" + entry.Name()) // An embedded file cannot fail to be read.
			f := &Framework{at: diag.Position{File: "builtin:" + id}, byID: map[string]int{}}
			if err := json.Unmarshal(text, f); err != nil {
				panic(err) // The tests decode each.
			}
			for i, control := range f.Controls {
				f.byID[control.ID] = i
			}
			return f
		})
	}
	return all
})

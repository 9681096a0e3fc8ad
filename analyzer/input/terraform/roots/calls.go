package roots

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/input/terraform/loader"
	"github.com/codeinfra/codeinfra/analyzer/input/terraform/syntax"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/internal/cores"
	"github.com/codeinfra/codeinfra/internal/hclfunc"
	"github.com/codeinfra/codeinfra/internal/textfile"
)

// graph has, for the folder of each module, the folders that it leads to.
type graph map[string][]string

// graphOf asks for the edges of each folder, on every core.
func graphOf(dirs []string, edges func(dir string) []string) graph {
	found := make([][]string, len(dirs))
	cores.Each(len(dirs), func(i int) { found[i] = edges(dirs[i]) })
	g := graph{}
	for i, dir := range dirs {
		g[dir] = found[i]
	}
	return g
}

func (g graph) reversed() graph {
	reversed := graph{}
	for _, from := range slices.Sorted(maps.Keys(g)) {
		for _, to := range g[from] {
			reversed[to] = append(reversed[to], from)
		}
	}
	return reversed
}

// mark adds some folders to reached, and all that they lead to. It returns reached.
func (g graph) mark(reached map[string]bool, dirs ...string) map[string]bool {
	for _, dir := range dirs {
		if !reached[dir] {
			reached[dir] = true
			g.mark(reached, g[dir]...)
		}
	}
	return reached
}

// localPath matches a string that could be the source of a local module.
var localPath = regexp.MustCompile(`"(\.\.?[/\\][^"\n]*)"`)

// mentions returns the folders that a module may call: all relative paths in its text. That costs far less than parsing,
// and also works on broken HCL.
func mentions(dir string, files []string) []string {
	var sources []string
	for _, name := range files {
		text, _ := textfile.Read(os.DirFS(dir), name, name) // If the module is judged, its reader reports the error.
		for _, match := range localPath.FindAllSubmatch(text, -1) {
			sources = append(sources, string(match[1]))
		}
	}
	return resolve(dir, sources)
}

// load parses the module in a folder. It returns nil if the folder has none.
func load(dir string, parsed *loader.Cache) (*loader.Module, error) {
	source := loader.FromFolder(dir)
	source.Share(parsed)
	source.Tool = hclfunc.OpenTofu
	return source.Module(loader.RootPath(), loader.Options{})
}

// MayDeclare reports whether the root module declares a variable, or cannot be parsed.
func (r Root) MayDeclare(parsed *loader.Cache, variable string) bool {
	module, err := load(r.Dir, parsed)
	return err != nil || module.Variable(variable) != nil
}

// calls returns the folders of the local modules that a module calls. It returns false if the module cannot be parsed.
func calls(dir string, parsed *loader.Cache) ([]string, bool) {
	module, err := load(dir, parsed)
	if module == nil {
		return nil, err == nil
	}
	var sources []string
	for _, call := range module.Calls {
		if address := syntax.ConstantText(call.Attribute("source")); plan.IsLocalSource(address) {
			sources = append(sources, address)
		}
	}
	return resolve(dir, sources), true
}

// resolve returns the real paths of some relative sources, each once.
func resolve(dir string, sources []string) (dirs []string) {
	for _, source := range slices.Compact(slices.Sorted(slices.Values(sources))) {
		dirs = append(dirs, realPath(filepath.Join(dir, strings.ReplaceAll(source, `\`, "/"))))
	}
	return dirs
}

// exampleNames are the folders in which a published module is shown, tested or wrapped. "test" is missing, since it is as
// often the name of an environment.
var exampleNames = []string{"example", "examples", "_example", "_examples", "tests", "fixtures", "testdata", "wrappers"}

// isExampleOf reports whether a caller lies in a folder of examples or tests that does not hold the module too.
func isExampleOf(caller, module string) bool {
	relative, _ := within(module, caller)
	return slices.ContainsFunc(strings.Split(filepath.ToSlash(relative), "/"), func(name string) bool {
		return slices.Contains(exampleNames, name)
	})
}

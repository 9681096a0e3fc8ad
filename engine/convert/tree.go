package convert

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/input/terraform/loader"
	"github.com/codeinfra/codeinfra/analyzer/input/terraform/syntax"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/internal/diag"
)

const (
	// maxCalls limits the module calls of a configuration, counting those in a module once for each call of it.
	maxCalls = 10_000
	// componentsFolder holds the components whose modules are not inside the root module's folder.
	componentsFolder = "components"
)

// component is a module, and what it becomes.
type component struct {
	module *loader.Module
	// children has the component of each call whose module could be loaded.
	children map[string]*component
	// folder is where it is written, relative to the program's folder, which is ".".
	folder string
	// addresses has the start of its resources' addresses for each call of it, such as "module.site.".
	addresses []string

	// document is its Codeinfra.yaml, in which config is the section of that name.
	document, config *value
	// declarations has its resources and calls by address.
	declarations map[string]*declaration
	// usedProviders are those that it and its children use, and inheritedProviders those that its caller must give it.
	usedProviders, inheritedProviders []providerID
}

// treeLoader loads the tree of modules.
type treeLoader struct {
	*converter
	source *loader.Source
	// known has the components by what identifies them. `init` downloads a module for each call, and all the copies become one.
	known map[string]*component
	// open has the folders of the modules that are being loaded.
	open  []string
	calls int
}

// load returns the component for a module, or nil if there is none there. origin is the same for copies of a module.
func (l *treeLoader) load(at loader.ModulePath, origin string) (*component, error) {
	module, err := l.source.Module(at, loader.Options{Strict: true})
	if module == nil {
		return nil, err
	}
	l.open = append(l.open, at.Dir)
	defer func() { l.open = l.open[:len(l.open)-1] }()
	c, identity := &component{module: module, children: map[string]*component{}}, sha256.New()
	for _, name := range slices.Sorted(maps.Keys(module.Calls)) {
		child, err := l.loadCall(module, at, origin, name)
		if err != nil {
			return nil, err
		} else if child != nil {
			c.children[name] = child
		}
		fmt.Fprintf(identity, "%p", child)
	}
	for _, body := range module.Bodies {
		identity.Write(module.Text(body.SrcRange.Filename))
	}
	key := origin + string(identity.Sum(nil))
	if l.known[key] == nil {
		l.known[key] = c
	}
	return l.known[key], nil
}

func (l *treeLoader) loadCall(caller *loader.Module, at loader.ModulePath, origin, name string) (*component, error) {
	block := caller.Calls[name]
	position := l.positionIn(caller, block.Header)
	source, version := syntax.ConstantText(block.Attribute("source")), syntax.ConstantText(block.Attribute("version"))
	childAt := l.source.Child(at, name, source)
	if origin = path.Join(origin, source); !plan.IsLocalSource(source) {
		origin = path.Join("/", source+"@"+l.source.InstalledVersion(childAt.Key, source))
	}
	switch l.calls++; {
	case l.calls > maxCalls || len(l.open) > maxNesting:
		position.File = caller.Location(block.Header).File
		return nil, diag.Errorf(diag.Limit, position,
			"the configuration is past the limit of %d module calls, %d deep", maxCalls, maxNesting)
	case source == "":
		l.refuseAt(position, "the source of the module %s must be a constant", name)
	case slices.Contains(l.open, childAt.Dir):
		l.refuseAt(position, "the module %s calls itself", name)
	case !plan.IsLocalSource(source) && l.source.IsOutdated(childAt.Key, source, version):
		l.refuseAt(position, "the module %s is installed from another source or version", name).hint(initHint)
	default:
		child, err := l.load(childAt, origin)
		if child == nil && err == nil && plan.IsLocalSource(source) {
			l.refuseAt(position, "the folder of the module %s holds no configuration files", name)
		} else if child == nil && err == nil {
			l.refuseAt(position, "the module %s is not installed", name).hint(initHint)
		}
		return child, err
	}
	return nil, nil
}

const initHint = "run `tofu init` or `terraform init`"

// place gives each component its folder and its addresses, and appends it to components before those that it calls.
// The folder is at a path inside another, which gets a number if the folder is not free.
func (c *converter) place(of *component, outer, inside, address string) {
	if of.addresses = append(of.addresses, address); of.folder == "" {
		of.folder, c.components = path.Join(outer, inside), append(c.components, of)
		for number := 2; !c.isFree(of); number++ {
			of.folder = path.Join(fmt.Sprintf("%s_%d", outer, number), inside)
		}
		c.folders[of.folder] = true
	}
	for _, name := range slices.Sorted(maps.Keys(of.children)) {
		source := syntax.ConstantText(of.module.Calls[name].Attribute("source"))
		outer, inside := c.folderFor(of, of.children[name], source)
		c.place(of.children[name], outer, inside, address+"module."+name+".")
	}
}

// isFree reports whether a component's folder is no other's, and is not a folder of the source that has other files.
func (c *converter) isFree(of *component) bool {
	_, err := os.Lstat(c.onDisk(of.folder))
	return !c.folders[of.folder] && (of.folder == of.module.Dir || err != nil)
}

// folderFor returns the folder for a module that is called with a source. A local module keeps its place relative to its
// caller if that is in the program's folder, so that path.module and the paths between modules stay as they are.
func (c *converter) folderFor(caller, child *component, source string) (outer, inside string) {
	if !plan.IsLocalSource(source) {
		name, inside := packageOf(source)
		return path.Join(componentsFolder, name), inside
	}
	if folder := path.Join(caller.folder, source); filepath.IsLocal(folder) && folder != "." {
		return folder, ""
	}
	absolute, _ := filepath.Abs(c.onDisk(child.module.Dir)) // Without a working folder, the module would not have been read.
	return path.Join(componentsFolder, safeName(filepath.Base(absolute))), ""
}

// packageOf returns a name for the package of a downloaded module, and the module's folder in it: vpc and /modules/endpoints for
// terraform-aws-modules/vpc/aws//modules/endpoints.
func packageOf(source string) (name, inside string) {
	source, _, _ = strings.Cut(source, "?")
	_, location, isURL := strings.Cut(source, "://")
	if !isURL {
		location = source
	}
	location, inside, _ = strings.Cut(location, "//")
	words := strings.Split(strings.TrimRight(location, "/"), "/")
	name = words[len(words)-1]
	// A registry's address ends in NAMESPACE/NAME/PROVIDER, and only its host has a dot.
	if last := len(words) - 1; !isURL && last >= 2 && !strings.ContainsAny(words[last-2], ".:") && words[0] != "" {
		name = words[last-1]
	}
	name, _, _ = strings.Cut(name, ".")
	return safeName(name), path.Clean("/" + inside)
}

// safeName returns a name that is valid for a folder and for a project.
func safeName(name string) string {
	name = strings.Trim(strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || r >= '0' && r <= '9' || r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' {
			return r
		}
		return '-'
	}, name), "-")
	if name == "" {
		return "main"
	}
	return name
}

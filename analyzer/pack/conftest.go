package pack

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/rego"
	"github.com/codeinfra/codeinfra/internal/diag"
)

const conftestPrefix = "conftest:"

// conftestReference is conftest:DIR?namespace=A,B&data=DIR&name=NAME.
type conftestReference struct {
	dir, name        string
	namespaces, data []string
}

func parseConftest(reference string) (conftestReference, error) {
	dir, query, hasQuery := strings.Cut(strings.TrimPrefix(reference, conftestPrefix), "?")
	parsed := conftestReference{dir: dir}
	if dir == "" {
		return parsed, diag.Errorf(diag.Pack, diag.Position{}, "%q names no folder", reference).WithHint("write conftest:DIR")
	}
	if !hasQuery {
		return parsed, nil
	}
	for option := range strings.SplitSeq(query, "&") {
		key, value, _ := strings.Cut(option, "=")
		values := strings.Split(value, ",")
		switch key {
		case "namespace":
			parsed.namespaces = append(parsed.namespaces, values...)
		case "data":
			parsed.data = append(parsed.data, values...)
		case "name":
			parsed.name = value
		default:
			return parsed, diag.Unknown(diag.Pack, diag.Position{}, "conftest option", key, []string{"namespace", "data", "name"})
		}
		if slices.Contains(values, "") {
			return parsed, diag.Errorf(diag.Pack, diag.Position{}, "the conftest option %s has an empty value", key)
		}
	}
	return parsed, nil
}

func loadConftest(parsed conftestReference, options Options) (analyzer.Analyzer, error) {
	if err := options.admit(conftestRuntime); err != nil {
		return nil, err
	}
	absolute, err := filepath.Abs(parsed.dir)
	if err != nil {
		return nil, err
	}
	name := cmp.Or(parsed.name, strings.TrimSuffix(filepath.Base(absolute), ".rego"))
	source := rego.Source{Info: analyzer.Info{Name: name, Version: "0.0.0"}}
	var files regoFiles
	digest := sha256.New()
	faults := []error{eachFile(parsed.dir, options, isConftestModule, func(name, shown string, text []byte) error {
		before := len(files.modules)
		if err := files.addModule(shown, text); err != nil || len(files.modules) == before {
			return err
		}
		// A file of tests is left out, unless it has a rule that conftest would run.
		if !strings.HasSuffix(name, "_test.rego") || rego.AffectsConftest(files.modules[before]) {
			fmt.Fprintf(digest, "%q %x\n", name, sha256.Sum256(text))
			source.Modules = append(source.Modules, files.modules[before])
		}
		return nil
	})}
	for _, root := range parsed.data {
		faults = append(faults, eachFile(root, options, isDataFile, func(name, shown string, text []byte) error {
			fmt.Fprintf(digest, "data %q %x\n", name, sha256.Sum256(text))
			return files.addConftestData(name, shown, text)
		}))
	}
	if err := errors.Join(faults...); err != nil {
		return nil, err
	}
	if source.Data, err = options.dataOver(files.data.value()); err != nil {
		return nil, err
	}
	source.Digest = fmt.Sprintf("sha256:%x", digest.Sum(nil))
	loaded, err := compileInTime(name, func() (*rego.ConftestPack, error) { return rego.LoadConftest(source, parsed.namespaces) })
	if err != nil {
		return nil, err
	}
	return loaded, nil
}

// addConftestData reads YAML with conftest's library, to which `yes` and `on` are true and 010 is 8.
func (r *regoFiles) addConftestData(name, shown string, text []byte) error {
	if path.Ext(name) != ".json" {
		// Our own reader holds the file to the limits, and gives the line of a fault.
		err := new(regoFiles).addData("data.yaml", shown, text)
		if err != nil {
			return err
		}
		if text, err = yaml.YAMLToJSON(text); err != nil {
			return diag.Errorf(diag.Pack, diag.Position{File: shown}, "%v", err)
		}
	}
	// To conftest only a data file's folder matters, as it does to us for a file called data.
	return r.addData(path.Join(path.Dir(name), "data.json"), shown, text)
}

func isConftestModule(name string) bool { return path.Ext(name) == ".rego" }

func isDataFile(name string) bool {
	return slices.Contains([]string{".json", ".yaml", ".yml"}, path.Ext(name))
}

// eachFile visits the wanted files under root, which may be one file, in the order of their names.
func eachFile(root string, options Options, wanted func(name string) bool, visit func(name, shown string, text []byte) error) error {
	info, err := os.Stat(root)
	if errors.Is(err, fs.ErrNotExist) {
		return diag.Errorf(diag.Pack, diag.Position{}, "there is no folder %q", root)
	} else if err != nil {
		return err
	}
	dir, start := root, "."
	if !info.IsDir() {
		dir, start = filepath.Dir(root), filepath.Base(root)
	}
	return walkFollowingLinks(options.folder(dir), start, nil, wanted, visit)
}

// walkFollowingLinks goes into linked folders, as conftest does. parents are the folders that lead to name.
func walkFollowingLinks(f folder, name string, parents []fs.FileInfo, wanted func(string) bool, visit func(name, shown string, text []byte) error) error {
	info, err := fs.Stat(f, name)
	switch {
	case errors.Is(err, fs.ErrNotExist) && !wanted(name):
		return nil // a broken link to something else
	case err != nil:
		return err
	case !info.IsDir() && !wanted(name):
		return nil
	case !info.IsDir():
		text, err := f.read(name)
		if err != nil {
			return err
		}
		return visit(name, f.shown(name), text)
	case slices.ContainsFunc(parents, func(parent fs.FileInfo) bool { return os.SameFile(parent, info) }):
		return diag.Errorf(diag.Pack, diag.Position{File: f.shown(name)}, "this links to a folder that holds it")
	}
	entries, err := fs.ReadDir(f, name)
	for i := 0; err == nil && i < len(entries); i++ {
		err = walkFollowingLinks(f, path.Join(name, entries[i].Name()), append(parents, info), wanted, visit)
	}
	return err
}

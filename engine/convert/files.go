package convert

import (
	"archive/zip"
	"cmp"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/codeinfra/codeinfra/internal/diag"
)

// The limits of the files that are copied.
const (
	maxCopiedFiles = 100_000
	maxCopiedBytes = 1 << 30
)

// namedPath is a string of the source that may name files. Providers read files too, so any string may.
type namedPath struct {
	// from and to are the folder that it is relative to, in the source and in the program.
	from, to string
	// start is its text. If isPartial is set, start is the text before its first interpolation, and end that after its last.
	start, end string
	isPartial  bool
	// isCertain means that it is a path, since it starts with path.module or path.root, or a file function takes it.
	isCertain bool
}

// findFiles has the files copied that an expression names.
func (t *translator) findFiles(x hclsyntax.Expression) {
	isRead, isHandled := map[hclsyntax.Expression]bool{}, map[hclsyntax.Expression]bool{}
	visit(x, func(x hclsyntax.Expression) {
		pieces := []hclsyntax.Expression{x}
		switch x := x.(type) {
		case *hclsyntax.FunctionCallExpr:
			if readsFile(x) {
				isRead[x.Args[0]] = true
			}
		case *hclsyntax.TemplateExpr:
			pieces = x.Parts
		}
		if len(pieces) == 0 || isHandled[x] {
			return
		}
		_, isString := x.(*hclsyntax.TemplateExpr)
		named, hasFolder := t.pathOf(pieces)
		isHandled[pieces[0]], named.isCertain = true, hasFolder || isRead[x]
		switch {
		case hasFolder || isString && (!named.isPartial || strings.Contains(named.start, "/") || isRead[x] && named.start+named.end != ""):
			t.copyNamed(named, t.position(x.Range()))
		case isRead[x]:
			t.note(t.position(x.Range()), "this path is computed; check that the program's folder has the files that it names")
		}
		if named.from != named.to && !isRead[x] {
			t.note(t.positionOfFolder(), "path.module is now %s; a property that holds it will show as a change", named.to)
		}
	})
}

// readsFile reports whether a call's first argument is a path.
func readsFile(call *hclsyntax.FunctionCallExpr) bool {
	name := strings.TrimPrefix(call.Name, "core::")
	return len(call.Args) > 0 && (strings.HasPrefix(name, "file") || name == "templatefile")
}

func (t *translator) positionOfFolder() diag.Position {
	return diag.Position{File: t.onDisk(t.module.Dir)}
}

// pathOf reads the pieces of a string as a path, and reports whether the first one is path.module or path.root.
func (t *translator) pathOf(pieces []hclsyntax.Expression) (named namedPath, hasFolder bool) {
	named.from, named.to = ".", "."
	if first, isName := pieces[0].(*hclsyntax.ScopeTraversalExpr); isName && first.Traversal.RootName() == "path" {
		switch attributeAt(first.Traversal, 1) {
		case "module":
			named.from, named.to = t.module.Dir, t.folder
			fallthrough
		case "root":
			named.start, pieces, hasFolder = ".", pieces[1:], true
		}
	}
	for _, piece := range pieces {
		switch text, isText := literalText(piece); {
		case !isText:
			named.isPartial, named.end = true, ""
		case named.isPartial:
			named.end += text
		default:
			named.start += text
		}
	}
	if named.isPartial && hasFolder && named.start == "." {
		named.start = "./"
	}
	return named, hasFolder
}

// copyNamed adds to copies what a path names: a file, a folder, or whatever fits the known start and end.
func (c *converter) copyNamed(named namedPath, at diag.Position) {
	name, prefix := named.start, ""
	if named.isPartial {
		name, prefix = path.Split(named.start)
	}
	name = path.Clean(name)
	if c.namedPaths[named] || filepath.IsAbs(name) || !named.isCertain && strings.Trim(named.start, "./") == "" {
		return
	}
	c.namedPaths[named] = true
	from, to := filepath.Join(c.onDisk(named.from), name), path.Join(named.to, name)
	info, err := os.Stat(from)
	if !filepath.IsLocal(to) {
		if !isSamePath(from, filepath.Join(c.Out, to)) && (err == nil || named.isCertain) {
			c.refuseAt(at, "this path leads out of the folder, and would name another file in the program").
				hint("move the file in, or choose an --out beside the source")
		}
		return
	}
	switch {
	case err != nil: // It is no path, or the deployment makes the file.
	case info.IsDir():
		c.copyFolder(from, to, prefix, named.end[strings.LastIndex(named.end, "/")+1:], at)
	case !holdsSecrets(info.Name()):
		c.copyFile(from, to, at)
	case named.isCertain:
		c.refuseAt(at, "%s is not copied, since such a file holds secrets in the clear", info.Name()).
			hint("pass its values in variables")
	}
}

func isSamePath(a, b string) bool {
	a, errA := filepath.Abs(a)
	b, errB := filepath.Abs(b)
	return errA == nil && errB == nil && a == b
}

// copyFolder adds the files whose paths within a folder have a prefix, and a suffix on their own name or on a folder's.
func (c *converter) copyFolder(from, to, prefix, suffix string, at diag.Position) {
	err := fs.WalkDir(os.DirFS(from), ".", func(name string, entry fs.DirEntry, err error) error {
		isLeftOut := name != "." && (!strings.HasPrefix(name, prefix) || belongsToTool(path.Base(name)))
		switch {
		case isLeftOut && entry.IsDir():
			return fs.SkipDir
		case err != nil:
			return err
		case len(c.copies) > maxCopiedFiles:
			return fs.SkipAll
		case !isLeftOut && !entry.IsDir() && strings.Contains(name+"/", suffix+"/") && !isBinaryPlan(filepath.Join(from, name)):
			c.copyFile(filepath.Join(from, name), path.Join(to, name), at)
		}
		return nil
	})
	if err != nil {
		c.refuseAt(at, "cannot list the files in %s: %v", from, err)
	}
}

func (c *converter) copyFile(from, to string, at diag.Position) {
	info, err := os.Stat(from)
	switch earlier := c.copies[to]; {
	case err != nil || !info.Mode().IsRegular():
		c.note(diag.Position{File: from}, "this is not copied, since it is neither a file nor a link to one")
	case !isSamePath(cmp.Or(earlier, from), from), strings.HasPrefix(path.Base(to), "Codeinfra.") && c.folders[path.Dir(to)]:
		c.refuseAt(at, "%s cannot be copied, since the program has another %s", from, to)
	case earlier == "":
		c.copies[to], c.copiedBytes = from, c.copiedBytes+info.Size()
		if len(c.copies) > maxCopiedFiles || c.copiedBytes > maxCopiedBytes {
			c.refuseAt(at, "the files to copy are past the limit of %d files or %d GiB",
				maxCopiedFiles, maxCopiedBytes>>30).pastLimit()
		}
	}
}

// holdsSecrets reports whether a file, by its name, has the values of variables, a state or a plan.
func holdsSecrets(name string) bool {
	name = strings.TrimSuffix(name, ".json")
	return strings.HasSuffix(name, ".tfvars") || strings.Contains(name, ".tfstate") || strings.HasSuffix(name, "tfplan")
}

// isBinaryPlan reports whether a file is a saved plan, which has no fixed name and holds the values of all variables.
func isBinaryPlan(name string) bool {
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() { // Opening a pipe would block.
		return false
	}
	archive, err := zip.OpenReader(name)
	if err != nil {
		return false
	}
	defer func() { _ = archive.Close() }() // It was only read.
	return slices.ContainsFunc(archive.File, func(f *zip.File) bool { return f.Name == "tfplan" })
}

// belongsToTool reports whether a file or a folder is part of the configuration, or of a tool's own data.
func belongsToTool(name string) bool {
	extension := path.Ext(strings.TrimSuffix(name, ".json"))
	return holdsSecrets(name) || extension == ".tf" || extension == ".tofu" ||
		slices.Contains([]string{".git", ".terraform", ".terraform.lock.hcl", ".terragrunt-cache", ".codeinfra"}, name)
}

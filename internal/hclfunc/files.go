package hclfunc

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"unicode/utf8"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
)

// Files is what the file functions read. A name is as the configuration gives it.
type Files interface {
	// Read returns the bytes of a file.
	Read(name string) (string, error)
	// Exists reports whether there is a regular file.
	Exists(name string) (bool, error)
	// Match returns the result of Glob in a folder.
	Match(folder, pattern string) ([]string, error)
}

type noFiles struct{}

func (noFiles) Read(string) (string, error)         { return "", errUnseen }
func (noFiles) Exists(string) (bool, error)         { return false, errUnseen }
func (noFiles) Match(_, _ string) ([]string, error) { return nil, errUnseen }

// Glob returns the regular files that match a pattern of fileset.
func Glob(folder fs.FS, pattern string) ([]string, error) {
	matches, err := doublestar.Glob(folder, pattern, doublestar.WithFailOnIOErrors())
	var files []string
	for _, name := range matches {
		info, err := fs.Stat(folder, name)
		if err != nil {
			return nil, err
		}
		if info.Mode().IsRegular() {
			files = append(files, name)
		}
	}
	return files, err
}

func asText(content string) (string, error) {
	if !utf8.ValidString(content) {
		return "", errors.New("the file is not UTF-8 text; use filebase64")
	}
	return content, nil
}

func ofFile(files Files, change func(string) (string, error)) function.Function {
	return fixed(cty.String, func(args []cty.Value) (cty.Value, error) {
		content, err := files.Read(args[0].AsString())
		if err == nil {
			content, err = change(content)
		}
		return cty.StringVal(content), err
	}, text("path"))
}

func fileExists(files Files) function.Function {
	return fixed(cty.Bool, func(args []cty.Value) (cty.Value, error) {
		exists, err := files.Exists(args[0].AsString())
		return cty.BoolVal(exists), err
	}, text("path"))
}

// newerSyntax matches the patterns that Terraform, whose doublestar is older than OpenTofu's and ours, may read in another way.
var newerSyntax = regexp.MustCompile(`\[[!\]-]|-\]|\\|\{[^}]*[{/]|\*\*[^/]|[^/]\*\*|\*\*/\*\*|\{,|,,|,\}|\{\}`)

func fileSet(files Files, tool Tool) function.Function {
	return fixed(cty.Set(cty.String), func(args []cty.Value) (cty.Value, error) {
		// The tools join the two, so the path may have wildcards and the pattern may start with "..".
		from := filepath.ToSlash(filepath.Clean(args[0].AsString()))
		whole := path.Join(from, args[1].AsString())
		if tool == Terraform && newerSyntax.MatchString(whole) {
			return cty.NilVal, undecided{errors.New("the pattern has no sure meaning")}
		}
		folder, pattern := doublestar.SplitPattern(whole)
		names, err := files.Match(folder, pattern)
		if err != nil || len(names) == 0 {
			return cty.SetValEmpty(cty.String), err
		}
		set := make([]cty.Value, len(names))
		for i, name := range names {
			relative, err := filepath.Rel(from, filepath.Join(folder, name))
			if err != nil {
				return cty.NilVal, err
			}
			set[i] = cty.StringVal(filepath.ToSlash(relative))
		}
		return cty.SetVal(set), nil
	}, text("path"), text("pattern"))
}

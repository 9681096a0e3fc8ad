package convert

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/program/config"
	"github.com/codeinfra/codeinfra/engine/program/runtimes"
	"github.com/codeinfra/codeinfra/internal/diag"
	"github.com/codeinfra/codeinfra/internal/textfile"
)

// write makes the program in a hidden folder, checks it there, and renames it. It returns the files that it has made.
func (c *converter) write(ctx context.Context, values *stackValues) (written []string, err error) {
	parent := filepath.Dir(filepath.Clean(c.Out))
	nearest := parent
	for _, err := os.Stat(nearest); err != nil && nearest != filepath.Dir(nearest); _, err = os.Stat(nearest) {
		nearest = filepath.Dir(nearest)
	}
	hidden, err := os.MkdirTemp(nearest, ".codeinfra-convert-")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(hidden)) }()
	dir := filepath.Join(hidden, "program") // Unlike the hidden one, it has the usual permissions.
	described, err := c.writeDocuments(dir)
	if err == nil && c.spreadCreateFirst(described) {
		_, err = c.writeDocuments(dir)
	}
	if err != nil {
		return nil, err
	}
	for _, of := range c.components {
		written = append(written, path.Join(of.folder, program.FileName))
	}
	if len(values.plain.entries)+len(values.secrets) > 0 {
		written = append(written, "Codeinfra."+c.Stack+".yaml")
	}
	for _, step := range []func() error{
		func() error { return c.writeStackFile(ctx, dir, values) },
		func() error { return c.writeCopies(ctx, dir, values) },
		ctx.Err,
		func() error { return os.MkdirAll(parent, 0o777) },
		func() error { return os.Rename(dir, c.Out) }, // It fails if something has got that name meanwhile.
	} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return written, nil
}

func writeFile(name string, text []byte) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	return os.WriteFile(name, text, 0o666)
}

// writeDocuments writes each Codeinfra.yaml, and loads the program. An error of that is moved to its place in the source.
func (c *converter) writeDocuments(dir string) (*program.Description, error) {
	origins := map[string][]diag.Position{}
	for _, of := range c.components {
		file, name := &yamlFile{at: diag.Position{File: c.onDisk(of.module.Dir)}}, path.Join(of.folder, program.FileName)
		file.block(of.document, 0, "")
		if err := writeFile(filepath.Join(dir, name), file.Bytes()); err != nil {
			return nil, err
		}
		origins[name] = file.origins
	}
	described, err := runtimes.Describe(dir)
	var all []error
	for _, problem := range diag.Split(err) {
		if lines := origins[problem.At.File]; problem.At.Line > 0 && problem.At.Line <= len(lines) {
			problem.At = lines[problem.At.Line-1]
		}
		problem.Message, problem.Source = "the converted program would not load: "+problem.Message, ""
		all = append(all, problem)
	}
	return described, errors.Join(all...)
}

func (c *converter) writeStackFile(ctx context.Context, dir string, values *stackValues) error {
	if _, err := config.ReadFile(dir, c.Stack); err != nil { // It checks the stack's name.
		return err
	}
	if len(values.plain.entries) > 0 {
		document, file := newMap(), &yamlFile{isLiteral: true}
		document.put("formatVersion", word("1"))
		document.put("config", values.plain)
		file.block(document, 0, "")
		if err := writeFile(filepath.Join(dir, "Codeinfra."+c.Stack+".yaml"), file.Bytes()); err != nil {
			return err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(values.secrets)) {
		read := func(bool) (string, error) { return values.secrets[name], nil }
		assignment := config.Assignment{Stack: c.Stack, Name: name, Read: read, Secret: true, Keys: c.Keys}
		if _, err := runtimes.SetConfig(ctx, dir, assignment); err != nil {
			return err
		}
	}
	return nil
}

// writeCopies copies the files that the source names, apart from those that hold the value of a secret variable.
func (c *converter) writeCopies(ctx context.Context, dir string, values *stackValues) error {
	for to, from := range c.copies {
		if err := ctx.Err(); err != nil {
			return err
		}
		// A file that cannot be read as text, or is too large for that, is copied unsearched.
		if values.masker != nil {
			if text, err := textfile.ReadFile(from); err == nil && values.masker.Finds(string(text)) {
				c.note(diag.Position{File: from}, "this file is not copied, since it holds the value of a secret variable")
				delete(c.copies, to)
				continue
			}
		}
		if err := copyContent(from, filepath.Join(dir, to)); err != nil {
			return fmt.Errorf("cannot copy %s: %w", from, err)
		}
	}
	return nil
}

// copyContent keeps a file's permissions, which go into the hash of an archive.
func copyContent(from, to string) (err error) {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, source.Close()) }()
	info, err := source.Stat()
	if err = errors.Join(err, os.MkdirAll(filepath.Dir(to), 0o777)); err != nil {
		return err
	}
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm())
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Chmod(info.Mode().Perm()), target.Close())
}

//go:build realtools

package e2e

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// newcomer is an empty folder in which `tofu init` finds the usual providers under their usual names, with no network.
func newcomer(t *testing.T) invocation {
	t.Helper()
	w, mirror := newWorkspace(t, "tofu"), t.TempDir()
	installed := filepath.Join(tools, "plugins/registry.terraform.io")
	packages, err := fs.Glob(os.DirFS(installed), "hashicorp/*/*/*")
	for _, name := range packages {
		link := filepath.Join(mirror, "registry.opentofu.org", name)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(link), 0o750), os.Symlink(filepath.Join(installed, name), link))
	}
	if err != nil {
		t.Fatal(err)
	}
	separator := string(os.PathListSeparator)
	w.env = append(w.env, "TF_CLI_ARGS=-no-color", "TF_CLI_ARGS_init=-plugin-dir="+mirror,
		"PATH="+binaries+separator+filepath.Dir(w.cli)+separator+os.Getenv("PATH"))
	return w.invocation
}

func TestRealTutorial(t *testing.T) {
	t.Parallel()
	newcomer(t).follow(t, "docs/tutorial.md")
}

func TestRealPipelineGuide(t *testing.T) {
	t.Parallel()
	in := newcomer(t)
	write(t, in.dir, "infra/main.tf", `resource "local_file" "note" {
		filename = "note.txt"
		content  = "hello"
	}`)
	in.pushed(t).follow(t, "docs/how-to/pipeline.md")

	// The workflow for GitHub must do the same.
	if err := errors.Join(os.Remove(filepath.Join(in.dir, "infra/note.txt")), os.Remove(filepath.Join(in.dir, "policy.html"))); err != nil {
		t.Fatal(err)
	}
	steps := recipe[struct {
		Jobs map[string]struct{ Steps []actionStep }
	}](t, "github/apply.yml").Jobs["apply"].Steps
	github := runner{t: t, dir: in.dir, env: in.env}
	github.script(0, "bash -e", steps[slices.IndexFunc(steps, func(s actionStep) bool { return s.ID == "apply" })].Run)

	for _, made := range []string{"infra/note.txt", "comment.md", "policy.sarif", "policy.html"} {
		if len(read(t, filepath.Join(in.dir, made))) == 0 {
			t.Errorf("%s is empty", made)
		}
	}
}

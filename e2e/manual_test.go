package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark/ast"
)

var (
	// statedExit matches a command that says how it exits. The command may be continued over several lines.
	statedExit = regexp.MustCompile(`(?m)^((?:.*\\\n)*.*?) +# exits (\d)$`)
	// namedFile matches the end of a paragraph that tells the reader where to save the next block.
	namedFile = regexp.MustCompile("as\\s`([^`]+)`:$")
)

// follow does what a page of the manual tells its reader to do, in one shell, and returns all that was printed.
//
// It runs each `sh` block, in which a command must succeed unless it ends in "# exits N". It saves a block that follows the words
// "as `PATH`:". A `text` block is output of the last `sh` block, with "..." for what is left out. Any other block, such as one
// marked `shell`, is only shown.
func (in invocation) follow(t *testing.T, name string) string {
	t.Helper()
	p, scratch := readPage(t, name), t.TempDir()
	var script strings.Builder
	var logs []string
	shown := map[string]string{}
	for i, block := range nodesOf[*ast.FencedCodeBlock](p) {
		text, file := string(block.Lines().Value(p.source)), filepath.Join(scratch, fmt.Sprint(i))
		saved := namedFile.FindSubmatch(block.PreviousSibling().Lines().Value(p.source))
		switch language := string(block.Language(p.source)); {
		case language == "sh":
			text = strings.ReplaceAll(text, "go run ./cmd/codeinfra", "codeinfra")
			text = statedExit.ReplaceAllString(text, `status=0; $1 || status=$$?; test $$status = $2`)
			fmt.Fprintf(&script, "{\n%s} >'%s' 2>&1\n", text, file)
			logs = append(logs, file)
		case language == "text":
			shown[logs[len(logs)-1]] += "..." + text
		case saved != nil:
			fmt.Fprintf(&script, "mkdir -p '%s'; cp '%s' '%s'\n",
				filepath.Dir(string(saved[1])), write(t, scratch, fmt.Sprint(i), text), saved[1])
		}
	}
	if len(logs) == 0 {
		t.Fatalf("%s has no command to run", name)
	}

	shell := exec.CommandContext(t.Context(), "sh", "-eu", "-c", script.String())
	shell.Dir = in.dir
	shell.Env = slices.Concat(os.Environ(), []string{"PATH=" + binaries + string(os.PathListSeparator) + os.Getenv("PATH")}, in.env)
	all, err := shell.CombinedOutput()
	for _, log := range logs {
		printed, notRun := os.ReadFile(log)
		if notRun != nil {
			break
		}
		if all = append(all, printed...); !isExcerpt(shown[log], string(printed)) {
			t.Errorf("%s shows\n%s\nand the commands print\n%s", name, shown[log], printed)
		}
	}
	if err != nil {
		t.Fatalf("%s: %v, after\n%s", name, err, all)
	}
	return string(all)
}

// isExcerpt reports whether the parts of an excerpt, between its "...", occur in a text in that order. Spacing does not count.
func isExcerpt(excerpt, text string) bool {
	text = strings.Join(strings.Fields(text), " ")
	for part := range strings.SplitSeq(excerpt, "...") {
		var found bool
		if _, text, found = strings.Cut(text, strings.Join(strings.Fields(part), " ")); !found {
			return false
		}
	}
	return true
}

func TestTheReadmes(t *testing.T) {
	t.Parallel()
	invocation{dir: inRepository(".")}.follow(t, "README.md")
	invocation{dir: inRepository(".")}.follow(t, "examples/README.md")
}

// pushed commits the folder's files, as a clone has them whose origin/main is that commit.
func (in invocation) pushed(t *testing.T) invocation {
	t.Helper()
	in.env = append(slices.Clone(in.env), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_SYSTEM="+os.DevNull)
	shell := exec.CommandContext(t.Context(), "sh", "-c", "git init -q && git add . && "+
		"git -c user.name=test -c user.email=test@example.com commit -qm start && git update-ref refs/remotes/origin/main HEAD")
	shell.Dir, shell.Env = in.dir, append(os.Environ(), in.env...)
	if output, err := shell.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return in
}

func TestTheHowTos(t *testing.T) {
	t.Parallel()
	const skipped = "resource \"aws_ebs_volume\" \"cache\" {\n  # checkov:skip=CKV_AWS_3:holds no data\n  size = 1\n}\n"
	for page, printed := range map[string]string{
		"adopt": "files changed", "from-checkov-or-trivy": "aws_ebs_volume.cache", "from-conftest": "aws/s3-bucket-tls", "audit": "BLOCKED",
	} {
		t.Run(page, func(t *testing.T) {
			t.Parallel()
			in := invocation{dir: t.TempDir()}
			for folder, example := range map[string]string{"infra": "examples/shop/v1", "policy": "examples/conftest"} {
				if err := os.CopyFS(filepath.Join(in.dir, folder), os.DirFS(inRepository(example))); err != nil {
					t.Fatal(err)
				}
			}
			write(t, in.dir, "infra/cache.tf", skipped)
			write(t, in.dir, "plan.json", string(read(t, shop("create.plan.json"))))
			write(t, in.dir, "state.json", string(read(t, shop("state.json"))))
			if all := in.pushed(t).follow(t, "docs/how-to/"+page+".md"); !strings.Contains(all, printed) {
				t.Errorf("expected %q in\n%s", printed, all)
			}
		})
	}
}

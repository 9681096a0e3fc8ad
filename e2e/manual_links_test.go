package e2e

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

// manualPage is a parsed Markdown file.
type manualPage struct {
	source []byte
	root   ast.Node
}

func readPage(t *testing.T, name string) manualPage {
	t.Helper()
	source := read(t, inRepository(name))
	return manualPage{source, goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))}
}

func nodesOf[T ast.Node](p manualPage) (all []T) {
	_ = ast.Walk(p.root, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // The function returns no error.
		if wanted, isWanted := node.(T); isWanted && entering {
			all = append(all, wanted)
		}
		return ast.WalkContinue, nil
	})
	return all
}

// notInAnchor matches what GitHub drops from a heading to make its anchor.
var notInAnchor = regexp.MustCompile(`\]\(.*?\)|[^\pL\pN _-]`)

func (p manualPage) anchors() (all []string) {
	seen := map[string]int{}
	for _, heading := range nodesOf[*ast.Heading](p) {
		anchor := strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(string(heading.Lines().Value(p.source))), ""), " ", "-")
		if seen[anchor]++; seen[anchor] > 1 {
			anchor = fmt.Sprint(anchor, "-", seen[anchor]-1)
		}
		all = append(all, anchor)
	}
	return all
}

// links returns the targets of the page's relative links and images.
func (p manualPage) links() (all []string) {
	for _, link := range nodesOf[*ast.Link](p) {
		all = append(all, string(link.Destination))
	}
	for _, image := range nodesOf[*ast.Image](p) {
		all = append(all, string(image.Destination))
	}
	return slices.DeleteFunc(all, func(target string) bool { return strings.Contains(target, "://") })
}

// projectFiles returns the files with a suffix in some folders of the project, other than test data.
func projectFiles(t *testing.T, suffix string, folders ...string) (names []string) {
	t.Helper()
	for _, folder := range folders {
		err := fs.WalkDir(os.DirFS(inRepository(".")), folder, func(name string, entry fs.DirEntry, err error) error {
			if err == nil && entry.IsDir() && slices.Contains([]string{"testdata", ".terraform", "node_modules"}, entry.Name()) {
				return fs.SkipDir
			}
			if strings.HasSuffix(name, suffix) {
				names = append(names, name)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return names
}

func TestEveryLinkOfTheManualLeadsSomewhere(t *testing.T) {
	t.Parallel()
	anchors, links := map[string][]string{}, map[string][]string{}
	for _, name := range projectFiles(t, ".md", "README.md", "CONTRIBUTING.md", "CHANGELOG.md", "docs", "examples") {
		p := readPage(t, name)
		anchors[name], links[name] = p.anchors(), p.links()
	}
	for name, targets := range links {
		for _, target := range targets {
			file, anchor, _ := strings.Cut(target, "#")
			if file == "" {
				file = path.Base(name)
			}
			file = path.Join(path.Dir(name), file)
			if _, err := os.Stat(inRepository(file)); err != nil || !filepath.IsLocal(file) {
				t.Errorf("%s links to %s, which does not exist", name, target)
			} else if anchor != "" && !slices.Contains(anchors[file], anchor) {
				t.Errorf("%s links to %s, and that page has no such heading", name, target)
			}
		}
	}
	for _, name := range projectFiles(t, ".md", "docs") {
		if name != "docs/README.md" && !slices.Contains(links["docs/README.md"], strings.TrimPrefix(name, "docs/")) {
			t.Errorf("docs/README.md does not list %s", name)
		}
	}
}

// inProduct returns the first group of each match of a pattern, in those source files of some folders that have a word.
// Looking for the word first is much faster.
func inProduct(t *testing.T, word, pattern string, folders ...string) (found []string) {
	t.Helper()
	compiled := regexp.MustCompile(pattern)
	for _, name := range projectFiles(t, ".go", folders...) {
		if source := string(read(t, inRepository(name))); !strings.HasSuffix(name, "_test.go") && strings.Contains(source, word) {
			for _, match := range compiled.FindAllStringSubmatch(source, -1) {
				found = append(found, match[1])
			}
		}
	}
	if len(found) == 0 {
		t.Fatalf("nothing in %s matches %s", folders, pattern)
	}
	return slices.Compact(slices.Sorted(slices.Values(found)))
}

func TestTroubleshootingHasEveryCode(t *testing.T) {
	t.Parallel()
	const code = `\s*"([a-z-]+)"`
	codes := slices.Concat(
		inProduct(t, "Code", "Code ="+code, "internal/diag"),
		inProduct(t, "otice", `(?:Code:|[nN]otice[({]|EarlyBlockReason =)`+code, "analyzer", "cmd", "engine"),
		[]string{"waiver-expired", "waiver-lapsed", "waiver-unused"}, // These are put together from the waivers' states.
	)
	var entries []string
	entry := regexp.MustCompile("(?m)^(?:###|\\|) `([a-z-]+)`(?::| \\|)")
	for _, match := range entry.FindAllSubmatch(read(t, inRepository("docs/troubleshooting.md")), -1) {
		entries = append(entries, string(match[1]))
	}
	expectLines(t, entries, codes)

	linting := string(read(t, inRepository("docs/linting.md")))
	for _, name := range inProduct(t, "Code", "Code ="+code, "cmd/internal/lint") {
		if !strings.Contains(linting, "`"+name+"`") {
			t.Errorf("docs/linting.md lacks the code %s", name)
		}
	}
}

func TestTheManualHasEveryEnvironmentVariable(t *testing.T) {
	t.Parallel()
	page := string(read(t, inRepository("docs/cli.md")))
	for _, name := range inProduct(t, "CODEINFRA_", `"(CODEINFRA_[A-Z_]+)`, "analyzer", "cmd", "engine", "internal") {
		// The sockets pass only between codeinfra's own processes, and the tools serve its tests.
		if !strings.HasSuffix(name, "_SOCKET") && name != "CODEINFRA_TOOLS" && !strings.Contains(page, "`"+name) {
			t.Errorf("docs/cli.md lacks %s", name)
		}
	}
}

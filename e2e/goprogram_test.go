package e2e

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/codeinfra/codeinfra/analyzer/report"
)

const componentsPassword = "planted-Xk29vQ7pass"

// componentsExample copies examples/components into a module of its own, and returns its two programs.
func componentsExample(t *testing.T) (inYAML, inGo *demoStack) {
	t.Helper()
	inYAML = newDemoStack(t)
	root := inYAML.dir
	if err := os.CopyFS(root, os.DirFS(inRepository("examples/components"))); err != nil {
		t.Fatal(err)
	}
	const module = "github.com/codeinfra/codeinfra"
	requirements := strings.Replace(string(read(t, inRepository("go.mod"))), module, "example.com/shop", 1)
	write(t, root, "go.mod", fmt.Sprintf("%s\nrequire %s v0.0.0\nreplace %[2]s => %q\n", requirements, module, inRepository("")))
	write(t, root, "go.sum", string(read(t, inRepository("go.sum"))))
	inYAML.env = append(inYAML.env, "CODEINFRA_CONFIG_password="+componentsPassword, "CODEINFRA_CACHE_DIR="+filepath.Join(root, "cache"))
	inYAML.env = append(inYAML.env, sameGoFlags())
	inGo = new(*inYAML)
	inYAML.dir, inGo.dir = filepath.Join(root, "yaml"), filepath.Join(root, "go")
	return inYAML, inGo
}

// lineWith returns the number of the first line of a file that has the text.
func lineWith(t *testing.T, file, text string) int {
	t.Helper()
	before, _, found := strings.Cut(string(read(t, file)), text)
	if !found {
		t.Fatalf("%s lacks %s", file, text)
	}
	return strings.Count(before, "\n") + 1
}

func TestOneProgramInYAMLAndInGo(t *testing.T) {
	inYAML, inGo := componentsExample(t)
	both := []*demoStack{inYAML, inGo}

	var plans, findings [2]string
	for i, s := range both {
		r := s.expect("preview --out saved.plan", 0, "")
		s.expectSteps(r, "module.network.demo_item.gateway create", "module.web.demo_item.server[0] create",
			"module.web.demo_item.server[1] create", "database create")
		plans[i], findings[i] = planWithoutPlaces(t, filepath.Join(s.dir, "saved.plan")), fmt.Sprint(verdicts(r))
	}
	if plans[0] != plans[1] || findings[0] != findings[1] || !strings.Contains(plans[0], "https://dev-shop-web-0/orders") {
		t.Errorf("the plans differ:\n%s\n%s\n%q", plans[0], plans[1], findings)
	}

	// A saved plan is refused after any change of the Go source, even one that declares the same.
	component := filepath.Join(inGo.dir, "../service/main.go")
	source := string(read(t, component))
	write(t, inGo.dir, "../service/main.go", strings.Replace(source, "needs a port", "needs ports", 1))
	for _, s := range both {
		s.expectError("up --plan saved.plan", "has changed")
	}

	// The range is not known until the gateway exists. The servers are then refused, and the provider hears nothing of them.
	for _, s := range both {
		r := s.expect("up --config range=0.0.0.0/0", 1, "create dev-shop-gateway")
		refused := slices.IndexFunc(r.Findings, func(f report.Finding) bool { return f.Status == "fail" })
		if refused < 0 || !strings.HasPrefix(r.Findings[refused].Address, "module.web.demo_item.server[") {
			t.Fatalf("the verdicts are %q", verdicts(r))
		}
		if at := r.Findings[refused].Location; at.File != "../service/main.go" || at.Line != lineWith(t, component, `"cidr":`) {
			t.Errorf("the finding is at %+v", at)
		}
	}
	inGo.expect("up", 0, "update dev-shop-gateway, create dev-shop-web-0 + create dev-shop-web-1, create dev-shop-database")
	inGo.expectSettled()

	// An import runs the code, to learn what the program declares.
	write(t, inGo.dir, "old.tfstate", `{"version": 4, "serial": 1,
		"resources": [{"mode": "managed", "type": "demo_item", "name": "database",
		"provider": "provider[\"codeinfra.test/codeinfra/demo\"]", "instances": [{"schema_version": 1, "attributes": {"id": "a"}}]}]}`)
	if got := inGo.run(t, "state", "import", "--from", "old.tfstate", "--stack", "other"); got.status != 0 ||
		!strings.Contains(string(read(t, filepath.Join(inGo.dir, ".codeinfra/other.state.json"))), "retainOnDelete") {
		t.Errorf("the import gave %+v", got)
	}

	// Code that does not compile deletes nothing, and the executable from before does not run in its place.
	write(t, inGo.dir, "../service/main.go", source+`var _ sdk.Value = "`+componentsPassword+`"`)
	broken := inGo.run(t, "up", "--yes")
	where := fmt.Sprintf("../service/main.go:%d", lineWith(t, component, componentsPassword))
	if printed := broken.stdout + broken.stderr; broken.status != 2 || len(inGo.newCalls()) > 0 ||
		!strings.Contains(printed, where) || strings.Contains(printed, componentsPassword) {
		t.Errorf("got %+v", broken)
	}
	write(t, inGo.dir, "../service/main.go", source) // It had the secret.

	err := filepath.WalkDir(filepath.Dir(inGo.dir), func(file string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.Contains(file, "cloud") && strings.Contains(string(read(t, file)), componentsPassword) {
			t.Errorf("the secret is in %s", file)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

// planWithoutPlaces returns all of the plan in a saved file, but for where things are written.
func planWithoutPlaces(t *testing.T, file string) string {
	t.Helper()
	var saved struct{ Plan any }
	if err := json.Unmarshal(read(t, file), &saved); err != nil {
		t.Fatal(err)
	}
	var dropPlaces func(any)
	dropPlaces = func(v any) {
		switch v := v.(type) {
		case []any:
			for _, item := range v {
				dropPlaces(item)
			}
		case map[string]any:
			delete(v, "locations")
			delete(v, "location")
			for _, field := range v {
				dropPlaces(field)
			}
		}
	}
	dropPlaces(saved.Plan)
	return fmt.Sprint(saved.Plan)
}

func TestTheCodeInThePageOnGoProgramsIsTheExample(t *testing.T) {
	var examples string
	for _, file := range []string{"go/main.go", "go/Codeinfra.yaml", "service/main.go", "service/main_test.go", "service/Codeinfra.yaml"} {
		examples += string(read(t, inRepository("examples/components/"+file)))
	}
	checked := 0
	for block := range strings.SplitSeq(string(read(t, inRepository("docs/go-programs.md"))), "```") {
		if language, code, _ := strings.Cut(block, "\n"); language == "go" || language == "yaml" {
			if checked++; !strings.Contains(examples, code) {
				t.Errorf("this is not in examples/components:\n%s", code)
			}
		}
	}
	if checked == 0 {
		t.Error("the page has no code")
	}
}

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func goIn(t *testing.T, dir string, arguments ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), "go", arguments...)
	command.Dir = dir
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("go %s: %v\n%s", arguments[0], err, output)
	}
	return string(output)
}

func TestGoPackBuildsOutsideTheCheckout(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(inRepository("examples/gopack"))); err != nil {
		t.Fatal(err)
	}
	write(t, dir, "go.sum", string(read(t, inRepository("go.sum"))))
	goIn(t, dir, "mod", "edit", "-replace", "github.com/codeinfra/codeinfra="+inRepository(""))
	goIn(t, dir, "list", "-mod=mod", "-deps", "-test", ".")
	for linked := range strings.Lines(goIn(t, dir, "list", "-deps", ".")) {
		if strings.Contains(linked, "open-policy-agent") || strings.Contains(linked, "codeinfra/engine") {
			t.Errorf("the pack links %s", linked)
		}
	}

	cache := t.TempDir()
	in := invocation{env: []string{"CODEINFRA_CACHE_DIR=" + cache, sameGoFlags()}}
	built := func() os.FileInfo {
		files, _ := filepath.Glob(filepath.Join(cache, "go-packs", "*", "gopack*")) // a valid pattern
		info, err := os.Stat(strings.Join(files, " and "))
		if err != nil {
			t.Fatal(err)
		}
		return info
	}
	first := in.judge(t, shop("create.plan.json"), "--pack", dir)
	if got := verdicts(first); !slices.Contains(got, "ebs-volume aws_ebs_volume.scratch fail") || first.Packs[0].Runtime != "go" {
		t.Errorf("got %q from %+v", got, first.Packs)
	}
	before := built()
	again := in.judge(t, shop("destroy.plan.json"), "--pack", dir)
	if !os.SameFile(before, built()) || again.Packs[0].Digest != first.Packs[0].Digest || again.Summary.Fail == 0 {
		t.Errorf("it was built again, or let databases go: %+v", again.Packs)
	}
	goIn(t, dir, "test", "-vet=off", ".")

	shipped := write(t, dir, "frameworks/acme.yaml", acmeFramework)
	if r := in.judge(t, shop("create.plan.json"), "--pack", dir, "--framework", "acme"); len(controlLines(r, "acme")) != 3 ||
		r.Packs[0].Digest == first.Packs[0].Digest {
		t.Errorf("the framework is missing from %+v or from the digest", r.Compliance)
	}
	if err := os.Remove(shipped); err != nil {
		t.Fatal(err)
	}

	source := string(read(t, filepath.Join(dir, "main.go")))
	write(t, dir, "main.go", strings.Replace(source, "volume is not encrypted", "edited", 1))
	if edited := in.judge(t, shop("create.plan.json"), "--pack", dir); !strings.Contains(fmt.Sprint(edited.Findings), "edited") ||
		edited.Packs[0].Digest == first.Packs[0].Digest {
		t.Error("an edit was missed")
	}
	write(t, dir, "main.go", source+"var _ = misspelt\n")
	if broken := in.check(t, shop("create.plan.json"), "--pack", dir); !strings.Contains(fmt.Sprint(broken.Errors), "undefined: misspelt") {
		t.Errorf("got %v", broken.Errors)
	}
}

func TestGoPackGatesAndRemediatesUp(t *testing.T) {
	s := newDemoStack(t)
	binary := filepath.Join(s.dir, "pack", "bin", runtime.GOOS+"_"+runtime.GOARCH, "demo"+strings.TrimSpace(goIn(t, ".", "env", "GOEXE")))
	goIn(t, ".", "build", "-o", binary, "./testdata/gopack")
	write(t, s.dir, "pack/CodeinfraPolicy.yaml", "{name: demo, version: 1.0.0, runtime: go, level: mandatory}")
	write(t, s.dir, "policyset.yaml", "packs: [{source: pack, env: [NAMED]}]")
	s.env = append(s.env, "NAMED=given", "AWS_SECRET_ACCESS_KEY=withheld")

	s.declare("a: value: bad")
	expectLines(t, verdicts(s.expect("up", 1, "")), []string{"value demo_item.a fail"})

	s.declare("a: public: true, password: hunter2-hunter2")
	if got := s.run(t, "preview").stderr; !strings.Contains(got, "pack demo: [(sensitive)] [given] []\n") ||
		strings.Contains(got, "hunter2") {
		t.Errorf("the pack's output is %s", got)
	}
	expectLines(t, verdicts(s.expect("up", 0, "create a")), []string{"private demo_item.a remediated"})
	if stored := strings.ReplaceAll(string(read(t, s.objects()["a"].file)), " ", ""); strings.Contains(stored, `"public":true`) {
		t.Errorf("the provider got %s", stored)
	}

	// The preview cannot tell, so the step is refused once the value has come.
	s.declare("a: public: true, password: hunter2-hunter2", "b: outcome: bad", "c: value: '${b.result}'")
	expectLines(t, verdicts(s.expect("up", 1, "create b")), []string{"private demo_item.a remediated", "value demo_item.c fail"})

	if runtime.GOOS != "linux" {
		return // Memory is limited only there.
	}
	s.declare("a: public: true, password: hunter2-hunter2", "b: outcome: bad", "d: value: greedy")
	for limit, want := range map[string]string{
		"150MiB": `(?s)demo/value.*memory limit of 150MiB`, "much": `pack demo: CODEINFRA_MAX_PROCESS_MEMORY is not valid`,
	} {
		s.env = append(s.env, "CODEINFRA_MAX_PROCESS_MEMORY="+limit)
		if got := s.run(t, "preview", "--timeout", "1m"); got.status != 2 || !regexp.MustCompile(want).MatchString(got.stdout+got.stderr) {
			t.Errorf("with a memory limit of %s, got %+v", limit, got)
		}
	}
}

func TestGoPackManifestFaults(t *testing.T) {
	for manifest, message := range map[string]string{
		"runtime: go, binary: ../elsewhere": "inside the pack's folder",
		"runtime: rego, binary: pack":       "needs `runtime: go`",
		"runtime: go, binary: absent":       "pack test: open",
	} {
		dir := t.TempDir()
		write(t, dir, "CodeinfraPolicy.yaml", "{name: test, version: 1.0.0, "+manifest+"}")
		if got := fmt.Sprint(invocation{}.check(t, shop("create.plan.json"), "--pack", dir).Errors); !strings.Contains(got, message) {
			t.Errorf("%s: got %s", manifest, got)
		}
	}
}

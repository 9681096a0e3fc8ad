package e2e

import (
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/codeinfra/codeinfra/analyzer/pipeline"
)

// expectation is a comment above a resource: a status, a pattern for policies, and an address.
var expectation = regexp.MustCompile(`(?m)^# expect: (fail|pass|undecided) (\S+) (\S.*?)\s*$`)

// Each folder has a configuration with its real plan, and is judged by the built-in packs or by its own.
func TestVerdictsOnConfigurations(t *testing.T) {
	t.Parallel()
	configurations, err := filepath.Glob(inRepository("e2e/testdata/verdicts/*/main.tf"))
	if err != nil || len(configurations) == 0 {
		t.Fatal("there is no configuration", err)
	}
	for _, configuration := range configurations {
		dir := filepath.Dir(configuration)
		t.Run(filepath.Base(dir), func(t *testing.T) {
			t.Parallel()
			arguments := []string{filepath.Join(dir, "plan.json"), "--source", dir}
			if packs, _ := filepath.Glob(filepath.Join(dir, "pack")); len(packs) > 0 {
				arguments = append(arguments, "--pack", packs[0])
			}
			r, expected := judge(t, arguments...), expectation.FindAllStringSubmatch(string(read(t, configuration)), -1)
			if len(expected) == 0 {
				t.Error("it expects nothing")
			}
			for _, e := range expected {
				want, policies, address := pipeline.Status(e[1]), regexp.MustCompile("^(?:"+e[2]+")$"), e[3]
				var got []pipeline.Status
				for _, f := range r.Findings {
					if f.Address == address && policies.MatchString(f.Policy) {
						got = append(got, f.Status)
					}
				}
				if want == pipeline.Pass && len(got) > 0 || want != pipeline.Pass && !slices.Contains(got, want) {
					t.Errorf("%s under %s must be %s, and is %v", address, e[2], want, got)
				}
			}
		})
	}
}

func TestDefaultTagsThatNoResourceShowsArePending(t *testing.T) {
	t.Parallel()
	dir := inRepository("e2e/testdata/verdicts/tags-from-environment")
	shown := regexp.MustCompile(`"tags_all":\s*\{\s*"Owner":\s*"env"\s*\}`)
	plan := write(t, t.TempDir(), "plan.json", shown.ReplaceAllString(string(read(t, filepath.Join(dir, "plan.json"))), `"tags_all": null`))
	r := invocation{env: []string{"TF_AWS_DEFAULT_TAGS_Owner=env"}}.judge(t, plan, "--source", dir, "--pack", filepath.Join(dir, "pack"))
	expectLines(t, verdicts(r), lines("has-owner aws_sqs_queue.q undecided\nhas-stage aws_sqs_queue.q undecided"))
}

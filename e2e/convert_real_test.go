//go:build realtools

package e2e

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/internal/graph"
)

// converted converts the source in a workspace, and imports its state. The arguments go to both commands.
func converted(w workspace, environment []string, arguments ...string) *realStack {
	s := newRealStack(w.t)
	s.env = slices.Concat(s.env, environment, []string{"CODEINFRA_PLUGIN_DIR=" + filepath.Join(tools, "plugins")})
	out := filepath.Join(w.t.TempDir(), "program")
	s.succeed(append([]string{"convert", w.dir, "--out", out}, arguments...)...)
	s.dir = out
	s.succeed(append([]string{"state", "import", "--from", filepath.Join(w.dir, "terraform.tfstate")}, arguments...)...)
	return s
}

// preview returns the report of a preview, which may be blocked.
func (s *realStack) preview(arguments ...string) *report.Report {
	s.t.Helper()
	got := s.run(s.t, append([]string{"preview", "--format", "json"}, arguments...)...)
	var r report.Report
	if err := json.Unmarshal([]byte(got.stdout), &r); err != nil || got.status > 1 {
		s.t.Fatalf("exit status %d, %v\n%s\n%v", got.status, err, got.stderr, r.Errors)
	}
	return &r
}

// toolsChanges makes plan.json, and returns "ADDRESS ACTION" for each change in it, and the addresses that create first.
func (w workspace) toolsChanges(arguments ...string) (changes, createFirst []string) {
	w.t.Helper()
	w.tool(append([]string{"plan", "-out", "plan.bin"}, arguments...)...)
	var plan struct {
		Changes []struct {
			Address string
			Change  struct{ Actions []string }
		} `json:"resource_changes"`
	}
	path := write(w.t, w.dir, "plan.json", w.tool("show", "-json", "plan.bin"))
	if err := json.Unmarshal(read(w.t, path), &plan); err != nil {
		w.t.Fatal(err)
	}
	for _, c := range plan.Changes {
		switch actions := c.Change.Actions; {
		case len(actions) == 2 && actions[0] == "create":
			createFirst = append(createFirst, c.Address)
			fallthrough
		case len(actions) == 2:
			changes = append(changes, c.Address+" replace")
		case actions[0] != "no-op":
			changes = append(changes, c.Address+" "+actions[0])
		}
	}
	return changes, createFirst
}

func TestRealConvertMeansTheSame(t *testing.T) {
	t.Parallel()
	const stack = "--stack=default"
	w := newWorkspace(t, "tofu")
	w.initialise(inRepository("engine/convert/testdata/source"))
	w.tool("apply", "-auto-approve")
	s := converted(w, nil, stack)
	s.expectChanges(s.deploy("up", stack), "")

	expectLines(t, storedDependencies(t, s.succeed("state", "export", stack)), storedDependencies(t, w.tool("state", "pull")))

	var theirs map[string]struct{ Value any }
	var ours map[string]any
	shown := s.run(t, "output", stack, "--show-secrets", "--format=json").stdout
	for text, to := range map[string]any{w.tool("output", "-json"): &theirs, shown: &ours} {
		decoder := json.NewDecoder(strings.NewReader(text))
		if decoder.UseNumber(); decoder.Decode(to) != nil {
			t.Fatalf("the outputs are not JSON: %s", text)
		}
	}
	if len(ours) != len(theirs) || len(ours) == 0 {
		t.Errorf("there are %d outputs, and tofu has %d", len(ours), len(theirs))
	}
	for name, output := range theirs {
		if !reflect.DeepEqual(ours[name], output.Value) {
			t.Errorf("the output %s is\n%#v\nand tofu has\n%#v", name, ours[name], output.Value)
		}
	}

	changes, createFirst := w.toolsChanges("-var=size=5")
	r := s.preview(stack, "--config=size=5")
	s.expectChanges(r, strings.Join(changes, "\n"))
	for _, change := range r.Changes {
		if change.Action == "replace" && change.DeleteBeforeReplace == slices.Contains(createFirst, change.Address) {
			t.Errorf("%s is not replaced in tofu's order", change.Address)
		}
	}
	expectLines(t, createFirst, []string{"module.first.random_string.this", "random_integer.this"})
	s.deploy("up", stack, "--config=size=5")
	expectIn(t, s.run(t, "preview", stack, "--config=size=100").stderr, "The size must be below 100.")
	s.expectHidden("correct: horse")
	s.expectHidden("918273645")

	s.deploy("destroy", stack)
	if _, err := os.Stat(filepath.Join(s.dir, "modules/note/a.out")); !os.IsNotExist(err) {
		t.Errorf("the note is still there: %v", err)
	}
	// A new stack adopts what the import blocks name.
	s.deploy("up", stack)
	for key, want := range map[string]int{"x": 3, "y": 4} {
		expectIn(t, s.succeed("state", "show", stack, fmt.Sprintf("random_integer.adopted[%q]", key)), fmt.Sprintf(`"%d"`, want))
	}
}

// shopExtras has the dynamic blocks that the shop lacks.
const shopExtras = `
variable "none" { default = [] }

data "aws_iam_policy_document" "extra" {
  statement {
    actions   = ["s3:ListBucket"]
    resources = ["*"]
  }
  dynamic "statement" {
    for_each = { Read = ["a", "b"], Write = [] }
    iterator = owner
    content {
      sid       = owner.key
      actions   = ["s3:GetObject"]
      resources = ["arn:aws:s3:::${local.owner.Owner}"]
      dynamic "condition" {
        for_each = toset(owner.value)
        content {
          test     = "StringEquals"
          variable = "${owner.key}-${condition.key}"
          values   = [jsonencode(condition)]
        }
      }
    }
  }
}

resource "aws_iam_policy" "extra" {
  policy = data.aws_iam_policy_document.extra.json
}

# With no block, the group leaves alone the rule that another resource adds.
resource "aws_security_group" "extra" {
  vpc_id = aws_vpc.main.id
  dynamic "ingress" {
    for_each = var.none
    content { from_port = ingress.value }
  }
  dynamic "timeouts" {
    for_each = ["5m"]
    content { delete = timeouts.value }
  }
}

resource "aws_security_group_rule" "extra" {
  security_group_id = aws_security_group.extra.id
  type              = "ingress"
  protocol          = "tcp"
  from_port         = 443
  to_port           = 443
  cidr_blocks       = ["10.0.0.0/8"]
}
`

// TestRealConvertOfTheShop applies only the part of the shop for which the provider does not wait long. The rest is then in
// both tofu's plan and our preview.
func TestRealConvertOfTheShop(t *testing.T) {
	t.Parallel()
	w, cloud := newWorkspace(t, "tofu"), startMoto(t)
	environment := slices.Concat(fakeAWS, []string{
		"AWS_ENDPOINT_URL=" + cloud.url, "AWS_PROFILE=", "AWS_SESSION_TOKEN=", "AWS_CONFIG_FILE=" + os.DevNull,
		"AWS_IGNORE_CONFIGURED_ENDPOINT_URLS=false",
	})
	w.env = append(w.env, environment...)
	write(t, w.dir, "extras.tf", shopExtras)
	write(t, w.dir, "terraform.tfvars", "db_password = \"made-up-7f3a9c1e\"\nregion = \"eu-west-1\"\n")
	// Under load, moto now and then answers a request with status 500.
	write(t, w.dir, "retries_override.tf", "provider \"aws\" {\n  max_retries = 3\n}\n")
	w.initialise(shop("v1"))
	w.tool("apply", "-auto-approve", "-target=aws_security_group_rule.extra", "-target=aws_iam_policy.extra",
		"-target=aws_s3_bucket_public_access_block.reports", "-target=terraform_data.late", "-target=aws_iam_role.app")
	changes, _ := w.toolsChanges()

	s := converted(w, environment)
	r := s.preview("--pack=builtin:aws")
	s.expectChanges(r, strings.Join(changes, "\n"))
	if slices.ContainsFunc(changes, func(change string) bool { return strings.Contains(change, ".extra ") }) {
		t.Errorf("tofu itself would change what it has applied: %q", changes)
	}
	// Of a string that is not known yet, a check of a plan uses the known parts, where the engine waits for the apply.
	theirs, waiting := w.judge(t, "plan.json", "--pack=builtin:aws"), regexp.MustCompile(`hidden_admin|read_assets|vendor|ssh_from_office`)
	expectLines(t, slices.DeleteFunc(verdicts(r), waiting.MatchString), slices.DeleteFunc(verdicts(theirs), waiting.MatchString))
	expectIn(t, strings.Join(verdicts(r), "\n"), `module.bucket["uploads"]`)

	s.deploy("destroy", "--pack", packOf(t, "level: advisory", `deny contains "never" if false`))
	if left := cloud.rest("s3", "GET", "/", "") + cloud.query("iam", "ListRoles"); strings.Contains(left, "shop-") {
		t.Errorf("the destroy has left %s", left)
	}
	s.expectHidden("made-up-7f3a9c1e")
}

// storedDependencies returns "TYPE.NAME DEPENDENCY" for the objects in our state or in tofu's, with all that each depends on
// through others too, and without data sources.
func storedDependencies(t *testing.T, state string) (pairs []string) {
	t.Helper()
	type object struct{ Dependencies []string }
	type address struct{ Module, Type, Name string }
	var parsed struct {
		Resources []struct {
			object
			address
			ID        address
			Instances []object
		}
	}
	if err := json.Unmarshal([]byte(state), &parsed); err != nil {
		t.Fatal(err)
	}
	direct := map[string][]string{}
	for _, r := range parsed.Resources {
		a := cmp.Or(r.ID, r.address)
		name := regexp.MustCompile(`^\.|\[[^]]*]`).ReplaceAllString(a.Module+"."+a.Type+"."+a.Name, "")
		for _, instance := range append(r.Instances, r.object) {
			direct[name] = append(direct[name], instance.Dependencies...)
		}
	}
	for name, first := range direct {
		for dependency := range graph.Closure(first, func(name string) []string { return direct[name] }) {
			if !strings.HasPrefix(dependency, "data.") {
				pairs = append(pairs, name+" "+dependency)
			}
		}
	}
	if len(pairs) == 0 {
		t.Fatalf("there are no dependencies in %s", state)
	}
	return pairs
}

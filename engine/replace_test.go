package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/engine"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// declare writes a resource of the account's provider. more are further keys.
func declare(name, kind, key, value string, more ...string) string {
	return fmt.Sprintf("%s: {type: cloud_%s, properties: {key: '%s', value: '%s'}, %s}", name, kind, key, value, strings.Join(more, ", "))
}

const createFirst = "options: {deleteBeforeReplace: false}"

// change is a run of the resources in after, which follows a first run of those in before.
type change struct {
	before, after []string
	request       engine.Request
	// calls are the expected provider calls, in order. Those joined by " + " may come in any order.
	calls string
	// failure is a part of the expected error or of its hint, or empty for none.
	failure string
}

func (s *stack) expect(c change) {
	s.Helper()
	var message string
	for _, problem := range diag.Split(s.run(c.request, c.after...)) {
		message += problem.Error() + problem.Hint
	}
	rest, matches := s.calls, true
	for group := range strings.SplitSeq(c.calls, ", ") {
		want := slices.DeleteFunc(strings.Split(group, " + "), func(call string) bool { return call == "" })
		n := min(len(want), len(rest))
		matches, rest = matches && slices.Equal(slices.Sorted(slices.Values(rest[:n])), slices.Sorted(slices.Values(want))), rest[n:]
	}
	if !matches || len(rest) > 0 || !strings.Contains(message, c.failure) || c.failure == "" && message != "" {
		s.Fatalf("expected the calls %q and the failure %q, got %q\n%s", c.calls, c.failure, message, s.history)
	}
}

func tryChanges(t *testing.T, changes map[string]change) {
	t.Helper()
	packs := noBadValues(t)
	for name, c := range changes {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				s := newStack(t, packs)
				if err := s.run(engine.Request{}, c.before...); err != nil {
					t.Fatal(err)
				}
				if s.expect(c); c.failure == "" {
					s.expect(change{after: c.after})
				}
			})
		})
	}
}

// The orders are those of OpenTofu 1.11 on the same graphs, except where a case says why not.
func TestTheOrderOfAReplace(t *testing.T) {
	base := func(value string, more ...string) string {
		return declare("base", "volume", "base-"+value, "v", more...)
	}
	top := func(more ...string) string { return declare("top", "volume", "on-${base.id}", "v", more...) }
	middle := declare("middle", "volume", "middle", "v", "options: {dependsOn: [base]}")
	far := func(value string) string {
		return declare("far", "volume", "far", value, "options: {dependsOn: [middle]}")
	}
	tryChanges(t, map[string]change{
		"dependants go first": {
			before: []string{base("1"), top(), declare("removed", "volume", "r", "${top.id}")}, after: []string{base("2"), top()},
			calls: "delete removed, delete top, delete base, create base, create top",
		},
		"through a resource that stays": {
			before: []string{base("1"), middle, far("1")}, after: []string{base("2"), middle, far("2")},
			calls: "delete far, delete base, create base, create far",
		},
		"creating first spreads to dependencies": {
			before: []string{base("1"), top(createFirst)}, after: []string{base("2"), top(createFirst)},
			calls: "create base, create top, delete top, delete base",
		},
		"also from a dependant that is only updated": {
			before: []string{base("1"), declare("top", "setting", "k", "${base.id}", createFirst)},
			after:  []string{base("2"), declare("top", "setting", "k", "${base.id}", createFirst)},
			calls:  "create base, update top, delete base",
		},
		"but not to one that says otherwise": {
			before: []string{base("1"), top(createFirst)},
			after:  []string{base("2", "options: {deleteBeforeReplace: true}"), top(createFirst)},
			calls:  "delete base, create base, create top, delete top",
		},
		"what is deleted with it is replaced too": {
			before: []string{base("1"), declare("rider", "volume", "r", "v", "options: {deletedWith: base}")},
			after:  []string{base("2"), declare("rider", "volume", "r", "v", "options: {deletedWith: base}")},
			calls:  "delete rider, delete base, create base, create rider",
		},
		"swapped names": {
			before: []string{declare("a", "volume", "x", "1"), declare("b", "volume", "y", "2", "options: {dependsOn: [a]}")},
			after:  []string{declare("a", "volume", "y", "1"), declare("b", "volume", "x", "2")},
			calls:  "delete b, delete a, create a + create b",
		},
		"a name that is passed on": {
			before: []string{declare("a", "volume", "x", "1")},
			after:  []string{declare("b", "volume", "x", "2"), declare("a", "volume", "y", "1", "options: {dependsOn: [b]}")},
			calls:  "delete a, create b, create a",
		},
	})
}

func TestARefusalDeletesNothing(t *testing.T) {
	const refused = "refused by a policy"
	base := func(key string) string { return declare("base", "volume", key, "v") }
	top := declare("top", "volume", "on-${base.id}", "v")
	other := func(key string) string { return declare("other", "volume", key, "v", "options: {dependsOn: [base]}") }
	both := declare("both", "volume", "on-${base.id}", "v", "options: {dependsOn: [other]}")
	tryChanges(t, map[string]change{
		"a dependant's pending value": {
			before:  []string{base("1"), declare("top", "volume", "t", "${base.id}")},
			after:   []string{base("2"), declare("top", "volume", "t", "${base.id}")},
			failure: refused,
		},
		"what a dependant waits for": {
			before: []string{base("1"), top},
			after: []string{
				base("2"), declare("late", "file", "l", "${base.id}"),
				declare("top", "volume", "on-${base.id}", "v", "options: {dependsOn: [late]}"),
			},
			failure: refused,
		},
		"a replace that a dependant waits for": {
			before: []string{
				base("1"), declare("other", "volume", "o1", "v"),
				declare("both", "volume", "on-${base.id}", "v"), declare("leaf", "volume", "l", "${other.id}"),
			},
			after:   []string{base("2"), other("o2"), both, declare("leaf", "volume", "l", "${other.id}")},
			failure: refused,
		},
		"what may take an undeclared dependant's place": {
			before: []string{base("1"), top}, after: []string{base("2"), declare("renamed", "volume", "t", "${base.id}")},
			failure: refused,
		},
	})
}

func TestRenames(t *testing.T) {
	role := func(name, key string, more ...string) string { return declare(name, "role", key, "v", more...) }
	volume := func(name string, more ...string) string { return declare(name, "volume", "data", "v", more...) }
	listed := func(keys string, count int) string {
		return declare("disks", "volume", "${["+keys+"][count.index]}", "v", fmt.Sprint("count: ", count))
	}
	tryChanges(t, map[string]change{
		"an identity proves a move, and then an id": {
			before: []string{role("a", "x", "options: {protect: true}"), declare("p", "policy", "${a.key}", "${a.serial}")},
			after:  []string{role("b", "x"), declare("q", "policy", "${b.key}", "${b.serial}")},
		},
		"swapped addresses": {before: []string{role("a", "x"), role("b", "y")}, after: []string{role("a", "y"), role("b", "x")}},
		"with a change": {
			before: []string{role("a", "x")}, after: []string{declare("b", "role", "x", "w")}, calls: "delete b, create b",
		},
		"a move does not lift protection": {
			before: []string{role("a", "x", "options: {protect: true}")}, after: []string{role("b", "x")},
			request: engine.Request{Replace: []string{"b"}}, failure: "protected",
		},
		"an index shifts": {
			before: []string{listed(`"x", "y", "z"`, 3)}, after: []string{listed(`"y", "z"`, 2)}, calls: "delete disks[0]",
		},
		"an index is made": {
			before: []string{listed(`"y", "z"`, 2)}, after: []string{listed(`"x", "y", "z"`, 3)}, calls: "create disks[0]",
		},
		"count is added":        {before: []string{volume("a")}, after: []string{volume("a", "count: 1")}},
		"a likeness is offered": {before: []string{volume("a")}, after: []string{volume("b")}, failure: "`aliases: [a]`"},
		"and taken":             {before: []string{volume("a")}, after: []string{volume("b", "options: {aliases: [a]}")}},
		"or declined": {
			before:  []string{volume("a")},
			after:   []string{volume("b")},
			request: engine.Request{Replace: []string{"b"}},
			calls:   "delete b, create b",
		},
		"a new key is offered": {
			before:  []string{volume("a", "forEach: [old]")},
			after:   []string{volume("a", "forEach: [new]")},
			failure: `aliases: [{"new": 'a["old"]'}]`,
		},
		"and taken too": {
			before: []string{volume("a", "forEach: [old]")},
			after:  []string{volume("a", "forEach: [new]", `options: {aliases: [{"new": 'a["old"]'}]}`)},
		},
		"an alias takes no declared object": {
			before: []string{declare("a", "file", "${each.key}", "v", "forEach: [x]")},
			after:  []string{declare("a", "file", "${each.key}", "v", "forEach: [w, x]", `options: {aliases: {w: 'a["x"]'}}`)},
			calls:  `create a["w"]`,
		},
		"an alias needs instances": {
			before: []string{volume("a")}, after: []string{volume("b", "options: {aliases: {0: a}}")}, failure: "count or forEach",
		},
		"an unseen rename fails on the name": {
			before:  []string{volume("a")},
			after:   []string{declare("b", "volume", "data", "w")},
			calls:   "create b",
			failure: "the name is taken",
		},
	})
}

func TestADeposedObjectThatIsDeclaredAgainIsKept(t *testing.T) {
	s, original := newStack(t, noBadValues(t)), declare("a", "role", "x", "v", createFirst)
	taken := declare("taken", "volume", "data", "v")
	s.expect(change{after: []string{original, taken}, calls: "create a + create taken"})
	s.expect(change{
		after: []string{declare("a", "role", "y", "v", createFirst), taken, declare("fails", "volume", "data", "w")},
		calls: "create a + create fails", failure: "the name is taken",
	})
	kept := s.objects[location("north", "role", "x", "")]
	s.expect(change{after: []string{original, taken}, calls: "delete a"})
	if now := s.objects[location("north", "role", "x", "")]; !now.Equal(kept) || len(s.objects) != 2 {
		t.Errorf("the account has %v", s.objects)
	}
}

func TestOneObjectUnderTwoAddresses(t *testing.T) {
	role := declare("role", "role", "x", "v")
	attached := func(name, kind, value string, more ...string) string {
		return declare(name, kind, "${role.key}", value, more...)
	}
	tryChanges(t, map[string]change{
		"an upsert with one id": {
			before: []string{role, attached("p", "policy", "1")},
			after:  []string{role, attached("p", "policy", "2", createFirst)},
			calls:  "create p",
		},
		"a singleton with two ids": {
			before: []string{declare("a", "setting", "k", "1")}, after: []string{declare("b", "setting", "k", "2")}, calls: "create b",
		},
		"two files with one id": {
			before: []string{declare("a", "file", "x", "v")},
			after:  []string{declare("a", "file", "y", "v", createFirst)},
			calls:  "create a, delete a",
		},
		"a respelt path": {
			before: []string{declare("a", "file", "x", "v")},
			after:  []string{declare("a", "file", "./x", "v", createFirst)},
			calls:  "create a, delete a, create a",
		},
		"a duplicate is removed": {
			before:  []string{declare("a", "setting", "k", "1"), declare("b", "setting", "k", "1")},
			after:   []string{declare("b", "setting", "k", "1")},
			request: engine.Request{SkipRefresh: true}, calls: "delete a, update b",
		},
		"a duplicate is removed by a targeted run": {
			before:  []string{role, attached("a", "attachment", "p"), attached("b", "attachment", "p")},
			after:   []string{role, attached("b", "attachment", "p")},
			request: engine.Request{Targets: []string{"a"}}, calls: "delete a", failure: "--target leaves it out",
		},
		"a replace takes its attachments": {
			before: []string{role, attached("a", "attachment", "p")},
			after:  []string{declare("role", "role", "x", "w"), attached("a", "attachment", "p")},
			calls:  "delete role, create role, create a",
		},
		"updates undo each other": {
			before: []string{role, attached("a", "binding", "p"), attached("b", "binding", "q")},
			after:  []string{role, attached("a", "binding", "q"), attached("b", "binding", "p", "options: {dependsOn: [a]}")},
			calls:  "update a, update b, create a",
		},
	})
}

func TestAProviderThatLooksElsewhere(t *testing.T) {
	packs, lone := noBadValues(t), []string{declare("a", "volume", "x", "v", "options: {protect: true}")}
	pair := []string{declare("a", "volume", "x", "v"), declare("b", "volume", "y", "v")}
	deployed := func(t *testing.T, resources []string) *stack {
		t.Helper()
		s := newStack(t, packs)
		if err := s.run(engine.Request{}, resources...); err != nil {
			t.Fatal(err)
		}
		return s
	}
	t.Run("its configuration", func(t *testing.T) {
		s := deployed(t, pair)
		s.config = "region: south"
		for _, request := range []engine.Request{
			{}, {SkipRefresh: true}, {Mode: plan.ModeDestroy}, {Mode: plan.ModeRefreshOnly}, {Targets: []string{"a"}},
		} {
			s.expect(change{after: pair, request: request, failure: "settings have changed (region)"})
		}
		s.expect(change{after: pair, request: engine.Request{Replace: []string{"a", "b"}}, calls: "create a + create b"})
	})
	t.Run("its environment", func(t *testing.T) {
		s := deployed(t, lone)
		t.Setenv("CLOUD_REGION", "-west")
		s.expect(change{after: lone, failure: "$CLOUD_REGION"})
	})
	t.Run("its credentials", func(t *testing.T) {
		s := deployed(t, lone)
		s.config += ", token: a-token-of-another-account"
		t.Setenv("UNSEEN_BY_THE_ENGINE", "-other")
		s.expect(change{after: lone, request: engine.Request{Mode: plan.ModeRefreshOnly}, failure: "credentials"})
	})
	t.Run("a file of its own", func(t *testing.T) {
		s := deployed(t, pair)
		t.Setenv("UNSEEN_BY_THE_ENGINE", "-other")
		s.expect(change{after: pair, failure: "all that it manages"})
		s.expect(change{after: pair, request: engine.Request{Mode: plan.ModeRefreshOnly}})
		s.expect(change{after: pair, calls: "create a + create b"})
	})
	t.Run("a harmless setting, and then a real deletion", func(t *testing.T) {
		s := deployed(t, lone)
		s.config += ", retries: 3, password: short"
		s.expect(change{after: lone})
		if recorded := s.Snapshot().Resources[0].ProviderSettings; recorded["retries"] == "" || recorded["password"] != "" {
			t.Errorf("the state has %v", recorded)
		}
		clear(s.objects)
		s.expect(change{after: lone, calls: "create a"})
	})
}

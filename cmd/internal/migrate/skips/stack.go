package skips

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/input/terraform/loader"
	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/report"
)

// Stack is a root module that has been judged.
type Stack struct {
	// Name is the stack that its waivers are limited to. It is empty if they need no limit.
	Name string
	// Dir is the root module's folder, and Source its HCL.
	Dir      string
	Source   *loader.Source
	Plan     *plan.Plan
	Findings []report.Finding
	// Shared, if set, is the configuration that governs every stack. Own are those that govern only some.
	Shared *Config
	Own    []*Config
}

// stackTranslation is the work on one stack.
type stackTranslation struct {
	*Translation
	Stack
	reader *treeReader
	root   *node
	byKey  map[string]*node
	// steps has the instances of each resource block, by its key.
	steps     map[string][]*plan.Step
	byAddress map[string]*plan.Step
	// findings has those of each policy, by its id, and then by the key of their block.
	findings map[string]map[string][]report.Finding
}

// AddStack translates the comments of a stack, and what the configurations skip in it.
func (t *Translation) AddStack(stack Stack) error {
	reader := &treeReader{source: stack.Source, dir: stack.Dir, comments: map[*loader.Module]map[string][]*skip{}}
	s := &stackTranslation{Translation: t, Stack: stack, reader: reader, root: &node{}}
	if err := reader.read(s.root, loader.RootPath()); err != nil {
		return err
	}
	s.index()
	for _, c := range stack.Own {
		for _, soft := range append(slices.Clip(c.soft), c.softFail) {
			if soft != nil {
				t.lose(cover{soft}, "it is for one folder, and a level is for every stack of the policy set")
			}
		}
		s.root.skips = slices.Concat(s.root.skips, c.off, c.ignored)
	}
	if stack.Shared != nil {
		s.root.skips = slices.Concat(s.root.skips, stack.Shared.off, stack.Shared.ignored)
	}
	s.translate(s.root, nil, false)
	return nil
}

func (s *stackTranslation) index() {
	s.steps, s.findings = map[string][]*plan.Step{}, map[string]map[string][]report.Finding{}
	s.byAddress, s.byKey = map[string]*plan.Step{}, map[string]*node{}
	for n := range s.root.all {
		s.byKey[n.key] = n
	}
	for _, step := range s.Plan.Steps {
		address := step.Address.String()
		key := pipeline.WithoutKeys(address)
		s.steps[key], s.byAddress[address] = append(s.steps[key], step), step
	}
	for _, f := range s.Findings {
		id, key := f.PolicyID(), pipeline.WithoutKeys(f.Address)
		if s.findings[id] == nil {
			s.findings[id] = map[string][]report.Finding{}
		}
		s.findings[id][key] = append(s.findings[id][key], f)
	}
}

// translate handles a node and all below it. inherited are the skips of the calls above it, and of the configurations.
// quiet means that the node's block is in a downloaded module.
func (s *stackTranslation) translate(n *node, inherited []*skip, quiet bool) {
	skips := slices.Concat(inherited, s.usable(n.skips, quiet))
	if n.resourceType != "" {
		file, _ := filepath.Abs(n.file) // Without a working folder, no path matches.
		skips = slices.DeleteFunc(skips, func(k *skip) bool { return k.inFile != nil && !k.inFile(file) })
		s.byPolicy(skips, func(policy *pipeline.Policy, t tool, named []*skip) { s.waiveResource(n, policy, t, named) })
		return
	}
	skips = slices.DeleteFunc(skips, func(k *skip) bool {
		if k.isConditional() {
			s.outcomeOf(k).unused = "on a module call, only a comment above the block and without a filter is carried over"
		}
		return k.isConditional()
	})
	if len(n.skips) > 0 || n.missing {
		whole := slices.DeleteFunc(slices.Clone(skips), func(k *skip) bool { return k.inFile != nil })
		s.byPolicy(whole, func(policy *pipeline.Policy, t tool, named []*skip) { s.waiveModule(n, policy, t, named) })
	}
	for _, child := range n.children {
		s.translate(child, skips, n.downloaded)
	}
	others := s.usable(n.others, n.downloaded)
	s.byPolicy(others, func(policy *pipeline.Policy, t tool, named []*skip) { s.waiveLocated(n, policy, t, named) })
}

// usable records some skips, and returns those that name a policy.
func (s *stackTranslation) usable(skips []*skip, quiet bool) []*skip {
	return slices.DeleteFunc(slices.Clone(skips), func(k *skip) bool {
		o := s.outcomeOf(k)
		o.quiet = quiet
		return len(o.policies) == 0
	})
}

// byPolicy calls do for each policy that runs and each tool, with those of the skips that are for both.
func (s *stackTranslation) byPolicy(skips []*skip, do func(*pipeline.Policy, tool, []*skip)) {
	type group struct {
		policy *pipeline.Policy
		tool   tool
	}
	var order []group
	named := map[group][]*skip{}
	for _, k := range skips {
		o := s.outcomeOf(k)
		for _, policy := range o.policies {
			switch g := (group{policy, k.tool}); {
			case !s.runs(policy):
				o.carried = true
			case s.kept[policy] && slices.Contains(s.Shared.off, k):
			default:
				if named[g] = append(named[g], k); len(named[g]) == 1 {
					order = append(order, g)
				}
			}
		}
	}
	for _, g := range order {
		do(g.policy, g.tool, named[g])
	}
}

// findingsAt returns the findings of a policy at and below a node.
func (s *stackTranslation) findingsAt(n *node, policy *pipeline.Policy) (found []report.Finding) {
	for resource := range n.resources {
		found = append(found, s.findings[policy.ID()][resource.key]...)
	}
	return found
}

// wholeCover returns the cover for waiving a policy without a fingerprint, or nil. That takes a skip of each of the ids,
// and that the other tool would have reported each violation under one of them.
func (s *stackTranslation) wholeCover(ids []string, skips []*skip, findings []report.Finding) cover {
	if slices.ContainsFunc(findings, func(f report.Finding) bool { return isViolation(f) && len(reporting(ids, f.Message)) == 0 }) {
		return nil
	}
	return s.coverOf(ids, slices.DeleteFunc(slices.Clone(skips), func(k *skip) bool {
		return k.isConditional() || k.broad && len(findings) == 0
	}))
}

// waiveModule waives a policy in a whole module, or in the whole stack, where one pattern says that exactly. Otherwise it
// leaves the skips to the resources.
func (s *stackTranslation) waiveModule(n *node, policy *pipeline.Policy, t tool, skips []*skip) {
	applies, prefix := n.key == "", strings.TrimPrefix(n.pattern+".", ".")
	for below := range n.all {
		applies = applies || below.missing || below.resourceType != "" && policy.SeesType(below.resourceType)
	}
	if !applies {
		return
	}
	if s.limits.AllowGlobs() && s.isExact(n, prefix+"*") {
		if c := s.wholeCover(idsOf(policy, t, ""), skips, s.findingsAt(n, policy)); c != nil {
			s.propose(pipeline.Waiver{Policy: policy.ID(), Address: prefix + "*", Stack: s.stackOf(n, c)}, c)
			return
		}
		for _, resourceType := range policy.Types {
			if !n.missing || strings.Contains(resourceType, "*") {
				continue
			}
			if c := s.wholeCover(idsOf(policy, t, resourceType), skips, nil); c != nil {
				s.propose(pipeline.Waiver{Policy: policy.ID(), Address: prefix + "*" + resourceType + ".*", Stack: s.Name}, c)
			}
		}
	}
	for _, k := range skips {
		if n.missing && k.block != "" {
			s.outcomeOf(k).unused = "its findings are needed, and " + n.key + " is not downloaded; run `tofu init`, and migrate again"
		}
	}
}

// stackOf returns the stack to limit a waiver to. What the shared configuration skips everywhere needs no limit.
func (s *stackTranslation) stackOf(n *node, c cover) string {
	if n.key != "" || s.Shared == nil || slices.ContainsFunc(c, func(k *skip) bool { return !slices.Contains(s.Shared.ignored, k) }) {
		return s.Name
	}
	return ""
}

// isExact reports whether a pattern for a node matches no other block. The [*] of a module may also match further calls.
func (s *stackTranslation) isExact(n *node, pattern string) bool {
	if !strings.Contains(pattern, "[*].") {
		return true
	}
	// Only the blocks below the first repeated call can match.
	call, _, _ := strings.Cut(pattern, "[*]")
	for other := range s.byKey[call].resources {
		if !n.has(other.key) && pipeline.AddressMatches(pattern, other.pattern) {
			return false
		}
	}
	return true
}

// waiveResource waives a policy on every instance of a block or, if the skips cover less, on the findings that they cover.
func (s *stackTranslation) waiveResource(n *node, policy *pipeline.Policy, t tool, skips []*skip) {
	ids, findings := idsOf(policy, t, n.resourceType), s.findingsAt(n, policy)
	// A stack policy may judge a companion's type too, and still report on its parent where that is in the stack.
	if !policy.SeesType(n.resourceType) || policy.Kind == analyzer.StackPolicy && len(findings) == 0 {
		s.waiveLocated(n, policy, t, slices.DeleteFunc(slices.Clone(skips), func(k *skip) bool { return !slices.Contains(n.skips, k) }))
	}
	if !policy.SeesType(n.resourceType) {
		return
	}
	if c := s.wholeCover(ids, skips, findings); c != nil {
		s.waiveInstances(n, policy, c)
		return
	}
	why := fmt.Sprintf("it is narrower than %s on the block, and covers none of the violations that source shows", policy.ID())
	for _, f := range findings {
		if left := s.waiveFinding(f, policy, ids, skips); left != "" {
			why = left
		}
	}
	for _, k := range skips {
		switch o := s.outcomeOf(k); {
		case k.broad || !slices.Contains(n.skips, k) && len(findings) == 0:
		case !slices.ContainsFunc(ids, k.names):
			o.unused = fmt.Sprintf("%s does not apply that check to %s", t, n.resourceType)
		default:
			o.unused = why
		}
	}
}

// waiveInstances waives a policy on a block: by a pattern where that is allowed and exact, or else instance by instance.
func (s *stackTranslation) waiveInstances(n *node, policy *pipeline.Policy, c cover) {
	w := pipeline.Waiver{Policy: policy.ID(), Address: n.pattern, Stack: s.Name}
	if !w.IsGlob() || s.limits.AllowGlobs() && s.isExact(n, n.pattern) {
		s.propose(w, c)
		return
	}
	steps := s.steps[n.key]
	for _, step := range steps {
		w.Address = pipeline.EscapeAddress(step.Address.String())
		s.propose(w, c)
	}
	if len(steps) == 0 || slices.ContainsFunc(steps, func(step *plan.Step) bool { return step.Condition != "" }) {
		s.lose(c, "the pattern "+n.pattern+" is too wide or not allowed, and "+unknownInstances(n.key))
	}
}

package rego

import (
	"errors"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"

	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// entry is what one solution of a body gives to a rule or a comprehension.
type entry struct {
	// keys lead to the value in an object.
	keys  []*ast.Term
	value *ast.Term
	doubt doubt
	// isMember means that the value is one of a set.
	isMember bool
}

func isCertain(e entry) bool { return e.doubt == nil }

func doubtsOf(entries []entry) (all doubt) {
	for _, e := range entries {
		all = append(all, e.doubt...)
	}
	return all
}

func (s scope) addEntry(entries *[]entry, keys []*ast.Term, value *ast.Term, d doubt) error {
	e := entry{value: s.plug(value), doubt: d}
	for _, key := range keys {
		e.keys = append(e.keys, s.plug(key))
	}
	if e.value == nil || slices.Contains(e.keys, nil) {
		return errLeftAsItIs
	}
	*entries = append(*entries, e)
	return nil
}

func (s scope) wholeInput() *ast.Term {
	if s.replaced != nil {
		return s.replaced
	}
	s.seen.isIncomplete = true
	return s.input.whole()
}

func (s scope) reference(ref ast.Ref, d doubt, next consume) error {
	if ref[0].Equal(ast.DefaultRootDocument) {
		return s.data(ref, d, next)
	}
	root, keys := s.plug(ref[0]), ref[1:]
	if ref[0].Equal(ast.InputRootDocument) {
		if root, keys = s.partOfInput(keys); root == nil {
			return nil
		}
		return s.assume(d, s.ifUnknown(root), func(d doubt) error { return s.inside(root, keys, d, next) })
	} else if root == nil {
		return errLeftAsItIs
	}
	return s.inside(root, keys, d, next)
}

// partOfInput converts no more of the input than the first keys lead to. It returns nil if that is absent.
func (s scope) partOfInput(keys ast.Ref) (part *ast.Term, rest ast.Ref) {
	name := func(i int) string {
		if i < len(keys) {
			if key := s.plug(keys[i]); key != nil && s.markerOf(key) == nil {
				return textIn(key)
			}
		}
		return ""
	}
	switch step := s.input.step; {
	case s.replaced != nil || name(0) == "":
		return s.wholeInput(), keys
	case name(0) == "properties" && name(1) != "" && step != nil && step.HasParts():
		s.observeAttribute(name(1))
		return s.converted(termKey{step: step, name: name(1), isAttribute: true}, func() *ast.Term {
			if value, _ := step.Attribute(name(1)); !value.IsNull() {
				return s.convert(value, step, resource.Key(name(1)))
			}
			return nil
		}), keys[2:]
	default:
		e, field := s.evaluator, name(0)
		return s.observe(func() *ast.Term { return e.input.field(field) }), keys[1:]
	}
}

// data goes on with a rule or with data, or with a part of either.
func (s scope) data(ref ast.Ref, d doubt, next consume) error {
	node, stored, keys := s.pack.program.compiler.RuleTree.Child(ref[0].Value), ast.NewTerm(s.pack.program.data), ref[1:]
	for node != nil && len(node.Values) == 0 && len(keys) > 0 && ast.IsScalar(keys[0].Value) {
		if node = node.Child(keys[0].Value); stored != nil {
			stored = stored.Get(keys[0])
		}
		keys = keys[1:]
	}
	further := func(value *ast.Term, d doubt) error { return s.inside(value, keys, d, next) }
	switch {
	case node != nil:
		return s.use(node, stored, nil, d, further)
	case stored != nil:
		return further(stored, d)
	default:
		return nil
	}
}

// ruleResult is what the rules of one name give for some arguments.
type ruleResult struct {
	arguments []*ast.Term
	// values has one certain value, or any number of doubtful ones.
	values    []entry
	conflicts []*marker
}

type resultKey struct {
	node *ast.TreeNode
	hash int
}

// use goes on with each value that the rules at a node may have. stored is the data at the same place, or nil.
func (s scope) use(node *ast.TreeNode, stored *ast.Term, arguments []*ast.Term, d doubt, next consume) error {
	key, unknowns := resultKey{node: node}, 0
	for _, argument := range arguments {
		if s.ifUnknown(argument) == nil {
			key.hash = 31*key.hash + argument.Hash()
		} else {
			unknowns++
		}
	}
	// A function says the same of one unknown as of another. With two, it may matter whether they are one.
	alike := func(a, b *ast.Term) bool {
		return a.Equal(b) || unknowns == 1 && s.ifUnknown(a) != nil && s.ifUnknown(b) != nil && s.markerOf(a).sharesReads(s.markerOf(b))
	}
	i := slices.IndexFunc(s.results[key], func(r *ruleResult) bool { return slices.EqualFunc(r.arguments, arguments, alike) })
	isBorrowed := i >= 0 && unknowns > 0
	if i < 0 {
		before := len(s.conflicts)
		values, err := s.evaluateRules(node, stored, arguments)
		if err != nil {
			return err
		}
		result := &ruleResult{arguments: slices.Clone(arguments), values: values, conflicts: slices.Clone(s.conflicts[before:])}
		i, s.results[key], s.conflicts = len(s.results[key]), append(s.results[key], result), s.conflicts[:before]
	}
	result := s.results[key][i]
	if len(result.conflicts) > 0 {
		s.conflicts = append(s.conflicts, &marker{reads: readsOf(result.conflicts)})
	}
	for _, e := range result.values {
		if isBorrowed {
			e.value = s.renewed(e.value)
		}
		if err := s.assume(d, e.doubt, func(d doubt) error { return next(e.value, d) }); err != nil {
			return err
		}
	}
	return nil
}

func (s scope) evaluateRules(node *ast.TreeNode, stored *ast.Term, arguments []*ast.Term) ([]entry, error) {
	isLeaf := len(node.Children) == 0 && len(node.Values) > 0 && !slices.ContainsFunc(node.Values, func(rule *ast.Rule) bool { return !rule.Head.Ref().IsGround() })
	if isLeaf && node.Values[0].Head.RuleKind() == ast.SingleValue {
		return s.completeRules(node.Values, arguments)
	}
	var entries []entry
	for _, rule := range node.Values {
		found, err := s.solutions(rule, nil, false, node == s.asked)
		if err != nil || rule.Else != nil || rule.Default {
			return nil, errLeftAsItIs
		}
		entries = append(entries, found...)
	}
	if isLeaf {
		return []entry{{value: s.setOf(entries)}}, nil
	}
	if err := s.addChildren(&entries, node, stored); err != nil {
		return nil, err
	}
	object, err := s.objectOf(entries)
	return []entry{{value: object}}, err
}

// addChildren adds the rules, the packages and the data below a node.
func (s scope) addChildren(entries *[]entry, node *ast.TreeNode, stored *ast.Term) error {
	if stored == nil {
		stored = ast.InternedEmptyObject
	}
	if fields, isObject := stored.Value.(ast.Object); isObject {
		fields.Foreach(func(key, value *ast.Term) {
			if node.Child(key.Value) == nil {
				*entries = append(*entries, entry{keys: []*ast.Term{key}, value: value})
			}
		})
	}
	for _, name := range node.Sorted {
		child, key := node.Child(name), ast.NewTerm(name)
		if child.Hide || len(child.Values) > 0 && len(child.Values[0].Head.Args) > 0 {
			continue
		}
		if err := s.use(child, stored.Get(key), nil, nil, func(value *ast.Term, d doubt) error {
			*entries = append(*entries, entry{keys: []*ast.Term{key}, value: value, doubt: d})
			return nil
		}); err != nil {
			return err
		}
	}
	return nil
}

// solutions evaluates one rule, without its else branches. It may stop at a certain solution, or at one for each assumption.
func (s scope) solutions(rule *ast.Rule, arguments []*ast.Term, oneIsEnough, oneDoubtfulIsEnough bool) (found []entry, err error) {
	s.variables, s.order = map[ast.Var]*ast.Term{}, nil
	name, value := rule.Head.Ref(), rule.Head.Value
	if rule.Head.RuleKind() == ast.MultiValue {
		value = rule.Head.Key
	}
	solved := func(d doubt) error {
		if err := s.addEntry(&found, name[len(name.GroundPrefix()):], value, d); err != nil {
			return err
		}
		if found[len(found)-1].isMember = rule.Head.RuleKind() == ast.MultiValue; d == nil {
			if s.cover(topdown.ExitOp, rule); oneIsEnough {
				return errSolved
			}
		} else if oneDoubtfulIsEnough {
			return errMayHold
		}
		return nil
	}
	err = inTurn(len(arguments), nil, func(d doubt) error { return s.body(s.pack.program.unguarded[rule], d, solved) },
		func(i int, d doubt, next proceed) error { return s.match(rule.Head.Args[i], arguments[i], d, next) })
	if errors.Is(err, errSolved) {
		err = nil
	}
	return found, err
}

// completeRules evaluates the rules of a function, or of a name with one value.
func (s scope) completeRules(rules []*ast.Rule, arguments []*ast.Term) ([]entry, error) {
	var all []entry
	// isDefined means that one of the values is sure to be given.
	isDefined, oneIsEnough := false, sameConstant(rules)
	// branches evaluates a rule, and each else branch that may be reached.
	branches := func(rule *ast.Rule, reached doubt) error {
		for ; rule != nil; rule = rule.Else {
			found, err := s.solutions(rule, arguments, oneIsEnough, oneIsEnough)
			for _, e := range found {
				all = append(all, entry{value: e.value, doubt: reached.or(e.doubt)})
			}
			if err != nil || slices.ContainsFunc(found, isCertain) {
				isDefined = true
				return err
			}
			reached = reached.or(doubtsOf(found))
		}
		return nil
	}
	for _, isDefault := range []bool{false, true} {
		for _, rule := range rules {
			if rule.Default != isDefault || isDefined && (oneIsEnough || isDefault) {
				continue
			}
			var reached doubt
			if isDefault {
				reached = doubtsOf(all)
			}
			if err := branches(rule, reached); err != nil {
				return nil, err
			}
		}
	}
	values, err := s.oneValue(all)
	if isDefined && len(values) == 1 {
		values[0].doubt = nil
	} else if text := s.oneOfTexts(values); isDefined && text != nil {
		values = []entry{{value: text}}
	}
	return values, err
}

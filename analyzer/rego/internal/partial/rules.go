package partial

import (
	"errors"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/astutil"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/marker"
)

// entry is what one solution of a body gives to a rule or a comprehension.
type entry struct {
	// keys lead to the value in an object.
	keys  []*ast.Term
	value *ast.Term
	// assumption is nil if the solution is certain.
	assumption assumption
	// isMember means that the value is one of a set.
	isMember bool
}

func isCertain(e entry) bool { return e.assumption == nil }

// assumptionsOf returns the pending values behind all the entries.
func assumptionsOf(entries []entry) (all assumption) {
	for _, e := range entries {
		all = append(all, e.assumption...)
	}
	return all
}

// addEntry appends the entry for the current solution, whose variables the keys and the value may use.
func (s scope) addEntry(entries *[]entry, keys []*ast.Term, value *ast.Term, a assumption) error {
	e := entry{value: s.plug(value), assumption: a}
	for _, key := range keys {
		e.keys = append(e.keys, s.plug(key))
	}
	if e.value == nil || slices.Contains(e.keys, nil) {
		return errGiveUp
	}
	*entries = append(*entries, e)
	return nil
}

// wholeInput returns all of the input, as `with` has left it.
func (s scope) wholeInput() *ast.Term {
	if s.replaced != nil {
		return s.replaced
	}
	s.seen.isIncomplete = true
	return s.input.Whole()
}

// reference calls next with each value of a reference.
func (s scope) reference(ref ast.Ref, a assumption, next valueContinuation) error {
	if ref[0].Equal(ast.DefaultRootDocument) {
		return s.data(ref, a, next)
	}
	root, keys := s.plug(ref[0]), ref[1:]
	if ref[0].Equal(ast.InputRootDocument) {
		if root, keys = s.partOfInput(keys); root == nil {
			return nil
		}
		return s.assume(a, s.ifUnknown(root), func(a assumption) error { return s.inside(root, keys, a, next) })
	} else if root == nil {
		return errGiveUp
	}
	return s.inside(root, keys, a, next)
}

// partOfInput returns the part of the input that the first keys lead to, and the keys that are left. It converts no more than
// that part. part is nil if it is absent.
func (s scope) partOfInput(keys ast.Ref) (part *ast.Term, rest ast.Ref) {
	name := func(i int) string {
		if i < len(keys) {
			if key := s.plug(keys[i]); key != nil && s.MarkerOf(key) == nil {
				return astutil.TextIn(key)
			}
		}
		return ""
	}
	switch step := s.input.Step(); {
	case s.replaced != nil || name(0) == "":
		return s.wholeInput(), keys
	case name(0) == "properties" && name(1) != "" && step != nil && step.HasParts():
		s.observeAttribute(name(1))
		return s.input.Attribute(name(1)), keys[2:]
	default:
		document, field := s.input, name(0)
		return s.observe(func() *ast.Term { return document.Field(field) }), keys[1:]
	}
}

// data is reference for a reference into data, which leads to a rule, to a base document, or into either.
func (s scope) data(ref ast.Ref, a assumption, next valueContinuation) error {
	node, stored, keys := s.program.Compiler.RuleTree.Child(ref[0].Value), ast.NewTerm(s.program.Store.Data()), ref[1:]
	for node != nil && len(node.Values) == 0 && len(keys) > 0 && ast.IsScalar(keys[0].Value) {
		if node = node.Child(keys[0].Value); stored != nil {
			stored = stored.Get(keys[0])
		}
		keys = keys[1:]
	}
	further := func(value *ast.Term, a assumption) error { return s.inside(value, keys, a, next) }
	switch {
	case node != nil:
		return s.use(node, stored, nil, a, further)
	case stored != nil:
		return further(stored, a)
	default:
		return nil
	}
}

// ruleResult is what the rules of one name give for some arguments.
type ruleResult struct {
	arguments []*ast.Term
	// values has one certain value, or any number of assumed ones.
	values    []entry
	conflicts []*marker.Marker
}

type resultKey struct {
	node *ast.TreeNode
	hash int
	// read is what the last unknown argument waits for. Unknown arguments are not in the hash.
	read *analyzer.Read
}

// use calls next with each value that the rules at a node may have for the arguments. stored is the base document at the same
// place, or nil. The values are computed once for each input and arguments.
func (s scope) use(node *ast.TreeNode, stored *ast.Term, arguments []*ast.Term, a assumption, next valueContinuation) error {
	key, unknowns := resultKey{node: node}, 0
	for _, argument := range arguments {
		unknown := s.ifUnknown(argument)
		if unknown == nil {
			key.hash = 31*key.hash + argument.Hash()
		} else if unknowns++; len(unknown[0].Reads) > 0 {
			key.read = &unknown[0].Reads[0]
		}
	}
	// A function gives the same for one unknown argument as for another. With two, it may matter whether they are the same
	// value.
	alike := func(a, b *ast.Term) bool {
		return a.Equal(b) || unknowns == 1 && s.ifUnknown(a) != nil && s.ifUnknown(b) != nil && s.MarkerOf(a).SharesReads(s.MarkerOf(b))
	}
	i := slices.IndexFunc(s.results[key], func(r *ruleResult) bool { return slices.EqualFunc(r.arguments, arguments, alike) })
	isShared := i >= 0 && unknowns > 0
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
		s.conflicts = append(s.conflicts, &marker.Marker{Reads: marker.ReadsOf(result.conflicts)})
	}
	for _, e := range result.values {
		if isShared {
			e.value = s.withNewMarkers(e.value)
		}
		if err := s.assume(a, e.assumption, func(a assumption) error { return next(e.value, a) }); err != nil {
			return err
		}
	}
	return nil
}

// evaluateRules computes the values for use.
func (s scope) evaluateRules(node *ast.TreeNode, stored *ast.Term, arguments []*ast.Term) ([]entry, error) {
	hasVariableName := func(rule *ast.Rule) bool { return !rule.Head.Ref().IsGround() }
	isLeaf := len(node.Children) == 0 && len(node.Values) > 0 && !slices.ContainsFunc(node.Values, hasVariableName)
	if isLeaf && node.Values[0].Head.RuleKind() == ast.SingleValue {
		return s.completeRules(node.Values, arguments)
	}
	var entries []entry
	for _, rule := range node.Values {
		found, err := s.solutions(rule, nil, false, node == s.asked)
		if err != nil || rule.Else != nil || rule.Default {
			return nil, errGiveUp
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

// addChildren adds an entry for each rule, package and base document below a node.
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
		if err := s.use(child, stored.Get(key), nil, nil, func(value *ast.Term, a assumption) error {
			*entries = append(*entries, entry{keys: []*ast.Term{key}, value: value, assumption: a})
			return nil
		}); err != nil {
			return err
		}
	}
	return nil
}

// solutions evaluates one rule, without its else branches. With oneIsEnough, it stops at the first certain solution. With
// oneAssumedIsEnough, it finds only one solution under each first assumption.
func (s scope) solutions(rule *ast.Rule, arguments []*ast.Term, oneIsEnough, oneAssumedIsEnough bool) (found []entry, err error) {
	s.variables, s.order = map[ast.Var]*ast.Term{}, nil
	name, value := rule.Head.Ref(), rule.Head.Value
	if rule.Head.RuleKind() == ast.MultiValue {
		value = rule.Head.Key
	}
	solved := func(a assumption) error {
		if err := s.addEntry(&found, name[len(name.GroundPrefix()):], value, a); err != nil {
			return err
		}
		if found[len(found)-1].isMember = rule.Head.RuleKind() == ast.MultiValue; a == nil {
			if s.cover(topdown.ExitOp, rule); oneIsEnough {
				return errSolved
			}
		} else if oneAssumedIsEnough {
			return errMayHold
		}
		return nil
	}
	err = inTurn(len(arguments), nil, func(a assumption) error { return s.body(s.program.Original[rule], a, solved) },
		func(i int, a assumption, next continuation) error {
			return s.match(rule.Head.Args[i], arguments[i], a, next)
		})
	if errors.Is(err, errSolved) {
		err = nil
	}
	return found, err
}

// completeRules evaluates the rules of a function, or of a name with one value, and returns the values that it may have.
func (s scope) completeRules(rules []*ast.Rule, arguments []*ast.Term) ([]entry, error) {
	var all []entry
	// isDefined means that one of the values is sure to be given.
	isDefined, oneIsEnough := false, astutil.SameConstant(rules)
	// branches evaluates a rule, and each else branch that may be reached.
	branches := func(rule *ast.Rule, reached assumption) error {
		for ; rule != nil; rule = rule.Else {
			found, err := s.solutions(rule, arguments, oneIsEnough, oneIsEnough)
			for _, e := range found {
				all = append(all, entry{value: e.value, assumption: reached.or(e.assumption)})
			}
			if err != nil || slices.ContainsFunc(found, isCertain) {
				isDefined = true
				return err
			}
			reached = reached.or(assumptionsOf(found))
		}
		return nil
	}
	for _, isDefault := range []bool{false, true} {
		for _, rule := range rules {
			if rule.Default != isDefault || isDefined && (oneIsEnough || isDefault) {
				continue
			}
			var reached assumption
			if isDefault {
				reached = assumptionsOf(all)
			}
			if err := branches(rule, reached); err != nil {
				return nil, err
			}
		}
	}
	values, err := s.oneValue(all)
	if isDefined && len(values) == 1 {
		values[0].assumption = nil
	} else if text := s.oneOfTexts(values); isDefined && text != nil {
		values = []entry{{value: text}}
	}
	return values, err
}

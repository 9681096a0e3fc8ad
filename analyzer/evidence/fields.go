package evidence

import (
	"slices"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/catalog"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// maxFields is how many fields of one object are tried one by one. If a policy reads more, all that it reads are evidence.
const maxFields = 48

// object is a map whose fields a probe can show or hide.
type object struct {
	// at leads to the object in a probe.
	at     resource.Path
	field  func(name string) (resource.Value, bool)
	schema func() *catalog.Type
	// try evaluates the policy with only these fields shown.
	try func(shown []resource.Field) outcome
	// inText means that the object is in JSON text, which cannot hold an unknown. A field is
	// then hidden by leaving it out, and since no read shows that, names lists every field.
	inText bool
	names  []string
	// read, if set, is told which fields the policy read.
	read func(names []string)
}

// fields reduces an object to the fields that each violation needs.
func (s *search) fields(o object, violations []analyzer.Violation) []reduced {
	root := &trial{object: o}
	root.discover(violations)
	if o.read != nil {
		o.read(root.names)
	}
	results := make([]reduced, len(violations))
	kept := make([][]resource.Field, len(violations))
	var groups []*group
	for i, violation := range violations {
		if !root.showing(root.names).has(violation) {
			continue
		}
		needs, flags, interchangeable := root.needs(violation)
		results[i], kept[i] = reduced{found: true, message: violation.Message, interchangeable: interchangeable}, flags
		for _, n := range needs {
			at := slices.IndexFunc(groups, func(g *group) bool { return g.name == n.name && slices.Equal(g.beside, n.beside) })
			if at < 0 {
				at, groups = len(groups), append(groups, &group{need: n})
			}
			groups[at].violations = append(groups[at].violations, i)
		}
	}
	for _, g := range groups {
		for j, part := range s.value(root.site(g.need), pick(violations, g.violations)) {
			i := g.violations[j]
			kept[i] = append(kept[i], resource.Field{Name: g.name, Value: part.value})
			results[i].include(part, violations[i])
		}
	}
	for i := range results {
		results[i].value = resource.Map(kept[i]...)
	}
	return results
}

// need is a field that a violation rests on, with the fields that must be shown beside it.
type need struct {
	name   string
	beside []string
}

// group is the violations that have one need, by index, and so can share probes.
type group struct {
	need
	violations []int
}

// trial is a series of probes of one object.
type trial struct {
	object
	// switched are fields that every probe shows with another value than their own.
	switched []resource.Field
	tried    []attempt
	// next is the trial with one more field switched, by that field.
	next map[string]*trial
}

type attempt struct {
	names   []string
	outcome outcome
}

func (t *trial) shown(names []string) []resource.Field {
	fields := append(make([]resource.Field, 0, len(names)+len(t.switched)+1), t.switched...)
	for _, name := range names {
		value, _ := t.field(name)
		fields = append(fields, resource.Field{Name: name, Value: value})
	}
	return fields
}

// showing evaluates each selection of fields once.
func (t *trial) showing(names []string) outcome {
	for _, a := range t.tried {
		if slices.Equal(a.names, names) {
			return a.outcome
		}
	}
	t.tried = append(t.tried, attempt{names, t.try(t.shown(names))})
	return t.tried[len(t.tried)-1].outcome
}

// nameOn returns the field of the object that a path leads through.
func (o object) nameOn(path resource.Path) (name string, found bool) {
	if len(path) <= len(o.at) || !o.at.Contains(path) {
		return "", false
	}
	name = path[len(o.at)].Name()
	_, found = o.field(name)
	return name, found
}

// discover shows what the violations point at, and then each field that the policy asks for, until it asks for no more.
func (t *trial) discover(violations []analyzer.Violation) {
	if t.inText {
		return
	}
	known := map[string]bool{}
	for _, name := range t.names {
		known[name] = true
	}
	add := func(path resource.Path) {
		if name, found := t.nameOn(path); found && !known[name] {
			known[name], t.names = true, append(slices.Clip(t.names), name)
		}
	}
	for _, violation := range violations {
		add(violation.Path)
	}
	for count := -1; count < len(t.names); {
		count = len(t.names)
		for _, path := range t.showing(t.names).reads {
			add(path)
		}
	}
}

// needs returns the fields that a violation rests on. flags are further settings that are switched the wrong
// way. A policy that stops at the first of those never reads the others, so they show only once it is mended.
func (t *trial) needs(violation analyzer.Violation) (needs []need, flags []resource.Field, interchangeable bool) {
	needs = t.minimal(violation)
	if t.inText || len(t.names) > maxFields {
		return needs, nil, false
	}
	current, last := t, needs
	for len(current.switched) < maxFields {
		name, found := t.lastFlag(last)
		if !found {
			break
		}
		if current = current.switching(name); !current.showing(current.names).has(violation) {
			return needs, flags, current.holdsWithAllSwitched(violation)
		}
		last = current.minimal(violation)
		for _, n := range last {
			value, _ := t.field(n.name)
			flags = append(flags, resource.Field{Name: n.name, Value: value})
		}
	}
	return needs, flags, len(flags) > 0
}

// minimal returns the fields without which the violation is not reported and, if those
// are not enough, each field that is enough beside them.
func (t *trial) minimal(violation analyzer.Violation) []need {
	pointedAt, _ := t.nameOn(violation.Path)
	switch {
	case len(t.names) > maxFields && pointedAt != "" && t.try(t.shown([]string{pointedAt})).has(violation):
		return together([]string{pointedAt})
	case len(t.names) > maxFields, len(t.names) == 1 && t.names[0] == pointedAt:
		return together(t.names)
	}
	var necessary, alternatives []string
	for _, name := range t.names {
		if !t.showing(without(t.names, name)).has(violation) {
			necessary = append(necessary, name)
		}
	}
	needs := together(necessary)
	if t.showing(necessary).has(violation) {
		var idle []string
		for _, n := range needs {
			if n.name != pointedAt && t.holdsEitherWay(n, violation) {
				idle = append(idle, n.name)
			}
		}
		idle = without(idle, t.wrongTogether(idle, necessary, violation)...)
		return slices.DeleteFunc(needs, func(n need) bool { return slices.Contains(idle, n.name) })
	}
	for _, name := range without(t.names, necessary...) {
		if t.showing(append(slices.Clip(necessary), name)).has(violation) {
			alternatives = append(alternatives, name)
		}
	}
	if len(alternatives) == 0 || t.showing(without(t.names, alternatives...)).has(violation) {
		return together(t.names)
	}
	for i := range needs {
		needs[i].beside = append(needs[i].beside, alternatives...)
	}
	for _, name := range alternatives {
		needs = append(needs, need{name, necessary})
	}
	return needs
}

// holdsEitherWay reports whether a field is a flag that the policy only reads on its way to the violation.
func (t *trial) holdsEitherWay(n need, violation analyzer.Violation) bool {
	value, _ := t.field(n.name)
	return !t.inText && len(n.beside) > 0 && isFlag(value) &&
		t.try(append(t.shown(n.beside), resource.Field{Name: n.name, Value: opposite(value)})).has(violation)
}

// wrongTogether is for flags of which no single one ends the violation when it is switched. If it ends
// when all are on, or all off, it returns those that are the other way: each of them alone would cause it.
func (t *trial) wrongTogether(flags, necessary []string, violation analyzer.Violation) []string {
	for _, right := range []bool{true, false} {
		var wrong []string
		var switched []resource.Field
		for _, name := range flags {
			if value, _ := t.field(name); value.IsTrue() != right {
				wrong, switched = append(wrong, name), append(switched, resource.Field{Name: name, Value: resource.Bool(right)})
			}
		}
		if len(wrong) > 1 && !t.try(append(t.shown(without(necessary, wrong...)), switched...)).has(violation) {
			return wrong
		}
	}
	return nil
}

// isFlag takes an unset field for one that is off.
func isFlag(v resource.Value) bool { return v.Kind() == resource.KindBool || v.IsNull() }

func together(names []string) []need {
	needs := make([]need, len(names))
	for i, name := range names {
		needs[i] = need{name, without(names, name)}
	}
	return needs
}

func without(names []string, unwanted ...string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(unwanted, name) })
}

// lastFlag returns the flag that the policy read last.
func (t *trial) lastFlag(needs []need) (name string, found bool) {
	for _, n := range slices.Backward(needs) {
		if value, _ := t.field(n.name); isFlag(value) {
			return n.name, true
		}
	}
	return "", false
}

// switching returns the trial in which a flag has its other value.
func (t *trial) switching(name string) *trial {
	if t.next[name] == nil {
		value, _ := t.field(name)
		next := &trial{object: t.object, switched: append(slices.Clip(t.switched), resource.Field{Name: name, Value: opposite(value)})}
		next.names = without(t.names, name)
		next.discover(nil)
		if t.next == nil {
			t.next = map[string]*trial{}
		}
		t.next[name] = next
	}
	return t.next[name]
}

// holdsWithAllSwitched reports whether the violation comes back when the other fields that were read are switched too.
func (t *trial) holdsWithAllSwitched(violation analyzer.Violation) bool {
	if len(t.names) == 0 || len(violation.Path) > 0 {
		return false
	}
	fields := t.shown(t.names)
	for i := len(t.switched); i < len(fields); i++ {
		fields[i].Value = opposite(fields[i].Value)
	}
	return t.try(fields).has(violation)
}

// opposite returns true for what is off or unset, and null, which reads as both, for anything else.
func opposite(v resource.Value) resource.Value {
	switch {
	case v.IsTrue():
		return resource.Bool(false)
	case v.IsEmpty() || v.Kind() == resource.KindBool:
		return resource.Bool(true)
	default:
		return resource.Null()
	}
}

// site returns the place of a needed field.
func (t *trial) site(n need) site {
	value, _ := t.field(n.name)
	at := site{value: value, at: t.at.Append(resource.Key(n.name)), inText: t.inText, inNamed: t.inText}
	at.attribute = func() *catalog.Attribute { return t.schema().Attribute(n.name) }
	at.try = func(other resource.Value) outcome {
		return t.try(append(t.shown(n.beside), resource.Field{Name: n.name, Value: other}))
	}
	return at
}

package expr

import (
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
)

// transparent functions only change whether a value is sensitive or ephemeral, which is not tracked here.
var transparent = []string{"sensitive", "nonsensitive"}

// anyOrder are the functions that can take an Unordered list, since they do not go by its positions or its length.
var anyOrder = []string{"compact", "concat", "contains", "distinct", "flatten", "lookup", "merge", "setunion", "tolist", "tomap", "toset", "values", "keys", "coalescelist"}

// unifying are the functions that convert their arguments, or the elements of those, to one type.
var unifying = []string{"coalesce", "concat", "distinct", "setintersection", "setproduct", "setsubtract", "setunion", "tolist", "tomap", "toset"}

// selecting are the functions whose result is one element of an argument.
var selecting = []string{"element", "lookup", "one"}

// moving has the functions that move elements about without looking into them, with the positions of the arguments that they do look into.
var moving = map[string][]int{
	"chunklist": {1}, "coalescelist": nil, "concat": nil, "element": {1}, "flatten": nil, "keys": nil, "lookup": {1}, "merge": nil, "one": nil,
	"reverse": nil, "setproduct": nil, "setunion": nil, "slice": {1, 2}, "tolist": nil, "tomap": nil, "toset": nil, "tostring": nil, "values": nil, "zipmap": {0},
}

// onlyMoves reports whether a call can be given its arguments as they are, placeholders and all.
func (e *Evaluator) onlyMoves(name string, arguments []cty.Value) bool {
	inspected, moves := moving[name]
	return moves && !slices.ContainsFunc(inspected, func(i int) bool { return i < len(arguments) && e.IsPending(arguments[i]) })
}

// longList is the length from which a call does not walk the list that it takes one element of.
const longList = 64

// shortcut answers the calls that need no walk of their arguments. Each instance of a block may make one on a list of all of another's.
func (e *Evaluator) shortcut(name string, arguments []cty.Value) (cty.Value, bool) {
	if len(arguments) == 0 {
		return cty.NilVal, false
	}
	first, _ := arguments[0].Unmark()
	isOrdered := isContainer(first) && !arguments[0].HasMark(Unordered)
	switch {
	case len(arguments) == 1 && slices.Contains(transparent, name):
		return arguments[0], true
	case len(arguments) == 1 && name == "length" && isOrdered:
		return cty.NumberIntVal(int64(first.LengthInt())), true
	case len(arguments) == 2 && name == "element" && isOrdered && isSequence(first) && first.LengthInt() >= longList && !e.IsPending(arguments[1]):
		// A position past the end goes to the function, which wraps around.
		element, problems := hcl.Index(first, e.opaque(arguments[1]), nil)
		return element, !problems.HasErrors()
	case slices.Contains(transparent, name):
		return e.Derived(arguments...), true
	}
	return cty.NilVal, false
}

// onPending answers the calls whose function would discard what is known of its arguments, as far as the known parts decide.
func (e *Evaluator) onPending(name string, arguments []cty.Value, given survey) (v cty.Value, isDone bool) {
	if !given.isPending {
		return cty.NilVal, false
	}
	first, _ := arguments[0].Unmark()
	switch one := len(arguments) == 1; {
	case one && name == "length" && isContainer(first):
		return cty.UnknownVal(cty.Number).Refine().NotNull().NumberRangeInclusive(cty.NumberIntVal(1), first.Length()).NewValue().Mark(e.derive("", first)), true
	case one && name == "jsonencode":
		return e.JSON(arguments[0]), true
	case one && name == "jsondecode":
		text, _ := knownString(first)
		return e.Document(e.PartsOf(text))
	case one && (name == "compact" || name == "distinct") && isSequence(first):
		return e.filter(name, arguments[0])
	case one && name == "tostring" && first.Type() == cty.String:
		return arguments[0], true
	case one && (name == "trimspace" || name == "chomp"):
		return e.trim(name, first)
	case name == "coalesce":
		return e.coalesce(arguments)
	case name == "contains" && len(arguments) == 2 && isSequence(first):
		return e.contains(first, arguments[1])
	case name == "lookup" && len(arguments) == 3 && isContainer(first) && !isSequence(first):
		return e.lookup(first, arguments[1], arguments[2])
	case name == "format" || name == "join" || name == "formatlist":
		return e.compose(name, arguments, given)
	case name == "replace" && len(arguments) == 3:
		return e.replace(first, arguments[1], arguments[2])
	}
	return cty.NilVal, false
}

// filter is compact or distinct, for a list of strings of which some are partly known.
func (e *Evaluator) filter(name string, list cty.Value) (cty.Value, bool) {
	converted, err := e.convert(list, cty.List(cty.String))
	bare, _ := list.Unmark()
	if err != nil || name == "distinct" && slices.ContainsFunc(bare.AsValueSlice(), func(v cty.Value) bool { return v.Type() != cty.String }) {
		return cty.NilVal, false
	}
	converted, _ = converted.Unmark()
	var kept []cty.Value
	flags, seen := flagsOf(list)&Unordered, map[string]bool{}
	for _, element := range converted.AsValueSlice() {
		text, isString := knownString(element)
		switch {
		case name == "compact" && (element.IsNull() || isString && text == ""), name == "distinct" && isString && seen[text]:
			continue
		case !isString, name == "compact" && e.mayBe(text, ""):
			return cty.NilVal, false
		case name == "distinct" && (len(kept) > longList || slices.ContainsFunc(kept, func(other cty.Value) bool { _, isKnown := e.equal(element, other); return !isKnown })):
			flags |= Unordered
		}
		kept, seen[text] = append(kept, element), true
	}
	return withFlags(cty.ListVal(kept), flags), true
}

// trim is trimspace or chomp, for a text whose known ends are not all white space, so that the function never reaches an unknown.
func (e *Evaluator) trim(name string, subject cty.Value) (cty.Value, bool) {
	text, _ := knownString(subject)
	parts := e.PartsOf(text)
	if strings.TrimSpace(parts[len(parts)-1].Text) == "" || name == "trimspace" && strings.TrimSpace(parts[0].Text) == "" {
		return cty.NilVal, false
	}
	v, problems := e.invoke(literal(cty.NilVal), name, []cty.Value{subject})
	return v, !problems.HasErrors()
}

// coalesce goes by the first argument that is set, if the arguments are strings and it is sure not to be empty.
func (e *Evaluator) coalesce(arguments []cty.Value) (cty.Value, bool) {
	if slices.ContainsFunc(arguments, func(v cty.Value) bool { return !v.IsNull() && v.Type() != cty.String }) {
		return cty.NilVal, false
	}
	for _, argument := range arguments {
		if text, isString := knownString(argument); !argument.IsNull() && (!isString || text != "") {
			return argument, isString && !e.mayBe(text, "")
		}
	}
	return cty.NilVal, false
}

func (e *Evaluator) contains(list, wanted cty.Value) (cty.Value, bool) {
	allAreKnown := true
	for _, element := range list.Elements() {
		equal, isKnown := e.equal(element, wanted)
		if equal {
			return cty.True, true
		}
		allAreKnown = allAreKnown && isKnown
	}
	return cty.False, allAreKnown
}

// lookup is for an object, which the function would give up on for any unknown in it. A map's default is converted, so it goes there.
func (e *Evaluator) lookup(container, key, fallback cty.Value) (cty.Value, bool) {
	name, isString := knownString(key)
	if !isString || e.IsPending(key) {
		return cty.NilVal, false
	}
	if element, problems := hcl.Index(container, cty.StringVal(name), nil); !problems.HasErrors() {
		return element, true
	}
	if container.Type().IsObjectType() {
		return fallback, true
	}
	converted, err := e.convert(fallback, container.Type().ElementType())
	return converted, err == nil
}

// reshapes matches a verb of format that does more than insert a text.
var reshapes = regexp.MustCompile(`%(?:\[\d+\])?[^sv\[]|%\[\d+\][^sv]`)

// compose is format, formatlist or join, where they only put texts side by side.
func (e *Evaluator) compose(name string, arguments []cty.Value, given survey) (cty.Value, bool) {
	format, isString := knownString(arguments[0])
	if !isString || e.IsPending(arguments[0]) || given.flags&Unordered != 0 {
		return cty.NilVal, false
	}
	prepared := make([]cty.Value, len(arguments))
	for i, argument := range arguments {
		bare, _ := argument.Unmark()
		switch {
		case !e.IsPending(argument):
		case name != "join" && reshapes.MatchString(strings.ReplaceAll(strings.ReplaceAll(format, "%%", ""), "%d", "")):
			return cty.NilVal, false
		case name != "format" && isSequence(bare) && !slices.ContainsFunc(bare.AsValueSlice(), e.mayBeContainer):
			elements := bare.AsValueSlice()
			for j, element := range elements {
				elements[j] = e.asText(element)
			}
			bare = cty.TupleVal(elements)
		case name != "join" && !e.mayBeContainer(argument) && (bare.IsKnown() || !strings.Contains(format, "v")):
			bare = e.asText(argument)
		default:
			return cty.NilVal, false
		}
		prepared[i], _ = bare.UnmarkDeep()
	}
	v, problems := e.invoke(literal(cty.NilVal), name, prepared)
	return v, !problems.HasErrors()
}

func (e *Evaluator) mayBeContainer(v cty.Value) bool { return !v.Type().IsPrimitiveType() }

// replace keeps the known parts of a text in which a plain string is replaced.
func (e *Evaluator) replace(subject, search, replacement cty.Value) (cty.Value, bool) {
	text, isText := knownString(subject)
	old, isPlain := knownString(search)
	if !isText || !isPlain || e.IsPending(search) || old == "" || len(old) > 1 && strings.HasPrefix(old, "/") && strings.HasSuffix(old, "/") {
		return cty.NilVal, false
	}
	substitute, isString := knownString(e.asText(replacement))
	if !isString {
		return cty.NilVal, false
	}
	replaced, ok := e.replaceIn(text, old, substitute)
	return cty.StringVal(replaced), ok
}

func (e *Evaluator) replaceIn(text, old, substitute string) (string, bool) {
	var replaced strings.Builder
	parts := e.PartsOf(text)
	for i, part := range parts {
		switch {
		case part.Origin == nil && i > 0 && i+1 < len(parts) && old != part.Text && strings.Contains(old, part.Text):
			return "", false // A match may reach from the unknown before it to the one after.
		case part.Origin == nil && (i > 0 && overlaps(old, part.Text) || i+1 < len(parts) && overlaps(part.Text, old)):
			return "", false // A match may start in one part and end in the next.
		case part.Origin == nil:
			replaced.WriteString(strings.ReplaceAll(part.Text, old, substitute))
		case i > 0 && parts[i-1].Origin != nil:
			return "", false
		default:
			replaced.WriteString(e.placeholder(e.replacedOrigin(part.Origin, old, substitute)))
		}
	}
	return replaced.String(), true
}

// overlaps reports whether some end of a is the start of b.
func overlaps(a, b string) bool {
	for n := 1; n <= min(len(a), len(b)); n++ {
		if strings.HasSuffix(a, b[:n]) {
			return true
		}
	}
	return false
}

// word matches what can only occur inside a string of JSON, is written the same way there, and is no number, true, false or null.
var word = regexp.MustCompile(`^[\w@#%./-]*[A-DF-Z_@#%][\w@#%./-]*$`)

// replacedOrigin returns what is known of an unknown string after a replacement in it.
func (e *Evaluator) replacedOrigin(origin *Origin, old, substitute string) *Origin {
	replaced := e.derive("replace", cty.StringVal(e.placeholder(origin)), cty.StringVal(old), cty.StringVal(substitute))
	parts := e.PartsOf(substitute)
	replaced.Plain = origin.Plain && IsPlain(parts)
	if !strings.Contains(origin.Prefix, old) && !overlaps(origin.Prefix, old) {
		replaced.Prefix = origin.Prefix
	}
	if sample, ok := Sample(parts); ok {
		replaced.Sample = strings.ReplaceAll(origin.Sample, old, sample)
	}
	if origin.Document != cty.NilVal && word.MatchString(old) && IsPlain(parts) {
		if document, ok := e.replaceInDocument(origin.Document, old, substitute); ok {
			replaced.Document = document
		}
	}
	return replaced
}

func (e *Evaluator) replaceInDocument(document cty.Value, old, substitute string) (_ cty.Value, ok bool) {
	ok = true
	for path := range cty.DeepValues(document) {
		if len(path) > 0 {
			name, _ := path[len(path)-1].(cty.GetAttrStep)
			ok = ok && !strings.Contains(name.Name, old)
		}
	}
	return mapLeaves(document, func(leaf cty.Value) cty.Value {
		text, isString := knownString(leaf)
		if replaced, isExact := e.replaceIn(text, old, substitute); isString && isExact {
			return cty.StringVal(replaced)
		}
		if isString || !leaf.IsKnown() {
			return e.Derived(leaf, cty.StringVal(substitute))
		}
		return leaf
	}), ok
}

package rego

import (
	"crypto/rand"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/plan"
)

// markerPrefix is random, so that no value in a plan can pose as pending.
var (
	markerPrefix  = "pending" + rand.Text()
	markerPattern = regexp.MustCompile(markerPrefix + `\d+\.`)
)

// marker is what a marker string stands for.
type marker struct {
	reads []analyzer.Read
	// open means any number of further elements, and not one value. An open
	// marker is the last element of its array.
	open bool
	// isListed, of an open marker, means that each further element is one of candidates.
	isListed   bool
	candidates []*ast.Term
	// comesLast, of an open marker in an array, means that the other elements keep their indexes.
	comesLast bool

	// text is set if the value is sure to be a string.
	text *pendingText
	// isNumber means that the value is sure to be a length or an index, no less than atLeast.
	isNumber bool
	atLeast  int
}

// sharesReads reports whether two markers have the very same reads, as one that is derived from the other has.
func (m *marker) sharesReads(other *marker) bool {
	return len(m.reads) > 0 && len(m.reads) == len(other.reads) && &m.reads[0] == &other.reads[0]
}

// typeName returns the type that the value is sure to have, or "".
func (m *marker) typeName() string {
	switch {
	case m.text != nil:
		return "string"
	case m.isNumber:
		return "number"
	default:
		return ""
	}
}

// tracker issues markers, and logs the ones that an evaluation reads.
type tracker struct {
	markers []*marker
	log     []*marker
	windows []window
	// kept are the reads that may hide a conflict. They count even if they leave the log.
	kept []*marker
	// firstValues has the first value of each rule that can conflict, by its name and arguments.
	firstValues ast.Object
	// usedCompositeKey means that a rule was evaluated for one key, which was an array, a set or an object.
	usedCompositeKey bool
	// inside remembers the markers in large containers.
	inside map[ast.Value][]*marker
}

// window is the part of the log that was written during one construct.
type window struct {
	start int
	// settled means that the construct's outcome did not depend on those reads.
	settled bool
	// firstValues has the first value of each key of an object comprehension.
	firstValues ast.Object
}

// startOver forgets what an evaluation has read.
func (t *tracker) startOver() {
	t.log, t.windows, t.kept, t.firstValues = t.log[:0], t.windows[:0], t.kept[:0], nil
	t.usedCompositeKey = false
}

func (t *tracker) newMarker(m *marker) *ast.Term {
	t.markers = append(t.markers, m)
	return ast.StringTerm(markerPrefix + strconv.Itoa(len(t.markers)-1) + ".")
}

// markerOf returns nil for anything but a marker.
func (t *tracker) markerOf(term *ast.Term) *marker {
	text, ok := term.Value.(ast.String)
	if !ok || !strings.HasPrefix(string(text), markerPrefix) {
		return nil
	}
	i, err := strconv.Atoi(strings.TrimSuffix(string(text)[len(markerPrefix):], "."))
	if err != nil || i >= len(t.markers) {
		return nil
	}
	return t.markers[i]
}

// read logs markers, and reports whether there were any.
func (t *tracker) read(markers ...*marker) bool {
	t.log = append(t.log, markers...)
	return len(markers) > 0
}

// readLog is a tracker's log as direct evaluation needs it.
type readLog struct{ *tracker }

func (l readLog) Len() int            { return len(l.log) }
func (l readLog) Truncate(length int) { l.log = l.log[:length] }

func (l readLog) Since(length int) func() {
	if len(l.log) == length {
		return nil
	}
	merged := &marker{reads: readsOf(l.log[length:])}
	return func() { l.read(merged) }
}

// readIfMarker logs term if it is a marker.
func (t *tracker) readIfMarker(term *ast.Term) bool {
	m := t.markerOf(term)
	return m != nil && t.read(m)
}

// eachElement visits the values of an array, a set or an object.
func eachElement(container ast.Value, visit func(*ast.Term)) {
	switch v := container.(type) {
	case *ast.Array:
		v.Foreach(visit)
	case ast.Set:
		v.Foreach(visit)
	case ast.Object:
		v.Foreach(func(_, value *ast.Term) { visit(value) })
	}
}

func lengthOf(container ast.Value) int {
	if v, ok := container.(interface{ Len() int }); ok {
		return v.Len()
	}
	return 0
}

// directMarkers returns the markers that are elements of term.
func (t *tracker) directMarkers(term *ast.Term) []*marker {
	var found []*marker
	if len(t.markersIn(term)) > 0 {
		eachElement(term.Value, func(element *ast.Term) {
			if m := t.markerOf(element); m != nil {
				found = append(found, m)
			}
		})
	}
	return found
}

// worthRemembering is the length from which a container is scanned only once.
const worthRemembering = 32

// markersIn returns the markers at any depth of term.
func (t *tracker) markersIn(term *ast.Term) []*marker {
	if len(t.markers) == 0 {
		return nil
	}
	length := lengthOf(term.Value)
	if length == 0 {
		if m := t.markerOf(term); m != nil {
			return []*marker{m}
		}
		return nil
	}
	if length >= worthRemembering {
		if found, scanned := t.inside[term.Value]; scanned {
			return found
		}
	}
	var found []*marker
	collect := func(element *ast.Term) { found = append(found, t.markersIn(element)...) }
	if object, ok := term.Value.(ast.Object); ok {
		object.Foreach(func(key, value *ast.Term) { collect(key); collect(value) })
	} else {
		eachElement(term.Value, collect)
	}
	if length >= worthRemembering {
		t.inside[term.Value] = found
	}
	return found
}

// openEnd returns the marker that makes an array open, or nil.
func (t *tracker) openEnd(array *ast.Array) *marker {
	if array.Len() > 0 {
		if m := t.markerOf(array.Elem(array.Len() - 1)); m != nil && m.open {
			return m
		}
	}
	return nil
}

// readsOf returns the reads behind markers, each once. Those inside one string become one, which waits for all that they do.
func readsOf(markers []*marker) []analyzer.Read {
	if len(markers) > 0 && len(markers[0].reads) == 1 && !slices.ContainsFunc(markers, func(m *marker) bool { return !m.sharesReads(markers[0]) }) {
		return slices.Clip(markers[0].reads)
	}
	var reads []analyzer.Read
	type place struct {
		step *plan.Step
		path string
	}
	seenMarkers, seenPlaces := map[*marker]bool{}, map[place]int{}
	for _, m := range markers {
		if seenMarkers[m] {
			continue
		}
		seenMarkers[m] = true
		for _, read := range m.reads {
			at := place{read.Step, read.Path.String()}
			if i, seen := seenPlaces[at]; !seen {
				seenPlaces[at], reads = len(reads), append(reads, read)
			} else if earlier := &reads[i].Pending; !slices.Equal(earlier.WaitsFor, read.Pending.WaitsFor) {
				earlier.WaitsFor = slices.Compact(slices.Sorted(slices.Values(slices.Concat(earlier.WaitsFor, read.Pending.WaitsFor))))
			}
		}
	}
	return reads
}

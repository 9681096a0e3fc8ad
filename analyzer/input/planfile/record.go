package planfile

import (
	"strings"
	"unicode/utf8"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/analyzer/secret"
)

// recorder asks one step's configuration about every path, and writes down the answers.
type recorder struct {
	*encoder
	config plan.Configuration
	saved  savedConfig
}

// answers are the answers for one path. The paths inside it inherit them, so only those that differ are saved.
type answers struct {
	assigns  plan.Answer
	location plan.Location
}

type sourceLine struct {
	file   string
	number int
}

// escapes are the characters with which HCL and YAML spell text other than as it is.
const escapes = `\$%'`

func (e *encoder) configuration(step *plan.Step) *savedConfig {
	if step.Config == nil {
		return nil
	}
	r := recorder{e, step.Config, savedConfig{map[string]string{}, map[string]savedOrigin{}, map[string]*savedLocation{}}}
	r.record(nil, e.markCredentials("", step.Values.Planned()), answers{assigns: plan.Yes})
	return &r.saved
}

// record saves the answers for a path, whose value is v, and for every path inside it.
func (r *recorder) record(path resource.Path, v resource.Value, outer answers) {
	key, own := path.String(), outer
	if at, found := r.config.Locate(path); found && !at.Equal(outer.location) {
		own.location, r.saved.Locations[key] = at, r.location(at)
	}
	isRedacted := r.redacts(v) && (len(path) > 0 || !hasPlainNames(v))
	// A null that is written may be a write-only attribute, whose secret no plan knows.
	isWritten := len(path) > 0 && !own.location.Equal(outer.location)
	if isWritten && (isRedacted || v.IsNull()) || isRedacted && strings.ContainsAny(own.location.Text, escapes) {
		r.hiddenLines[sourceLine{own.location.File, own.location.Line}] = true
	}
	if v.IsNull() {
		return
	}
	if own.assigns = r.config.Assigns(path); own.assigns != outer.assigns {
		r.saved.Assigns[key] = answerNames[own.assigns]
	}
	if isRedacted {
		return
	}
	r.recordOrigin(path, v)
	for s, child := range v.Children() {
		r.record(path.Append(s), child, own)
	}
}

// recordOrigin saves the whole origin of an unknown. Of a known value it saves only the sources, which distinguish
// resources that have the same name.
func (r *recorder) recordOrigin(path resource.Path, v resource.Value) {
	switch {
	case v.IsUnknown():
		o := r.config.Origin(path)
		saved := savedOrigin{
			Certain: convert(o.Certain, r.source), Possible: convert(o.Possible, r.source), Hidden: convert(o.Hidden, r.maskKeys),
			Anything: o.Anything, NeedsSource: o.NeedsSource,
		}
		if o.Formula != "" {
			saved.Formula = r.formulas.of(o.Formula)
		}
		r.saved.Origins[path.String()] = saved
	case v.Text() != "":
		if o := r.config.Origin(path); len(o.Certain)+len(o.Possible) > 0 {
			r.saved.Origins[path.String()] = savedOrigin{Certain: convert(o.Certain, r.source), Possible: convert(o.Possible, r.source)}
		}
	}
}

func (e *encoder) source(s plan.Source) savedSource {
	return savedSource{e.address(s.Step.Address).String(), e.mask(s.Attribute)}
}

// location returns the saved form of a location, with the secrets in its line masked.
func (e *encoder) location(at plan.Location) *savedLocation {
	saved := &savedLocation{File: at.File, Line: at.Line}
	// JSON would replace invalid bytes, and so move the span.
	if utf8.ValidString(at.Text) {
		line := secret.Line{Text: at.Text, Start: at.Start, End: at.End}.Masked(e.masker)
		saved.Text, saved.Start, saved.End = line.Text, line.Start, line.End
	}
	if saved.End = min(saved.End, len(saved.Text)); saved.Start < 0 || saved.Start > saved.End {
		saved.Start, saved.End = 0, 0
	}
	e.locations = append(e.locations, saved)
	return saved
}

// dropHiddenLines removes the text of the locations on hiddenLines. It runs last, since any step's location may lie on
// such a line.
func (e *encoder) dropHiddenLines() {
	for _, at := range e.locations {
		if e.hiddenLines[sourceLine{at.File, at.Line}] {
			at.Text, at.Start, at.End = "", 0, 0
		}
	}
}

package framework

import (
	"fmt"
	"regexp"

	"github.com/codeinfra/codeinfra/analyzer/resource/yamldoc"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// Framework is a compliance framework: a list of controls, in the order of its file.
type Framework struct {
	ID, Title, Version string
	Controls           []Control

	at   diag.Position
	byID map[string]int
}

// Control is one requirement of a framework.
type Control struct {
	ID, Title string
	// Partial means that a plan shows only part of what the control asks.
	Partial bool
	// Manual means that no plan can decide the control, as with a procedure or run-time state. A manual control is also Partial.
	Manual bool
	// CoveredBy are controls whose policies count for this one too.
	CoveredBy []Ref
}

// Ref names a control by the id of its framework and its own id.
type Ref struct{ Framework, Control string }

const maxControls = 10_000

var (
	frameworkID = regexp.MustCompile(`^[a-z0-9]+([._-][a-z0-9]+)*$`)
	controlID   = regexp.MustCompile(`^[^\s,;]([^,;]*[^\s,;])?$`)
)

// IsID reports whether text has the form of a framework's id.
func IsID(text string) bool { return frameworkID.MatchString(text) }

// IsControlID reports whether text has the form of one control's id.
func IsControlID(text string) bool { return controlID.MatchString(text) }

// Parse reads a framework's YAML file, which schemas/framework.v1.schema.json describes. file is the name that errors show.
func Parse(text []byte, file string) (*Framework, error) {
	document := yamldoc.Parse(text, diag.Position{File: file}, diag.Pack)
	root := document.Root()
	fields := root.Fields("key", "formatVersion", "id", "title", "version", "partial", "controls")
	f := &Framework{
		ID: fields["id"].Text(), Title: fields["title"].Text(), Version: fields["version"].Text(),
		at: diag.Position{File: file}, byID: map[string]int{},
	}
	entries, partial := fields["controls"].Entries(), boolOr(fields["partial"], false)
	if err := document.Err(); err != nil {
		return nil, err
	}
	switch format := fields["formatVersion"]; {
	case !format.Exists():
		root.Failf("a framework needs a formatVersion").WithHint("add `formatVersion: 1`")
	case format.Text() != "1":
		format.Failf("formatVersion %s is not supported, only 1", format.Text()).WithHint("a newer codeinfra is needed")
	case !IsID(f.ID):
		fields["id"].Failf("id must be given, in lower case and without spaces")
	case f.Title == "" || f.Version == "":
		root.Failf("a framework needs a title and a version")
	case len(entries) == 0 || len(entries) > maxControls:
		fields["controls"].Failf("a framework has from 1 to %d controls, and this has %d", maxControls, len(entries))
	default:
		for i, entry := range entries {
			f.byID[entry.Name], f.Controls = i, append(f.Controls, readControl(entry, partial))
		}
	}
	if err := document.Err(); err != nil {
		return nil, err
	}
	return f, nil
}

// readControl reads a control, which is either a title or a mapping. partial is the framework's default.
func readControl(entry yamldoc.Entry, partial bool) Control {
	control := Control{ID: entry.Name, Partial: partial}
	if entry.Value.IsMapping() {
		fields := entry.Value.Fields("key", "title", "partial", "manual", "coveredBy")
		control.Title, control.Manual = fields["title"].Text(), boolOr(fields["manual"], false)
		control.Partial = boolOr(fields["partial"], partial) || control.Manual
		for _, other := range fields["coveredBy"].Entries() {
			for _, id := range other.Value.Texts() {
				control.CoveredBy = append(control.CoveredBy, Ref{other.Name, id})
			}
		}
	} else {
		control.Title = entry.Value.Text()
	}
	if !IsControlID(control.ID) {
		entry.Key.Failf("%q is not the id of one control", control.ID)
	} else if control.Title == "" {
		entry.Key.Failf("the control %s needs a title", control.ID)
	}
	return control
}

// boolOr reads a boolean, or returns fallback if the key is absent.
func boolOr(node yamldoc.Node, fallback bool) bool {
	if !node.Exists() {
		return fallback
	}
	return yamldoc.OneOf(node, "value", []string{"true", "false"}) == "true"
}

// Control returns the control with that id, or nil.
func (f *Framework) Control(id string) *Control {
	if i, found := f.byID[id]; found {
		return &f.Controls[i]
	}
	return nil
}

// Suggest returns a hint for an id that the framework lacks.
func (f *Framework) Suggest(id string) string {
	for _, control := range f.Controls {
		if normalized(control.ID) == normalized(id) {
			return fmt.Sprintf("did you mean %q?", control.ID)
		}
	}
	return "`codeinfra policy frameworks " + f.ID + "` lists its controls"
}

package definition

import (
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// Place is where something is written. Its file is relative to the program's folder, and has forward slashes.
type Place interface {
	// Position returns where a line of the text at the place is, counting from 1. For 0 it is where the place starts.
	Position(line int) diag.Position
	// Quote adds the source line to an error about the place, if that is safe, and masks the secrets that are written there.
	Quote(*diag.Error)
	// Location returns the place as a finding shows it, without secrets.
	Location() plan.Location
	// IsBlock reports whether the place spans lines, so that the key in front of it is the better one to show.
	IsBlock() bool
}

// Hider is a Place whose text is quoted, and which can be told that it holds a secret. Hide must come before Quote and Location.
type Hider interface{ Hide() }

// Line is a Place of which only the file and the line are known. Its text is never quoted.
type Line diag.Position

// Position implements Place.
func (l Line) Position(int) diag.Position { return diag.Position(l) }

// Quote implements Place.
func (Line) Quote(*diag.Error) {}

// Location implements Place.
func (l Line) Location() plan.Location { return plan.Location{File: l.File, Line: l.Line} }

// IsBlock implements Place.
func (Line) IsBlock() bool { return false }

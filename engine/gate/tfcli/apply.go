package tfcli

import (
	"bytes"
	"context"
	"errors"
	"regexp"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// refusalPrefix starts the summary of each diagnostic that the gate sends.
const refusalPrefix = "codeinfra: "

// Exit is how the tool ended.
type Exit struct {
	// Status is 128 plus the signal's number if a signal killed the tool.
	Status int
	// Interrupted means that the gate got SIGINT, SIGTERM or SIGHUP, or its context ended.
	Interrupted bool
	// OtherErrors counts the error diagnostics that are not the gate's refusals.
	OtherErrors int
}

// Apply applies the plan, with the environment's NAME=value entries added to our
// own, and returns when the tool has exited. The end of the context interrupts
// the tool but never kills it. A failure of the tool is an Exit, not an error.
//
// The stream that carries diagnostics reaches the user through a pipe, so the
// tool wraps errors at its default width and not at the terminal's.
func (p *Plan) Apply(ctx context.Context, environment []string) (_ Exit, err error) {
	c := p.command
	stages := applying
	if p.Name != "" {
		stages = both // What a planning flag means beside a saved plan is for the tool to say.
	}
	command := c.prepare("apply", stages, environment, p.Path)
	watched, other, isOtherError := &command.Stderr, &command.Stdout, isOtherTextError
	if c.isOn("json") {
		watched, other, isOtherError = other, watched, isOtherJSONError
	}
	// A reader that goes away would kill the tool by SIGPIPE, before it has written its state.
	if canBeClosed(*other) {
		guard, failure := c.record(other)
		if failure != nil {
			return Exit{}, failure
		}
		defer func() { err = errors.Join(err, guard.end(), guard.saved.Close()) }()
	}
	recording, err := c.record(watched)
	if err != nil {
		return Exit{}, err
	}
	exit, runErr := Run(ctx, command)
	exit.OtherErrors, err = recording.count(isOtherError)
	return exit, errors.Join(runErr, err)
}

var colour = regexp.MustCompile("\x1b\\[[0-9;]*m")

// isOtherTextError reports whether a line of the tool's text output starts an error that is not one of the gate's refusals.
func isOtherTextError(line []byte) bool {
	line = bytes.TrimPrefix(colour.ReplaceAll(line, nil), []byte("│ "))
	summary, isError := bytes.CutPrefix(line, []byte("Error: "))
	return isError && !bytes.HasPrefix(summary, []byte(refusalPrefix))
}

// isOtherJSONError is isOtherTextError for the output of -json.
func isOtherJSONError(line []byte) bool {
	var event struct {
		Diagnostic struct {
			Severity string `json:"severity"`
			Summary  string `json:"summary"`
		} `json:"diagnostic"`
	}
	return json.Unmarshal(line, &event, jsontext.AllowInvalidUTF8(true)) == nil &&
		event.Diagnostic.Severity == "error" && !strings.HasPrefix(event.Diagnostic.Summary, refusalPrefix)
}

package gating

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/analyzer/report/formats"
	"github.com/codeinfra/codeinfra/engine/gate/terragrunt"
	"github.com/codeinfra/codeinfra/internal/repository"
)

// One apply of one unit is gated in a process of its own, which Terragrunt starts in the tool's place with the user's flags. It
// connects to the process that runs Terragrunt, and the two send each other the messages below, in their order.

// settings are what the flags alone do not say. They may hold credentials, so they are in no file and no tool's environment.
type settings struct {
	// Dir is the user's working folder, from which the flags name files. WorkingDir is Terragrunt's.
	Dir, WorkingDir string
	// Variables are codeinfra's own, as NAME=value.
	Variables []string
	Retry     []string
}

// started says which apply is about to be gated.
type started struct {
	// Folder is the unit's.
	Folder    string
	Arguments []string
}

// ended says how the apply went.
type ended struct {
	Report []byte
	// Retryable means that the apply has done nothing that a later one could hide: it never began, or only the tool failed.
	Retryable bool
}

func send[T settings | started | ended](connection net.Conn, message T) error {
	return json.MarshalWrite(connection, message, jsontext.AllowInvalidUTF8(true))
}

func isOwnVariable(entry string) bool { return strings.HasPrefix(strings.ToUpper(entry), "CODEINFRA_") }

// StandIn runs a command that Terragrunt has meant for the tool, and returns its result. socket leads to RunTerragrunt. For a command
// that changes nothing, the tool takes the place of this process. complete sets the request's Command and whatever rests on it.
func StandIn(
	ctx context.Context, socket string, argv []string, request Request, complete func(*Request, string) error,
) (*report.Report, error) {
	if err := terragrunt.RestoreEnvironment(filepath.Dir(socket)); err != nil {
		return nil, err
	}
	if !terragrunt.ChangesObjects(argv) {
		return nil, terragrunt.Exec(argv)
	}
	connection, err := new(net.Dialer).DialContext(ctx, "unix", socket)
	if err != nil {
		return nil, fmt.Errorf("the gate that started Terragrunt has ended, so nothing was applied: %w", err)
	}
	defer connection.Close()
	var given settings
	if err := json.UnmarshalDecode(jsontext.NewDecoder(connection), &given); err != nil {
		return nil, err
	}
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	dir = terragrunt.Physical(dir)
	folder := terragrunt.UnitAt(dir, given.WorkingDir)
	if err := errors.Join(send(connection, started{folder, argv}), given.adopt()); err != nil {
		return nil, err
	}
	var result *report.Report
	end := ended{Retryable: true}
	if err := complete(&request, given.relative(dir)); err != nil {
		result = report.OfError(request.Check.Now, err)
	} else {
		result, end.Retryable = given.gateUnit(ctx, request, folder)
	}
	var text bytes.Buffer
	if err := formats.Write(&text, formats.JSON, result, false); err != nil {
		return nil, err
	}
	end.Report = text.Bytes()
	return result, send(connection, end)
}

// adopt gives this process the user's working folder and variables, so that no terragrunt.hcl changes how its unit is judged.
func (s settings) adopt() error {
	errs := []error{os.Chdir(s.Dir)}
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); isOwnVariable(name) {
			errs = append(errs, os.Unsetenv(name))
		}
	}
	for _, entry := range s.Variables {
		name, value, _ := strings.Cut(entry, "=")
		errs = append(errs, os.Setenv(name, value))
	}
	return errors.Join(errs...)
}

// relative names a folder from the user's working folder.
func (s settings) relative(folder string) string {
	path, _ := filepath.Rel(s.Dir, folder) // Both are absolute.
	return cmp.Or(path, folder)
}

// stackName names a unit by its folder in the checkout, so that the name does not depend on where the gate is run.
func (s settings) stackName(folder string) string {
	name, _ := filepath.Rel(terragrunt.Physical(repository.Find(folder).Root()), folder) // Both are absolute.
	if name == "." && folder != s.Dir {
		name = s.relative(folder) // There is no checkout around it, or it is one.
	}
	return filepath.ToSlash(name)
}

func (s settings) gateUnit(ctx context.Context, request Request, folder string) (_ *report.Report, retryable bool) {
	request.Check.Stack.Name = cmp.Or(request.Check.Stack.Name, s.stackName(folder))
	// The cache may hold a copy of the very policy set that is used.
	request.Check.Selection.NotePlan("", s.relative(folder))
	request.Command.TypedAs = slices.Concat(s.Retry, []string{s.relative(folder), "--"})
	g := &gating{Request: request}
	result := g.runAndReport(ctx)
	return result, !g.began || g.onlyToolFailed
}

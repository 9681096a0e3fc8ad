package terraform

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/input/format"
	"github.com/codeinfra/codeinfra/analyzer/input/terraform/loader"
	"github.com/codeinfra/codeinfra/internal/child"
	"github.com/codeinfra/codeinfra/internal/datadir"
	"github.com/codeinfra/codeinfra/internal/diag"
	"github.com/codeinfra/codeinfra/internal/lazy"
)

var zipMagic = []byte("PK\x03\x04")

// isBinary reports whether a file is to be read as a binary plan. An encrypted one is no archive, so only the caller knows it.
func isBinary(file *format.File) bool {
	return !file.IsDir && (file.Tool != "" || bytes.HasPrefix(file.Start(), zipMagic))
}

// readBinary makes a tool print a binary plan as JSON, since only the tool that made the plan, with its providers, can
// decode it. The tool reads a private copy, so that the digest is that of the bytes that were judged.
func readBinary(ctx context.Context, file *format.File) (*format.Result, error) {
	private, err := os.CreateTemp("", "codeinfra-*.tfplan")
	if err != nil {
		return nil, err
	}
	defer os.Remove(private.Name())
	defer private.Close()
	size, err := io.Copy(private, file.Bytes())
	if err != nil {
		return nil, err
	}
	dir := workingFolder(file)
	source, err := sourceOfBinary(private, size, dir)
	if err != nil {
		return nil, err
	}
	if file.Tool != "" {
		return readShown(ctx, file.Options, file.Tool, dir, private.Name(), source)
	}
	var failures []string
	for _, tool := range []string{"tofu", "terraform"} {
		if _, err := exec.LookPath(tool); err != nil {
			continue
		}
		result, err := readShown(ctx, file.Options, tool, dir, private.Name(), source)
		if failure, toolFailed := errors.AsType[toolError](err); toolFailed {
			failures = append(failures, failure.Error())
			continue
		}
		return result, err
	}
	if len(failures) == 0 {
		failures = []string{"neither tofu nor terraform is on PATH"}
	}
	return nil, format.Invalid(fmt.Sprintf("cannot read this binary plan in the folder %s: %s", dir, strings.Join(failures, "; ")),
		"run `tofu init` (or `terraform init`) in the configuration's folder and name it with --source, "+
			"or check the output of `show -json`")
}

// sourceOfBinary returns the HCL that a binary plan carries. An encrypted plan is not an archive, so for that it
// returns the HCL in dir.
func sourceOfBinary(planFile io.ReaderAt, size int64, dir string) (*Source, error) {
	start := make([]byte, len(zipMagic))
	if _, err := planFile.ReadAt(start, 0); err == nil && !bytes.Equal(start, zipMagic) {
		return &Source{Source: loader.FromFolder(dir), Name: "the folder " + dir, Required: true}, nil
	}
	archive, err := zip.NewReader(planFile, size)
	if err != nil {
		return nil, format.Invalid("this is a truncated or damaged binary plan", "run `tofu plan -out` again, and copy the file as binary")
	}
	if _, err := fs.Stat(archive, "tfplan"); err != nil {
		return nil, format.Invalid("this is a zip archive, but not a plan", makePlan)
	}
	return &Source{Source: loader.FromPlan(archive, dir), Name: "the plan"}, nil
}

// readShown reads a binary plan through one tool, which runs in dir.
func readShown(ctx context.Context, options format.Options, tool, dir, planFile string, source *Source) (*format.Result, error) {
	document, text, err := show(ctx, options, tool, dir, planFile)
	if err != nil {
		return nil, err
	}
	return document.result(text, source, dir)
}

// workingFolder returns where the tool runs: in --source, or else in the plan's folder. The current folder is used
// instead if only that one is initialised.
func workingFolder(file *format.File) string {
	if file.SourceDir != "" {
		return file.SourceDir
	}
	candidates := []string{filepath.Dir(file.Path), "."}
	initialised := slices.IndexFunc(candidates, datadir.IsInitialised)
	return candidates[max(initialised, 0)]
}

// toolError is a tool's refusal to show a plan.
type toolError struct{ tool, message string }

func (e toolError) Error() string {
	return fmt.Sprintf("`%s show -json` failed (%s)", e.tool, e.message)
}

// errorSummary finds the summary line of a tool's error. The rest of the error is not shown, because it may quote a
// secret.
var errorSummary = lazy.Regexp(`(?m)Error: (.{1,200})`)

// show runs `show -json` and decodes its output as it comes. It returns the text too, if that is to be kept.
func show(ctx context.Context, options format.Options, tool, dir, planFile string) (*Document, []byte, error) {
	arguments := slices.Concat([]string{"show", "-json", "-no-color"}, options.ToolArguments, []string{planFile})
	command := exec.CommandContext(ctx, tool, arguments...)
	var stderr bytes.Buffer
	command.Dir, command.Stderr = dir, &stderr
	command.Env = slices.Concat(child.Inherited(), options.ToolEnvironment, []string{"CHECKPOINT_DISABLE=1"})
	output, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		return nil, nil, toolError{tool, err.Error()}
	}
	document, text, decodeErr := decodeFile(format.NewFile(planFile, options.Limit(output), options))
	if tooLarge, ok := errors.AsType[*diag.Error](decodeErr); ok && tooLarge.Code == diag.Limit {
		_ = command.Process.Kill() // It may have ended already.
		_ = command.Wait()
		return nil, nil, tooLarge
	}
	_, _ = io.Copy(io.Discard, output) // Lets the tool finish; Wait reports how it went.
	if err := command.Wait(); err != nil {
		if summary := errorSummary().FindSubmatch(stderr.Bytes()); summary != nil {
			return nil, nil, toolError{tool, strings.TrimSpace(string(summary[1]))}
		}
		return nil, nil, toolError{tool, err.Error()}
	}
	return document, text, decodeErr
}

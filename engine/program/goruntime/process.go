package goruntime

import (
	"context"
	"errors"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/internal/language"
	"github.com/codeinfra/codeinfra/internal/diag"
	"github.com/codeinfra/codeinfra/internal/gobuild"
	"github.com/codeinfra/codeinfra/internal/grpcchild"
	"github.com/codeinfra/codeinfra/internal/lazy"
)

// process is a language.Service in another process.
type process struct {
	*grpcchild.Client
	timeout time.Duration
}

func (p *process) Run(ctx context.Context, request *language.Request) (*language.Result, error) {
	result := &language.Result{}
	return result, p.Invoke(ctx, p.timeout, "Run", request, result)
}

func (p *process) Construct(ctx context.Context, request *language.Request) (*language.Result, error) {
	result := &language.Result{}
	return result, p.Invoke(ctx, p.timeout, "Construct", request, result)
}

func (p *process) Call(ctx context.Context, request *language.CallRequest) (*language.CallResult, error) {
	result := &language.CallResult{}
	return result, p.Invoke(ctx, p.timeout, "Call", request, result)
}

// start builds the code in dir, and makes its process f's service.
func (r *goRuntime) start(ctx context.Context, f *folder, dir string) error {
	show := func(line string) { r.log.print(f.name, line) }
	request := gobuild.Request{Dir: dir, CacheDir: r.options.CacheDir, Area: "go-programs", Name: "program", Progress: show}
	if runtime.GOOS == "windows" {
		request.Name += ".exe"
	}
	executable, release, err := gobuild.Cached(ctx, request)
	if ctx.Err() != nil && err != nil {
		return context.Cause(ctx)
	}
	if failure, failed := errors.AsType[*gobuild.Failure](err); failed && failure.Output != "" {
		return f.compileErrors(r.log.mask(failure.Output))
	}
	if err != nil {
		return f.errorf("%v", err)
	}
	defer release()
	if f.digest, err = gobuild.Digest(executable); err != nil {
		return f.errorf("%v", err)
	}
	child, err := grpcchild.Start(ctx, grpcchild.Launch{
		Executable: executable, Dir: dir, SocketVariable: language.SocketVariable, Service: language.ServiceName,
		Timeout: r.options.Timeout, NotServing: "before it declared anything; its main function must call sdk.Run",
		Log: show, Mask: r.log.mask,
	})
	if err != nil {
		return f.errorf("%v", err)
	}
	f.service = &process{child, r.options.Timeout}
	return nil
}

var (
	compilerError = lazy.Regexp(`^(.+?\.go):(\d+)(?::\d+)?: (.*)$`)
	// quotedLiterals matches from the first string in a compiler's message to the last. A long constant ends in three dots.
	quotedLiterals = lazy.Regexp("[\"`].*([\"`]|\\.\\.\\.)")
	importError    = lazy.Regexp(`^"[^"]*" imported (as \w+ )?and not used$`)
)

// compileErrors returns an error for each message of the go command. The compiler quotes the string that stands where a
// Value should, which may well be a password, so strings are left out.
func (f *folder) compileErrors(output string) error {
	var errs []error
	var other []string
	for line := range strings.Lines(strings.ReplaceAll(output, "\n\t", " ")) {
		line = strings.TrimSpace(line)
		match := compilerError().FindStringSubmatch(line)
		if match == nil {
			if !strings.HasPrefix(line, "# ") {
				other = append(other, line)
			}
			continue
		}
		message := strings.Join(strings.Fields(match[3]), " ")
		if !importError().MatchString(message) {
			message = quotedLiterals().ReplaceAllLiteralString(message, resource.SecretText)
		}
		number, _ := strconv.ParseUint(match[2], 10, 32) // It is digits.
		at := f.line(&language.Position{File: match[1], Line: uint32(number)}, f.manifest())
		errs = append(errs, diag.Errorf(diag.Input, at.Position(0), "go build: %s", message))
	}
	if len(other) > 0 || len(errs) == 0 {
		errs = append(errs, f.errorf("go build: %s", strings.Join(other, "; ")))
	}
	return errors.Join(errs...)
}

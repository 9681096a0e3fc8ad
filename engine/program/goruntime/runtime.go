package goruntime

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/codeinfra/codeinfra/engine/internal/language"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/program/definition"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// Name is the word after `runtime:`.
const Name = "go"

// defaultTimeout is long, since code may ask another system what to declare.
const defaultTimeout = time.Minute

// Options say how Go code is built and run.
type Options struct {
	// CacheDir is codeinfra's cache. Without one, code that needs building is an error.
	CacheDir string
	// Log gets the progress of slow builds, and what the code prints. It may be nil.
	Log io.Writer
	// Timeout limits the start of a process, and each call. Zero means a minute.
	Timeout time.Duration
	// Linked has code that is part of this process, by its folder. It is not built, and has no time limit.
	Linked map[string]language.Service
}

// New returns a runtime for the loading of one program. It starts one process for each folder.
func New(options Options) definition.Runtime {
	options.Timeout = cmp.Or(options.Timeout, defaultTimeout)
	return &goRuntime{options: options, folders: map[string]*folder{}, log: &log{out: options.Log}}
}

type goRuntime struct {
	options Options
	log     *log
	folders map[string]*folder
}

// folder is the running code of one program or component.
type folder struct {
	// name is relative to the program's folder, with forward slashes.
	name    string
	service language.Service
	// digest is the executable's.
	digest string
	calls  *callIndex
	// err is why it could not be started.
	err error
}

func (r *goRuntime) open(ctx context.Context, request definition.Request) (*folder, error) {
	r.log.addCredentials(request.Config)
	f := r.folders[request.Folder]
	if f == nil {
		dir := filepath.Join(request.Root, filepath.FromSlash(request.Folder))
		f = &folder{name: request.Folder, service: r.options.Linked[request.Folder], calls: newCallIndex(dir)}
		if r.folders[request.Folder] = f; f.service == nil {
			f.err = r.start(ctx, f, dir)
		}
	}
	return f, f.err
}

func (r *goRuntime) Run(ctx context.Context, request definition.Request) (*definition.Body, error) {
	c, err := r.declare(ctx, request, language.Service.Run)
	if err != nil {
		return nil, err
	}
	if len(c.body.Resources) == 0 && c.body.Outputs == nil {
		return nil, c.folder.errorf("it declares nothing, which would delete the whole stack").
			WithHint("to do that, run `codeinfra destroy` with the code that declared it")
	}
	return c.body, nil
}

func (r *goRuntime) Construct(ctx context.Context, request definition.Request) (definition.Component, error) {
	c, err := r.declare(ctx, request, language.Service.Construct)
	if err != nil {
		return nil, err
	}
	return c, nil
}

func (r *goRuntime) declare(
	ctx context.Context, request definition.Request,
	call func(language.Service, context.Context, *language.Request) (*language.Result, error),
) (*component, error) {
	f, err := r.open(ctx, request)
	if err != nil {
		return nil, err
	}
	result, err := call(f.service, ctx, encodeRequest(request))
	c := &component{folder: f, log: r.log, id: result.GetComponent()}
	if err := c.check(result, result.GetError(), err); err != nil {
		return nil, err
	}
	if result.GetDeclarations() == nil {
		return nil, f.errorf("its answer is empty")
	}
	convert := &converter{folder: f}
	c.body = convert.body(result.GetDeclarations())
	if len(convert.errs) > 0 {
		return nil, errors.Join(convert.errs...)
	}
	// What is declared counts too, since code may read files. The converter has sorted it.
	declared, err := proto.MarshalOptions{Deterministic: true}.Marshal(result.GetDeclarations())
	c.body.Digest = fmt.Sprintf("%s %x", f.digest, sha256.Sum256(declared))
	return c, err
}

func encodeRequest(request definition.Request) *language.Request {
	encoded := &language.Request{Project: request.Project, Stack: request.Stack, Config: map[string]*language.Input{}}
	for name, v := range request.Config.Fields() {
		switch {
		case v.HasSecret():
			encoded.Config[name] = &language.Input{Kind: &language.Input_Secret{Secret: &language.Empty{}}}
		case v.HasUnknown():
			encoded.Config[name] = &language.Input{Kind: &language.Input_Unknown{Unknown: &language.Empty{}}}
		default:
			encoded.Config[name] = &language.Input{Kind: &language.Input_Json{Json: v.String()}}
		}
	}
	return encoded
}

func (r *goRuntime) Close() error {
	var errs []error
	for _, name := range slices.Sorted(maps.Keys(r.folders)) {
		f := r.folders[name]
		if p, isProcess := f.service.(*process); isProcess {
			errs = append(errs, p.Close())
			// A goroutine that declares too late panics, and the answer then lacks its resource.
			if err := p.Crash(); err != nil {
				errs = append(errs, f.errorf("%v", err))
			}
		}
	}
	return errors.Join(errs...)
}

// component is the result of one Run or Construct.
type component struct {
	folder *folder
	log    *log
	id     uint64
	body   *definition.Body
}

func (c *component) Body() *definition.Body { return c.body }

func (c *component) Call(ctx context.Context, name string, arguments int) (*definition.Method, error) {
	result, err := c.folder.service.Call(ctx, &language.CallRequest{Component: c.id, Method: name, Arguments: uint32(arguments)})
	if fault := result.GetError(); fault != nil && fault.GetAt() == nil {
		return nil, errors.New(c.log.mask(fault.GetMessage())) // The evaluator knows where the call is.
	}
	if err := c.check(result, result.GetError(), err); err != nil {
		return nil, err
	}
	convert := &converter{folder: c.folder}
	at := c.folder.line(result.GetValue().GetAt(), c.folder.manifest())
	method := &definition.Method{Name: definition.Name{Text: name, At: at}, Value: convert.value(result.GetValue(), at, nil)}
	for i := range arguments {
		method.Parameters = append(method.Parameters, parameterName(uint32(i)))
	}
	return method, errors.Join(convert.errs...)
}

// check returns the error of a call, or the fault that its answer reports. It refuses an answer with a field that this
// release does not know, since that field might protect something.
func (c *component) check(answer proto.Message, fault *language.Error, err error) error {
	if err != nil {
		return c.folder.errorf("%v", err)
	}
	if fault != nil {
		return diag.Errorf(diag.Input, c.folder.line(fault.GetAt(), c.folder.manifest()).Position(0), "%s", c.log.mask(fault.GetMessage()))
	}
	known := answer.ProtoReflect().New().Interface()
	encoded, err := proto.Marshal(answer)
	if err == nil {
		err = proto.UnmarshalOptions{DiscardUnknown: true}.Unmarshal(encoded, known)
	}
	if err != nil {
		return c.folder.errorf("its answer is invalid: %v", err)
	}
	if proto.Size(known) != len(encoded) {
		return c.folder.errorf("it uses a feature of a later SDK").WithHint("upgrade codeinfra")
	}
	return nil
}

// manifest is the place of what has no line of Go.
func (f *folder) manifest() definition.Line {
	return definition.Line{File: path.Join(f.name, program.FileName)}
}

// line returns a position as a place in the program, or fallback if there is none.
func (f *folder) line(at *language.Position, fallback definition.Line) definition.Line {
	if at == nil {
		return fallback
	}
	if filepath.IsAbs(at.GetFile()) {
		return definition.Line{File: at.GetFile(), Line: int(at.GetLine())}
	}
	return definition.Line{File: path.Join(f.name, at.GetFile()), Line: int(at.GetLine())}
}

// errorf returns an error about the code as a whole.
func (f *folder) errorf(format string, args ...any) *diag.Error {
	return diag.Errorf(diag.Input, f.manifest().Position(0), "the Go code failed: %s", fmt.Sprintf(format, args...))
}

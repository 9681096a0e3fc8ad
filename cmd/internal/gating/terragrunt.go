package gating

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"net"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/cmd/internal/check"
	"github.com/codeinfra/codeinfra/engine/gate/terragrunt"
	"github.com/codeinfra/codeinfra/engine/gate/tfcli"
)

// UnitFlag is the hidden flag of `gate` that makes it stand in for a unit's tool. Its value is the socket for StandIn.
const UnitFlag = "unit-of"

// RunTerragrunt runs Terragrunt with each apply in it gated, and returns one report on all. flags are the user's flags of `gate`.
// Whatever goes wrong is in the report.
func RunTerragrunt(ctx context.Context, request check.Request, flags, argv []string, streams tfcli.Streams) *report.Report {
	run := &terragruntRun{request: request, program: filepath.Base(argv[0])}
	if err := run.run(ctx, flags, argv, streams); err != nil {
		return report.OfError(request.Now, err)
	}
	return run.report()
}

// terragruntRun is one run of Terragrunt.
type terragruntRun struct {
	request  check.Request
	program  string
	command  *terragrunt.Command
	settings settings
	outcome  *terragrunt.Outcome

	mutex sync.Mutex
	// applies are in the order in which they started.
	applies []*unitApply
	// errs are the failures to hear of an apply.
	errs []error
}

// unitApply is one apply or destroy that Terragrunt has asked for.
type unitApply struct {
	started
	report    *report.Report
	retryable bool
}

func (r *terragruntRun) run(ctx context.Context, flags, argv []string, streams tfcli.Streams) (err error) {
	if r.command, err = terragrunt.Parse(argv); err != nil {
		return err
	}
	// A pack that does not load is reported once, before Terragrunt does anything.
	loaded, err := r.request.Load(ctx)
	if err = errors.Join(err, loaded.Close()); err != nil {
		return err
	}
	self, selfErr := os.Executable()
	here, hereErr := os.Getwd()
	if err := errors.Join(selfErr, hereErr); err != nil {
		return err
	}
	r.settings = settings{
		Dir: terragrunt.Physical(here), WorkingDir: r.command.WorkingDir, Retry: r.command.Retry,
		Variables: slices.DeleteFunc(os.Environ(), func(entry string) bool { return !isOwnVariable(entry) }),
	}
	dir, err := os.MkdirTemp("", "codeinfra-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if dir, err = filepath.Abs(dir); err != nil {
		return err
	}
	socket := filepath.Join(dir, "gate")
	listener, err := new(net.ListenConfig).Listen(ctx, "unix", socket)
	if err != nil {
		return err
	}
	var serving sync.WaitGroup
	defer serving.Wait() // An apply may outlive Terragrunt.
	defer listener.Close()
	serving.Go(func() {
		// An apply that gets no settings does not begin, so a failure to accept lets nothing pass.
		defer listener.Close()
		for connection, err := listener.Accept(); err == nil; connection, err = listener.Accept() {
			serving.Go(func() { r.serve(connection) })
		}
	})
	r.outcome, err = r.command.Run(ctx, dir, slices.Concat([]string{self, "gate", "--" + UnitFlag, socket}, flags, []string{"--"}), streams)
	return err
}

// serve is the other end of StandIn.
func (r *terragruntRun) serve(connection net.Conn) {
	defer connection.Close()
	apply, decoder := &unitApply{}, jsontext.NewDecoder(connection, jsontext.AllowInvalidUTF8(true))
	err := send(connection, r.settings)
	if err == nil {
		err = json.UnmarshalDecode(decoder, &apply.started)
	}
	r.mutex.Lock()
	if err == nil {
		r.applies = append(r.applies, apply)
	} else {
		r.errs = append(r.errs, errors.New("the gate of some unit has ended before its apply began"))
	}
	r.mutex.Unlock()
	var end ended
	if err = cmp.Or(err, json.UnmarshalDecode(decoder, &end)); err == nil {
		apply.report, err = report.Read(bytes.NewReader(end.Report))
	}
	if apply.retryable = err == nil && end.Retryable; err != nil {
		apply.report = report.OfError(r.request.Now, errors.New("the gate of this unit has ended without a report"))
	}
}

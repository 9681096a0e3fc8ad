// Command gopack is a pack and its host in one program, so that the two ways to
// run a pack differ in nothing else. `gopack linked PLAN` and `gopack served PLAN`
// read the plan, judge it and print the report. Without arguments it is the pack.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"runtime/debug"
	"time"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/input"
	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/plugin"
	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/analyzer/sdk"
	"github.com/codeinfra/codeinfra/internal/gobuild"
	"github.com/codeinfra/codeinfra/internal/printer"
)

func main() {
	if len(os.Args) != 3 {
		sdk.Serve(pack)
	}
	debug.SetGCPercent(400) // as `policy check` does
	ctx := context.Background()
	a, err := open(ctx, os.Args[1])
	if err == nil {
		err = errors.Join(check(ctx, a, os.Args[2]), a.Close())
	}
	if err != nil {
		log.Fatal(err)
	}
}

func open(ctx context.Context, how string) (analyzer.Analyzer, error) {
	if how == "linked" {
		return pack.Analyzer(), nil
	}
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	digest, err := gobuild.Digest(self)
	if err != nil {
		return nil, err
	}
	return plugin.Start(ctx, plugin.Launch{Executable: self, Digest: digest})
}

func check(ctx context.Context, a analyzer.Analyzer, path string) error {
	in, err := input.Read(ctx, input.Request{Path: path})
	if err != nil {
		return err
	}
	configured, err := pipeline.NewPack(ctx, a, pipeline.Settings{})
	if err != nil {
		return err
	}
	packs, now := []*pipeline.Pack{configured}, time.Unix(0, 0)
	p, err := pipeline.New(ctx, packs, pipeline.Options{
		Stack: analyzer.Stack{Variables: in.Plan.Variables}, Secrets: in.Plan.Secrets, Now: now,
	})
	if err != nil {
		return err
	}
	result, err := p.Check(ctx, in.Plan)
	if err != nil {
		return err
	}
	built := report.Build(report.Run{Time: now, Plan: in.Plan, Packs: packs, Result: result, Sees: p.Sees})
	if built.Result == report.Errored || len(built.Findings) == 0 {
		return fmt.Errorf("the pack did not do its work: %d findings, and the errors %v", len(built.Findings), built.Errors)
	}
	return printer.WriteJSON(os.Stdout, built)
}

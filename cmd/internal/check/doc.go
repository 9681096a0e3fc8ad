// Package check judges plans, states and folders of source. It is the work of `policy check`, `policy diff` and
// `policy report`, and the first step of the commands that build on a check.
//
// A check has these steps:
//
//	stacks, err := check.FindStacks(ctx, request, paths...) // a request for each plan, state or root module
//	loaded, err := stacks.Load(ctx)                         // load the selected packs
//	for judged := range stacks.Judge(ctx, loaded) { ... }   // read each input, judge it and build its report
//	err = loaded.Close()
//
// Plans does all that, and puts every error into the report. A caller that must run the pipeline itself, as the gate does, uses
// Request.Load, Request.Prepare and Prepared.Run.
package check

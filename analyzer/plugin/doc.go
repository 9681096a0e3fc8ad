// Package plugin runs a policy pack as a process of its own. It holds both ends of the protocol in
// schemas/analyzer.v1.proto: [Start] and [Attach] for the host, which is codeinfra, and [Serve] for the pack.
//
// Each batch of requests is one stream. A step is sent once in it, in messages of bounded size, with the attributes
// that the pack has so far read of its type. The pack asks the host for other attributes, for links and for what
// the configuration assigns, about many steps at a time. The probes for the evidence of stack policies share a stream
// too, each with its own plan. None of this changes a verdict.
//
// A pack that crashes, hangs or sends an invalid message is an error. What it prints is masked. A pack's binary
// links this package, so the package must import neither OPA nor the engine.
//
// [Serve], [StackAnalyzer] and the types in their signatures, such as [Stack], are part of the promised Go API.
// Every other name may change in any release.
package plugin

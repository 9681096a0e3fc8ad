package plugin

import (
	"errors"
	"io"
	"slices"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/plugin/internal/wire"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/internal/grpcchild"
)

// exchange is the host's end of one stream. The first error ends it, and is kept in the decoder.
type exchange struct {
	stream  grpc.ClientStream
	method  wire.Call_Method
	log     *packLog
	history *readHistory
	watch   *grpcchild.Watchdog
	decoder
	// scopes has the scope of each of the decoder's steps.
	scopes []*scope

	// unsent are the steps that go with the next message.
	unsent      []*wire.Step
	unsentBytes int
}

// scope is a plan and those of its steps that the stream has. A step that is in several plans is sent once for each, so that the
// number in a question says which plan answers it.
type scope struct {
	// stack is nil except for stack policies.
	stack *plan.Plan
	// observed, if not nil, is the same plan. It is asked only what the policy has used, and not what the pack asks in advance.
	observed *plan.Plan
	numbers  numbering
}

func isForWholeStack(r analyzer.Request) bool { return r.Step == nil }

// callOn returns the call for requests on one plan, which is nil except for stack policies.
func (x *exchange) callOn(stack *plan.Plan, requests []analyzer.Request) *wire.Call {
	call, in := &wire.Call{Method: x.method}, &scope{stack: stack, numbers: numbering{}}
	if stack != nil && slices.ContainsFunc(requests, isForWholeStack) {
		for _, step := range stack.Steps {
			x.number(in, step)
		}
		call.PlanSteps = uint32(len(x.steps))
	}
	call.Requests = convertAll(requests, func(r analyzer.Request) *wire.Call_Request { return x.request(in, r) })
	return call
}

// callOnEach returns the call for requests that each have a step and a plan of their own.
func (x *exchange) callOnEach(stacks []*plan.Plan, requests []analyzer.Request) *wire.Call {
	call := &wire.Call{Method: x.method, ReportFollowed: true}
	for i, stack := range stacks {
		in := &scope{stack: stack.Unobserved(), observed: stack, numbers: numbering{}}
		call.Requests = append(call.Requests, x.request(in, requests[i]))
	}
	return call
}

func (x *exchange) request(in *scope, r analyzer.Request) *wire.Call_Request {
	return &wire.Call_Request{Policy: r.Policy, Step: x.number(in, r.Step), Remediate: r.Remediate}
}

// run sends the call, and answers the pack's questions until it has an evaluation for each request.
func (x *exchange) run(call *wire.Call) ([]analyzer.Evaluation, error) {
	requests := call.Requests
	x.send(&wire.HostMessage{Call: call})

	evaluations := make([]analyzer.Evaluation, 0, len(requests))
	var evaluation analyzer.Evaluation
	for x.err == nil {
		message := &wire.PackMessage{}
		switch err := x.watch.During(func() error { return x.stream.RecvMsg(message) }); {
		case errors.Is(err, io.EOF) && len(evaluations) == len(requests):
			return evaluations, nil
		case errors.Is(err, io.EOF):
			x.failf("%d evaluations for %d requests", len(evaluations), len(requests))
		case err != nil:
			return nil, err
		case len(message.Questions) > 0:
			x.send(&wire.HostMessage{Answers: convertAll(message.Questions, x.answer)})
		}
		for _, part := range message.Evaluations {
			for _, q := range part.Followed {
				x.observe(q)
			}
			if x.addPart(&evaluation, part); !part.Continues {
				evaluations, evaluation = append(evaluations, evaluation), analyzer.Evaluation{}
			}
		}
	}
	return nil, x.err
}

// number returns a step's number in the stream, and queues the step if the pack does not have it. nil has 0.
func (x *exchange) number(in *scope, step *plan.Step) uint32 {
	if step == nil || in.numbers[step] != 0 {
		return in.numbers[step]
	}
	encoded := encodeStep(step)
	wanted := x.history.of(historyKey{x.method, step.Address.Type})
	planned, partial := wanted.selectFrom(step)
	encoded.Prior, encoded.Planned = x.encodeStepValue(step.Values.Prior()), x.encodeStepValue(planned)
	if partial {
		encoded.Partial, encoded.Attributes = true, wanted.attributes
	}
	x.steps, x.scopes, x.unsent = append(x.steps, step), append(x.scopes, in), append(x.unsent, encoded)
	in.numbers[step] = uint32(len(x.steps))
	if x.unsentBytes += proto.Size(encoded); x.unsentBytes >= messageBytes {
		x.send(&wire.HostMessage{})
	}
	return in.numbers[step]
}

// encodeStepValue encodes a value of a step, after adding its secrets to the log's. Null is sent as nil.
func (x *exchange) encodeStepValue(v resource.Value) *wire.Value {
	if v.IsNull() && !v.IsSecret() {
		return nil
	}
	x.log.addSecrets(v)
	return encodeValue(v)
}

// send sends a message together with the queued steps.
func (x *exchange) send(message *wire.HostMessage) {
	message.Steps, x.unsent, x.unsentBytes = x.unsent, nil, 0
	if x.err != nil {
		return
	}
	// io.EOF means that the stream has ended; the next receive says why.
	if err := x.watch.During(func() error { return x.stream.SendMsg(message) }); !errors.Is(err, io.EOF) {
		x.err = err
	}
}

// answer answers one of the pack's questions. One that does not fit the call is an error.
func (x *exchange) answer(q *wire.Question) *wire.Answer {
	switch step, path := x.step(q.Step), decodePath(q.Path); {
	case step == nil:
	case q.Kind == wire.Question_KIND_PLANNED:
		asked := selectionAt(path)
		x.history.add(historyKey{x.method, step.Address.Type}, asked)
		planned, _ := asked.selectFrom(step)
		return &wire.Answer{Planned: x.encodeStepValue(planned)}
	case q.Kind == wire.Question_KIND_ASSIGNS && step.Config != nil:
		return &wire.Answer{Assigns: wire.Answer_Assigns(step.Config.Assigns(path))}
	default:
		in := x.scopes[q.Step-1]
		if links, found := follow(in.stack, step, q); found {
			return x.links(in, links)
		}
	}
	x.failf("a question of %s has no answer in this call", q.Kind)
	return &wire.Answer{}
}

// observe repeats a question whose answer a policy has used, on the plan that records which links are followed.
func (x *exchange) observe(q *wire.Question) {
	if step := x.step(q.Step); step != nil {
		follow(x.scopes[q.Step-1].observed, step, q)
	}
}

// follow returns the links that a question asks for. It reports false if it is no such question, or if stack is nil.
func follow(stack *plan.Plan, step *plan.Step, q *wire.Question) (plan.Links, bool) {
	switch {
	case stack != nil && q.Kind == wire.Question_KIND_REFERENTS:
		return stack.Referents(step, decodePath(q.Path)), true
	case stack != nil && q.Kind == wire.Question_KIND_REFERRERS:
		return stack.Referrers(step, q.OfType, decodePath(q.Path)), true
	default:
		return plan.Links{}, false
	}
}

// links encodes links, and queues the steps that they lead to.
func (x *exchange) links(in *scope, links plan.Links) *wire.Answer {
	x.log.addSecrets(links.External...)
	answer := &wire.Answer{
		Steps:    convertAll(links.Steps, func(step *plan.Step) uint32 { return x.number(in, step) }),
		External: convertAll(links.External, encodeValue),
	}
	if pending := links.Pending; pending != nil {
		x.number(in, pending.Step)
		answer.Doubt = in.numbers.read(analyzer.Read{Step: pending.Step, Path: pending.Path, Pending: pending.Pending})
	}
	return answer
}

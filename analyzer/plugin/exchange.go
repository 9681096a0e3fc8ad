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
	stream grpc.ClientStream
	method wire.Call_Method
	// stack is nil except for stack policies.
	stack   *plan.Plan
	log     *packLog
	history *readHistory
	watch   *grpcchild.Watchdog
	decoder
	numbers numbering

	// unsent are the steps that go with the next message.
	unsent      []*wire.Step
	unsentBytes int
}

// run sends the requests, and answers the pack's questions until it has an evaluation for each.
func (x *exchange) run(requests []analyzer.Request) ([]analyzer.Evaluation, error) {
	call := &wire.Call{Method: x.method}
	if x.stack != nil && slices.ContainsFunc(requests, func(r analyzer.Request) bool { return r.Step == nil }) {
		for _, step := range x.stack.Steps {
			x.number(step)
		}
		call.PlanSteps = uint32(len(x.steps))
	}
	call.Requests = convertAll(requests, func(r analyzer.Request) *wire.Call_Request {
		return &wire.Call_Request{Policy: r.Policy, Step: x.number(r.Step), Remediate: r.Remediate}
	})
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
			if x.addPart(&evaluation, part); !part.Continues {
				evaluations, evaluation = append(evaluations, evaluation), analyzer.Evaluation{}
			}
		}
	}
	return nil, x.err
}

// number returns a step's number in the stream, and queues the step if the pack does not have it. nil has 0.
func (x *exchange) number(step *plan.Step) uint32 {
	if step == nil || x.numbers[step] != 0 {
		return x.numbers[step]
	}
	encoded := encodeStep(step)
	wanted := x.history.of(historyKey{x.method, step.Address.Type})
	planned, partial := wanted.selectFrom(step)
	encoded.Prior, encoded.Planned = x.encodeStepValue(step.Values.Prior()), x.encodeStepValue(planned)
	if partial {
		encoded.Partial, encoded.Attributes = true, wanted.attributes
	}
	x.steps, x.unsent = append(x.steps, step), append(x.unsent, encoded)
	x.numbers[step] = uint32(len(x.steps))
	if x.unsentBytes += proto.Size(encoded); x.unsentBytes >= messageBytes {
		x.send(&wire.HostMessage{})
	}
	return x.numbers[step]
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
	case q.Kind == wire.Question_KIND_REFERENTS && x.stack != nil:
		return x.links(x.stack.Referents(step, path))
	case q.Kind == wire.Question_KIND_REFERRERS && x.stack != nil:
		return x.links(x.stack.Referrers(step, q.OfType, path))
	}
	x.failf("a question of %s has no answer in this call", q.Kind)
	return &wire.Answer{}
}

// links encodes links, and queues the steps that they lead to.
func (x *exchange) links(links plan.Links) *wire.Answer {
	x.log.addSecrets(links.External...)
	answer := &wire.Answer{Steps: convertAll(links.Steps, x.number), External: convertAll(links.External, encodeValue)}
	if pending := links.Pending; pending != nil {
		x.number(pending.Step)
		answer.Doubt = x.numbers.read(analyzer.Read{Step: pending.Step, Path: pending.Path, Pending: pending.Pending})
	}
	return answer
}

package plugin

import (
	"context"
	"errors"
	"slices"
	"sync"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/plugin/internal/wire"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// Stack is what a stack policy may ask of a plan that is in another process.
type Stack interface {
	// AllSteps returns the plan's Steps. They are only there if a request names no step.
	AllSteps() []*plan.Step
	// Referents returns what an attribute of a step points to, as plan.Plan.Referents does.
	Referents(from *plan.Step, attribute resource.Path) plan.Links
	// Referrers returns the steps of a type whose attribute points to target, as plan.Plan.Referrers does.
	Referrers(target *plan.Step, ofType string, attribute resource.Path) plan.Links
}

// StackAnalyzer is an Analyzer whose stack policies can run in a pack's process. A plan.Plan cannot be sent there,
// so they get a Stack in its place.
type StackAnalyzer interface {
	analyzer.Analyzer
	// AnalyzeRemoteStack is AnalyzeStack on a Stack.
	AnalyzeRemoteStack(context.Context, Stack, []analyzer.Request) ([]analyzer.Evaluation, error)
}

// lookAhead is how many steps a question is asked about at once.
const lookAhead = 512

// remotePlan is the pack's end of one stream. After an error its answers are empty, and no evaluation is sent any
// more, so that none can rest on such an answer.
type remotePlan struct {
	// mu is needed because a policy that has timed out keeps running, and may still ask.
	mu     sync.Mutex
	stream grpc.ServerStream
	decoder
	numbers numbering
	// all are the plan's steps, if the host sent them.
	all []*plan.Step
	// nextOfType chains the steps of each type, in the order of their arrival.
	nextOfType map[*plan.Step]*plan.Step
	lastOfType map[string]*plan.Step
	// answers has every answer of this stream, so that no question is asked twice.
	answers map[question]*wire.Answer
	// followed are the questions about links that the running policy has used. They are kept only with reportsFollowed.
	followed        []*wire.Question
	reportsFollowed bool

	// unsent are the parts of evaluations that go with the next message.
	unsent      []*wire.Evaluation
	unsentBytes int
}

// question identifies a question to the host.
type question struct {
	kind         wire.Question_Kind
	step         *plan.Step
	ofType, path string
}

func newRemotePlan(stream grpc.ServerStream) *remotePlan {
	return &remotePlan{
		stream: stream, numbers: numbering{}, answers: map[question]*wire.Answer{},
		nextOfType: map[*plan.Step]*plan.Step{}, lastOfType: map[string]*plan.Step{},
	}
}

// end makes later questions fail, since the stream must not be used once its handler has returned.
func (r *remotePlan) end() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.err = errors.New("the call has ended")
}

// receive reads messages until one has a call or answers, and returns that. It keeps the steps of all. It returns nil on an error.
func (r *remotePlan) receive() *wire.HostMessage {
	for r.err == nil {
		message := &wire.HostMessage{}
		r.err = r.stream.RecvMsg(message)
		for _, encoded := range message.Steps {
			r.add(encoded)
		}
		if message.Call != nil || len(message.Answers) > 0 {
			return message
		}
	}
	return nil
}

// add decodes a step, and makes it ask the host for what was not sent.
func (r *remotePlan) add(encoded *wire.Step) {
	step := r.newStep(encoded)
	if encoded.Partial {
		step.Values = &remoteValues{host: r, step: step, sent: step.Values, attributes: encoded.Attributes}
	}
	if encoded.HasConfiguration {
		step.Config = remoteConfiguration{r, step}
	}
	r.numbers[step] = uint32(len(r.steps))
	if last := r.lastOfType[encoded.Type]; last != nil {
		r.nextOfType[last] = step
	}
	r.lastOfType[encoded.Type] = step
}

// receiveCall reads the batch with which a stream starts.
func (r *remotePlan) receiveCall() (wire.Call_Method, []analyzer.Request, error) {
	call := r.receive().GetCall()
	r.reportsFollowed = call.GetReportFollowed()
	if r.step(call.GetPlanSteps()) != nil {
		r.all = r.steps[:call.PlanSteps:call.PlanSteps]
	}
	requests := convertAll(call.GetRequests(), func(request *wire.Call_Request) analyzer.Request {
		return analyzer.Request{Policy: request.Policy, Step: r.step(request.Step), Remediate: request.Remediate}
	})
	return call.GetMethod(), requests, r.err
}

// report queues an evaluation, and sends the queue if it is large or due.
func (r *remotePlan) report(evaluation analyzer.Evaluation, due bool) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	parts := r.numbers.evaluation(evaluation)
	parts[len(parts)-1].Followed, r.followed = r.followed, nil
	for _, part := range parts {
		r.unsent, r.unsentBytes = append(r.unsent, part), r.unsentBytes+proto.Size(part)
		if r.err == nil && (r.unsentBytes >= messageBytes || due && !part.Continues) {
			r.err = r.stream.SendMsg(&wire.PackMessage{Evaluations: r.unsent})
			r.unsent, r.unsentBytes = nil, 0
		}
	}
	return r.err
}

// ask returns the host's answer to a question, or nil after an error. The caller holds mu.
//
// It also asks the same about the next steps of that type, which the policy is likely to do next. That makes one
// round trip for each kind of question, and not for each step.
func (r *remotePlan) ask(kind wire.Question_Kind, step *plan.Step, ofType string, path resource.Path) *wire.Answer {
	wanted := question{kind, step, ofType, path.String()}
	if answer := r.answers[wanted]; answer != nil || r.err != nil {
		return answer
	}
	var asked []question
	message, encoded := &wire.PackMessage{}, encodePath(path)
	for q, seen := wanted, 0; q.step != nil && seen < lookAhead; q.step, seen = r.nextOfType[q.step], seen+1 {
		if r.answers[q] == nil && (q == wanted || mayAsk(kind, q.step, path)) {
			asked = append(asked, q)
			message.Questions = append(message.Questions, &wire.Question{
				Kind: kind, Step: r.numbers[q.step], Path: encoded, OfType: ofType,
			})
		}
	}
	r.err = r.stream.SendMsg(message)
	answers := r.receive().GetAnswers()
	if len(answers) != len(asked) {
		r.failf("%d answers to %d questions", len(answers), len(asked))
		return nil
	}
	for i, q := range asked {
		r.answers[q] = answers[i]
	}
	return r.answers[wanted]
}

// mayAsk reports whether the question can come up about a step, going by what has been sent of it.
func mayAsk(kind wire.Question_Kind, step *plan.Step, path resource.Path) bool {
	remote, partial := step.Values.(*remoteValues)
	switch kind {
	case wire.Question_KIND_PLANNED:
		return partial
	case wire.Question_KIND_ASSIGNS:
		sent := step.Values
		if partial {
			if len(path) == 0 || !slices.Contains(remote.attributes, path[0].Name()) {
				return step.Config != nil
			}
			sent = remote.sent
		}
		value, _ := path.Get(sent.Planned())
		return step.Config != nil && !value.IsNull() && !value.IsUnknown()
	default:
		return true
	}
}

func (r *remotePlan) AllSteps() []*plan.Step { return r.all }

func (r *remotePlan) Referents(from *plan.Step, attribute resource.Path) plan.Links {
	return r.links(wire.Question_KIND_REFERENTS, from, "", attribute)
}

func (r *remotePlan) Referrers(target *plan.Step, ofType string, attribute resource.Path) plan.Links {
	return r.links(wire.Question_KIND_REFERRERS, target, ofType, attribute)
}

func (r *remotePlan) links(kind wire.Question_Kind, step *plan.Step, ofType string, attribute resource.Path) plan.Links {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.reportsFollowed {
		r.followed = append(r.followed, &wire.Question{Kind: kind, Step: r.numbers[step], Path: encodePath(attribute), OfType: ofType})
	}
	answer := r.ask(kind, step, ofType, attribute)
	links := plan.Links{Steps: convertAll(answer.GetSteps(), r.step), External: convertAll(answer.GetExternal(), r.value)}
	if answer.GetDoubt() != nil {
		pending := r.read(answer.Doubt)
		links.Pending = &plan.PendingLink{Step: pending.Step, Path: pending.Path, Pending: pending.Pending}
	}
	return links
}

// remoteConfiguration asks the host what a step's configuration assigns. Origins and locations stay with the host.
type remoteConfiguration struct {
	host *remotePlan
	step *plan.Step
}

func (c remoteConfiguration) Assigns(path resource.Path) plan.Answer {
	c.host.mu.Lock()
	defer c.host.mu.Unlock()
	return plan.Answer(c.host.ask(wire.Question_KIND_ASSIGNS, c.step, "", path).GetAssigns())
}

func (remoteConfiguration) Origin(resource.Path) plan.Origin { return plan.Origin{Anything: true} }

func (remoteConfiguration) Locate(resource.Path) (plan.Location, bool) { return plan.Location{}, false }

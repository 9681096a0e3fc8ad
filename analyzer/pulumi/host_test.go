package pulumi

import (
	"context"
	"strings"
	"testing"

	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/emptypb"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/codeinfra/codeinfra/analyzer"
	format "github.com/codeinfra/codeinfra/analyzer/input/pulumi"
	"github.com/codeinfra/codeinfra/analyzer/internal/packsecrets"
	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/secret"
)

func parsed[M proto.Message](message M, text string) M {
	return must(message, protojson.Unmarshal([]byte(text), message))
}

// scripted is a pack that declares info, and whose Analyze ends with err.
type scripted struct {
	pulumirpc.AnalyzerClient
	info  string
	err   error
	calls int
}

func (s *scripted) GetAnalyzerInfo(context.Context, *emptypb.Empty, ...grpc.CallOption) (*pulumirpc.AnalyzerInfo, error) {
	return parsed(&pulumirpc.AnalyzerInfo{}, s.info), nil
}

func (*scripted) ConfigureStack(
	context.Context, *pulumirpc.AnalyzerStackConfigureRequest, ...grpc.CallOption,
) (*pulumirpc.AnalyzerStackConfigureResponse, error) {
	return nil, status.Error(codes.Unimplemented, "")
}

func (*scripted) Configure(context.Context, *pulumirpc.ConfigureAnalyzerRequest, ...grpc.CallOption) (*emptypb.Empty, error) {
	return &emptypb.Empty{}, nil
}

func (s *scripted) Analyze(context.Context, *pulumirpc.AnalyzeRequest, ...grpc.CallOption) (*pulumirpc.AnalyzeResponse, error) {
	s.calls++
	return &pulumirpc.AnalyzeResponse{}, s.err
}

func (*scripted) Remediate(context.Context, *pulumirpc.AnalyzeRequest, ...grpc.CallOption) (*pulumirpc.RemediateResponse, error) {
	return nil, status.Error(codes.Unimplemented, "")
}

func (s *scripted) host(t *testing.T) *host {
	t.Helper()
	return must(newHost(t.Context(), func(context.Context, map[string]string) (*connection, error) {
		return &connection{AnalyzerClient: s, close: func() {}, overMemoryLimit: func() error { return nil }}, nil
	}, &packsecrets.Set{}))
}

const twoPolicies = `{"name": "acme", "supportsConfig": true,
	"policies": [
		{"name": "a", "policyType": 1, "enforcementLevel": "DISABLED"},
		{"name": "b", "policyType": 1, "configSchema": {"required": ["y"], "properties": {
			"x": {"default": 1}, "y": {"type": "number", "default": 1}, "z": {"default": {"p": 1}, "properties": {"q": {"default": 1}}}}}}],
	"initialConfig": {"all": {"enforcementLevel": "MANDATORY"},
		"b": {"enforcementLevel": "REMEDIATE", "properties": {"y": 2, "z": {"p": 2}}}}}`

func TestSettingsMergeAsInPulumi(t *testing.T) {
	h := (&scripted{info: twoPolicies}).host(t)
	with := func(config string) (*pipeline.Pack, error) {
		return pipeline.NewPack(t.Context(), h, pipeline.Settings{Policies: map[string]pipeline.PolicySettings{
			"a": {Config: decoded(`{"undeclared": true}`)}, "b": {Config: decoded(config)},
		}})
	}
	pack := must(with(`{"z": {"r": 3}}`))
	a, b := pack.Policies[0], pack.Policies[1]
	if a.Level != analyzer.Mandatory || b.Level != analyzer.Remediate || b.Settings.String() != `{"x":1,"y":2,"z":{"r":3}}` {
		t.Errorf("a is %s; b is %s with %s", a.Level, b.Level, b.Settings)
	}
	for _, wrong := range []string{`{"y": "text"}`, `{"yy": 1}`} {
		if _, err := with(wrong); err == nil {
			t.Errorf("%s is accepted", wrong)
		}
	}
}

func TestOneCallForAStep(t *testing.T) {
	pack := &scripted{info: twoPolicies}
	expect(t, pipelineOf(t, pack.host(t), nil, true), []*plan.Step{bucket("x", `{}`), bucket("y", `{}`)})
	if pack.calls != 2 {
		t.Errorf("%d calls", pack.calls)
	}
}

func TestAPackThatHangsIsNotAskedAgain(t *testing.T) {
	pack := &scripted{info: twoPolicies, err: status.Error(codes.DeadlineExceeded, "")}
	const late = " error pack acme did not answer"
	expect(t, pipelineOf(t, pack.host(t), nil, true), []*plan.Step{bucket("x", `{}`), bucket("y", `{}`)},
		"a x"+late, "a y"+late, "b x"+late, "b y"+late)
	if pack.calls != 1 {
		t.Errorf("%d calls", pack.calls)
	}
}

func TestLevelsThatDependOnTheStackAreRefused(t *testing.T) {
	pack := &scripted{info: twoPolicies}
	h := pack.host(t)
	pack.info = strings.Replace(twoPolicies, "MANDATORY", "ADVISORY", 1)
	for range 2 {
		err := h.Configure(t.Context(), analyzer.Config{Stack: analyzer.Stack{Name: "prod"}})
		if err == nil || !strings.Contains(err.Error(), "depend on the stack") {
			t.Errorf("got %v", err)
		}
	}
}

func TestRestoreUndoesWhatTheNodeSDKLoses(t *testing.T) {
	archive := tag(format.ArchiveSignature, `"hash": "1", "assets": {"f": `+tag(format.AssetSignature, `"text": "x"`)+`}`)
	listed := tag(format.ArchiveSignature, `"assets": ["f"]`)
	original := decoded(`{"code": ` + archive + `, "file": ` + tag(format.AssetSignature, `"hash": "2", "path": "a"`) +
		`, "key": ` + secretOf(`"hunter2-hunter2"`) + `, "gone": 1}`)
	back := func(got string) (string, error) {
		v, err := restore(original, encodeProperties(original), parsed(&structpb.Struct{}, got), secret.NewMasker(original))
		return v.String(), err
	}
	got, err := back(`{"code": ` + listed + `, "file": ` + tag(format.AssetSignature, `"path": "a"`) +
		`, "key": "other", "copy": "hunter2-hunter2"}`)
	want := `{"code":{"assets":{"f":{"text":"x"}},"hash":"1"},"copy":"(sensitive)","file":{"hash":"2","path":"a"},"key":"(sensitive)"}`
	if got != want || err != nil {
		t.Errorf("got %s, %v", got, err)
	}
	if _, err := back(`{"moved": ` + listed + `}`); err == nil {
		t.Error("an archive without its assets is accepted")
	}
}

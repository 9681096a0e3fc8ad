package tfplugin

import (
	"context"
	"crypto/rand"
	"fmt"
	"sync"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/provider/internal/shape"
	"github.com/codeinfra/codeinfra/engine/provider/internal/wire"
)

// BuiltinSource is the address of the provider that Terraform and OpenTofu have inside them. It has no executable, so
// its one resource type, terraform_data, is served here.
const BuiltinSource = "terraform.io/builtin/terraform"

const builtinProtocol = 6

// terraformData serves terraform_data, which exists only in the state. Its output is its input once that is applied, and a
// change of triggers_replace replaces it.
type terraformData struct {
	shape.Schema
	encodedSchema []byte
}

// connectBuiltin returns a connection whose interceptor answers every call, so that it never dials.
func connectBuiltin(log *processLog) (*Conn, error) {
	block := new(wire.Block)
	for _, a := range []*wire.Attribute6{
		{Name: "id", Type: []byte(`"string"`), Computed: true},
		{Name: "input", Type: []byte(`"dynamic"`), Optional: true},
		{Name: "output", Type: []byte(`"dynamic"`), Computed: true},
		{Name: "triggers_replace", Type: []byte(`"dynamic"`), Optional: true},
	} {
		encoded, _ := proto.Marshal(a) // Only text that is not UTF-8 can fail.
		block.Attributes = append(block.Attributes, encoded)
	}
	var d terraformData
	d.encodedSchema, _ = proto.Marshal(&wire.Schema{Block: block})
	var err error
	if d.Schema, err = shape.ParseSchema(d.encodedSchema, builtinProtocol); err != nil {
		return nil, err
	}
	answer := func(_ context.Context, _ string, request, reply any, _ *grpc.ClientConn, _ grpc.UnaryInvoker, _ ...grpc.CallOption) error {
		return d.answer(request, reply)
	}
	conn, err := grpc.NewClient("passthrough:///builtin",
		grpc.WithTransportCredentials(insecure.NewCredentials()), grpc.WithUnaryInterceptor(answer))
	if err != nil {
		return nil, err
	}
	return &Conn{GRPC: conn, Protocol: builtinProtocol, log: log, close: sync.OnceValue(conn.Close)}, nil
}

func (d terraformData) answer(request, reply any) (err error) {
	switch reply := reply.(type) {
	case *wire.SchemasReply:
		reply.ResourceSchemas = map[string][]byte{"terraform_data": d.encodedSchema}
	case *wire.ReadReply:
		reply.NewState = request.(*wire.ReadCall).GetCurrentState()
	case *wire.ImportReply:
		call := request.(*wire.ImportCall)
		imported := &wire.Imported{TypeName: call.GetTypeName()}
		imported.State, err = d.Encode(resource.Map(resource.Field{Name: "id", Value: resource.String(call.GetId())}))
		reply.ImportedResources = []*wire.Imported{imported}
	case *wire.PlanReply:
		err = d.plan(request.(*wire.PlanCall), reply)
	case *wire.ApplyReply:
		reply.NewState, err = d.apply(request.(*wire.ApplyCall))
	case *wire.ValidateProviderReply, *wire.NoticesReply, *wire.StopReply:
	default:
		err = status.Error(codes.Unimplemented, "the built-in provider does not support it")
	}
	return err
}

func (d terraformData) plan(call *wire.PlanCall, reply *wire.PlanReply) error {
	prior, err := d.Decode(call.GetPriorState())
	if err != nil {
		return err
	}
	planned, err := d.Decode(call.GetProposedNewState())
	if err != nil {
		return err
	}
	differs := func(name string) bool {
		return field(planned, name).HasUnknown() || !field(planned, name).Equal(field(prior, name))
	}
	unknown := resource.Unknown(resource.Pending{})
	switch {
	case prior.IsNull() || differs("triggers_replace"):
		reply.RequiresReplace = []*wire.Path{{Steps: []*wire.Step{{Selector: &wire.Step_AttributeName{AttributeName: "triggers_replace"}}}}}
		if planned = with(with(planned, "id", unknown), "output", unknown); field(planned, "input").IsNull() {
			planned = with(planned, "output", resource.Null())
		}
	case differs("input"):
		planned = with(planned, "output", unknown)
	}
	reply.PlannedState, err = d.Encode(planned)
	return err
}

func (d terraformData) apply(call *wire.ApplyCall) (*wire.Encoded, error) {
	v, err := d.Decode(call.GetPlannedState())
	if err != nil || v.IsNull() {
		return call.GetPlannedState(), err
	}
	if field(v, "id").IsUnknown() {
		var id [16]byte
		_, _ = rand.Read(id[:]) // It never fails.
		v = with(v, "id", resource.String(fmt.Sprintf("%x-%x-%x-%x-%x", id[:4], id[4:6], id[6:8], id[8:10], id[10:])))
	}
	return d.Encode(WithSecretOutput(v))
}

// WithSecretOutput returns a terraform_data, or null, with its input as its output, secret marks included.
func WithSecretOutput(v resource.Value) resource.Value { return with(v, "output", field(v, "input")) }

func field(object resource.Value, name string) resource.Value {
	v, _ := object.Field(name)
	return v
}

func with(object resource.Value, name string, v resource.Value) resource.Value {
	return object.MapChildren(func(s resource.Segment, old resource.Value) resource.Value {
		if s.Name() == name {
			return v
		}
		return old
	})
}

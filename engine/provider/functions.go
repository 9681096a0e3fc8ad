package provider

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	ctyjson "github.com/zclconf/go-cty/cty/json"
	"github.com/zclconf/go-cty/cty/msgpack"
	"google.golang.org/protobuf/proto"

	"github.com/codeinfra/codeinfra/engine/provider/internal/tfplugin"
	"github.com/codeinfra/codeinfra/engine/provider/internal/wire"
)

func (c *client) Functions(ctx context.Context) (map[string]function.Function, error) {
	// The signatures come with the schemas. After GetFunctions, a provider that joins several SDKs, as aws does, takes its
	// functions for duplicates and refuses every call, unless it was also asked for its schemas.
	reply := c.schemas.Load().Reply
	functions := make(map[string]function.Function, len(reply.GetFunctions()))
	for name, signature := range reply.GetFunctions() {
		spec, result, err := specOf(signature)
		if err != nil {
			return nil, fmt.Errorf("the function %s has an invalid signature: %w", name, err)
		}
		remote := &remoteFunction{client: c, name: name, spec: spec, result: result}
		spec.Impl = func(args []cty.Value, _ cty.Type) (cty.Value, error) { return remote.call(ctx, args) }
		functions[name] = function.New(spec)
	}
	return functions, nil
}

// specOf returns a function's parameters, and the type of its result.
func specOf(signature *wire.Signature) (*function.Spec, cty.Type, error) {
	result, err := ctyjson.UnmarshalType(signature.GetReturn().GetType())
	spec, errs := &function.Spec{Type: function.StaticReturnType(result)}, []error{err}
	parameter := func(p *wire.Parameter) function.Parameter {
		t, err := ctyjson.UnmarshalType(p.GetType())
		errs = append(errs, err)
		return function.Parameter{Name: p.GetName(), Type: t, AllowNull: p.GetAllowNullValue(), AllowDynamicType: true}
	}
	for _, p := range signature.GetParameters() {
		spec.Params = append(spec.Params, parameter(p))
	}
	if p := signature.GetVariadicParameter(); p != nil {
		spec.VarParam = new(parameter(p))
	}
	return spec, result, errors.Join(errs...)
}

// remoteFunction is a function that a provider's process computes.
type remoteFunction struct {
	*client
	name   string
	spec   *function.Spec
	result cty.Type
	// replies maps an encoded call to a function that returns its reply. Expressions are evaluated many times in a run.
	replies sync.Map
}

func (f *remoteFunction) call(ctx context.Context, args []cty.Value) (cty.Value, error) {
	request := &wire.FunctionCall{Name: f.name}
	for i, arg := range args {
		if !arg.IsWhollyKnown() {
			return cty.UnknownVal(f.result), nil
		}
		parameter := f.spec.VarParam
		if i < len(f.spec.Params) {
			parameter = &f.spec.Params[i]
		}
		encoded, err := msgpack.Marshal(arg, parameter.Type)
		if err != nil {
			return cty.NilVal, function.NewArgErrorf(i, "argument %d: %v", i+1, err)
		}
		request.Arguments = append(request.Arguments, &wire.Encoded{Msgpack: encoded})
	}
	key, err := proto.Marshal(request)
	if err != nil {
		return cty.NilVal, err
	}
	once, _ := f.replies.LoadOrStore(string(key), sync.OnceValues(func() (cty.Value, error) { return f.send(ctx, request) }))
	return once.(func() (cty.Value, error))()
}

func (f *remoteFunction) send(ctx context.Context, request *wire.FunctionCall) (v cty.Value, err error) {
	var reply wire.FunctionReply
	f.conn.FunctionCalls.Add(1)
	if err := f.invoke(ctx, tfplugin.CallFunction, request, &reply); err != nil {
		return cty.NilVal, err
	}
	f.conn.FunctionCalls.Add(-1)
	if refusal := reply.GetError(); refusal != nil {
		text, i := strings.TrimSpace(f.conn.Mask(nil)(refusal.GetText())), int(refusal.GetFunctionArgument())
		if refusal.FunctionArgument != nil {
			text = fmt.Sprintf("argument %d: %s", i+1, text)
		}
		return cty.NilVal, function.NewArgErrorf(i, "%s", text)
	}
	if encoded := reply.GetResult(); len(encoded.GetJson()) > 0 {
		v, err = ctyjson.Unmarshal(encoded.GetJson(), f.result)
	} else {
		v, err = msgpack.Unmarshal(encoded.GetMsgpack(), f.result)
	}
	if err != nil || !v.IsWhollyKnown() { // The decoder's error may quote the data.
		return cty.NilVal, errors.New("the provider returned a result that is unknown, or does not fit the function's signature")
	}
	return v, nil
}

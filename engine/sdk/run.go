package sdk

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"sync"

	"google.golang.org/grpc"

	"github.com/codeinfra/codeinfra/engine/internal/language"
	"github.com/codeinfra/codeinfra/internal/diag"
	"github.com/codeinfra/codeinfra/internal/grpcchild"
)

// Run is the main function of a program or a component. It returns when codeinfra is done with it. If codeinfra did not
// start the process, it prints why and exits with status 2.
func Run(p Program) {
	if err := serve(p.Service()); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
}

func serve(s language.Service) error {
	socket := os.Getenv(language.SocketVariable)
	if socket == "" {
		return errors.New("this is a codeinfra program or component: run `codeinfra preview` in the program's folder")
	}
	return grpcchild.Serve(grpcchild.UntilHostEnds(), socket, &grpc.ServiceDesc{
		ServiceName: language.ServiceName,
		Methods: []grpc.MethodDesc{
			grpcchild.Unary("Run", s.Run), grpcchild.Unary("Construct", s.Construct), grpcchild.Unary("Call", s.Call),
		},
	}, func() {})
}

// Service returns the program's end of the protocol, for package sdktest. It is not part of the promised Go API.
func (p Program) Service() language.Service { return &service{program: p} }

type service struct {
	program Program

	mu sync.Mutex
	// components are the scopes that Construct has made. A CallRequest has an index.
	components []*Scope
}

func (v *service) Run(_ context.Context, request *language.Request) (*language.Result, error) {
	_, result := v.run(request)
	return result, nil
}

func (v *service) Construct(_ context.Context, request *language.Request) (*language.Result, error) {
	s, result := v.run(request)
	v.mu.Lock()
	defer v.mu.Unlock()
	result.Component, v.components = uint64(len(v.components)), append(v.components, s)
	return result, nil
}

func (v *service) run(request *language.Request) (*Scope, *language.Result) {
	s := &Scope{request: request, declared: &language.Declarations{}, methods: map[string]method{}}
	s.guard(func() {
		if err := v.program(s); err != nil {
			s.fail(startOf(v.program), "%v", err)
		}
	})
	declared := s.end()
	if fault := s.fault.Load(); fault != nil {
		return s, &language.Result{Kind: &language.Result_Error{Error: fault}}
	}
	return s, &language.Result{Kind: &language.Result_Declarations{Declarations: declared}}
}

func (v *service) Call(_ context.Context, request *language.CallRequest) (*language.CallResult, error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if request.GetComponent() >= uint64(len(v.components)) {
		return nil, errors.New("no such component was constructed")
	}
	value, fault := v.components[request.GetComponent()].call(request.GetMethod(), int(request.GetArguments()))
	if fault != nil {
		return &language.CallResult{Kind: &language.CallResult_Error{Error: fault}}, nil
	}
	return &language.CallResult{Kind: &language.CallResult_Value{Value: value}}, nil
}

// call returns what a method computes. An error without a position is the caller's fault.
func (s *Scope) call(name string, count int) (value *language.Expression, fault *language.Error) {
	m, found := s.methods[name]
	if !found {
		unknown := diag.Unknown(diag.Input, diag.Position{}, "method", name, slices.Collect(maps.Keys(s.methods)))
		return nil, &language.Error{Message: unknown.Error()}
	}
	if count != m.arguments {
		return nil, &language.Error{Message: fmt.Sprintf("the method %q takes %d arguments, not %d", name, m.arguments, count)}
	}
	arguments := make([]Expr, count)
	for i := range arguments {
		arguments[i] = Expr{s, &language.Expression{Kind: &language.Expression_Argument{Argument: uint32(i)}}, 1}
	}
	s.guard(func() { value = (&encoder{scope: s, at: m.at}).value(m.compute(arguments)) })
	if fault := s.fault.Load(); fault != nil {
		return nil, fault
	}
	if value.GetAt() == nil {
		value = &language.Expression{At: m.at, Kind: value.GetKind()}
	}
	return value, nil
}

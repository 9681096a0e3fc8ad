// Package language holds the messages and the service of schemas/language.v1.proto. Generating them needs buf on PATH.
//
// This package is not part of the promised Go API, and may change in any release.
package language

import "context"

//go:generate sh -c "cd ../../.. && buf generate --template schemas/buf.gen.yaml --path schemas/language.v1.proto"

const (
	// ServiceName is the full name of the gRPC service.
	ServiceName = "codeinfra.language.v1.Language"
	// SocketVariable tells a program that the host started where to listen.
	SocketVariable = "CODEINFRA_LANGUAGE_SOCKET"
)

// Service is a program or a component, in this process or in another. A fault in the user's code is an Error in the
// result; a returned error means that there is no answer.
type Service interface {
	Run(context.Context, *Request) (*Result, error)
	Construct(context.Context, *Request) (*Result, error)
	Call(context.Context, *CallRequest) (*CallResult, error)
}

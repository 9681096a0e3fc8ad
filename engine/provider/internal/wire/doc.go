// Package wire holds the messages of schemas/provider.proto. Generating them needs buf on PATH.
package wire

//go:generate sh -c "cd ../../../.. && buf generate --template schemas/buf.gen.yaml --path schemas/provider.proto"

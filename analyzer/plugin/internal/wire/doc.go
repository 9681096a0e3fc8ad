// Package wire holds the messages of schemas/analyzer.v1.proto. Generating them needs buf on PATH.
package wire

//go:generate sh -c "cd ../../../.. && buf generate --template schemas/buf.gen.yaml --path schemas/analyzer.v1.proto"

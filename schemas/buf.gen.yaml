# Run from the module's root; `go generate` does.
version: v2
inputs:
  - directory: schemas
plugins:
  - local: [go, run, google.golang.org/protobuf/cmd/protoc-gen-go]
    out: .
    opt: module=github.com/codeinfra/codeinfra

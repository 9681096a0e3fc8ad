.PHONY: build test test-quick test-go test-real test-race test-pulumi fuzz lint bench dist catalog bridge

build:
	CGO_ENABLED=0 go build -o bin/ ./cmd/...

# Release binaries and their checksums. PLATFORMS names some, such as linux/amd64.
dist:
	scripts/dist $(PLATFORMS)

# Generates the providers' catalogue from the current versions, and from earlier major versions.
catalog:
	current=$$(scripts/tools catalog-tools) && previous=$$(scripts/tools catalog-previous-tools) && oldest=$$(scripts/tools catalog-oldest-tools) && \
		go run ./tools/catalog -o analyzer/catalog -policies policies "$$current" "$$previous" "$$oldest"

# Generates the table of Pulumi's tokens from the providers' SDKs. It needs npm, and follows a change of the catalogue.
bridge:
	go run ./tools/bridge analyzer/bridge/mapping/table.txt

# Linters and tests build as codeinfra builds a Go pack, so that they all share what is compiled, and leave out debugging data.
CHECKS = lint test-quick test-go test-real test-race
$(CHECKS): export GOFLAGS := $(GOFLAGS) -trimpath -gcflags=all=-dwarf=false -ldflags=-w
$(CHECKS): export CGO_ENABLED = 0

# The compiler, the linters, tofu and the providers spend about a fifth of their time collecting garbage, unless they are given more memory.
lint test-go test-real test-race: export GOGC = 300

test: test-go test-real

# For use while editing. Go skips the packages that have not changed.
test-quick:
	go test -short -vet=off ./analyzer/... ./cmd/... ./engine/... ./internal/...

# Results are not cached, since Go cannot see what the binaries that tests build are made of. `make lint` has vet.
TEST_FLAGS = -count=1 -vet=off

# codeinfra paces its own collector unless GOGC is set, and these tests must run it as users do.
OWN_PACING = -exec "env -u GOGC"

# Needs only Go.
test-go:
	go test $(TEST_FLAGS) $(OWN_PACING) ./...

REAL_PACKAGES = $(sort $(dir $(shell grep -rl --include='*_test.go' '^func TestReal' .)))

# Runs the tests that need real tools. In CI, skipping them is a failure.
test-real:
	@if command -v micromamba >/dev/null; then \
		tools=$$(scripts/tools test-tools) && CODEINFRA_TOOLS=$$tools PATH="$$PATH:$$tools/bin" go test $(TEST_FLAGS) -timeout 18m -parallel 4 -tags realtools -run '^TestReal' $(REAL_PACKAGES); \
	else \
		echo "SKIPPED: the tests with the tools in scripts/test-tools.txt, because micromamba is not on PATH"; \
		test "$$CI" != true; \
	fi

# The packages in which goroutines share state. It needs a C compiler.
test-race: export CGO_ENABLED = 1
test-race:
	go test $(TEST_FLAGS) -race -short ./analyzer/pipeline ./analyzer/plan ./analyzer/plugin ./analyzer/rego ./engine ./engine/gate ./engine/state
	go test $(TEST_FLAGS) -race ./engine/provider ./engine/provider/relay
	go test $(TEST_FLAGS) -race -run 'Monorepo|Together' ./cmd/internal/check

fuzz:
	scripts/fuzz

# Runs our packs in the real Pulumi CLI. Its first build takes minutes, so this is no part of `test`.
PULUMI_CLI = $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/codeinfra/pulumi/pulumi
test-pulumi:
	tools=$$(scripts/tools pulumi-tools) && CODEINFRA_PULUMI="$$tools/bin/pulumi" go test -count=1 -tags pulumicli -run '^TestPulumiPreview' ./e2e
	go build -C tools/pulumi -o "$(PULUMI_CLI)" github.com/pulumi/pulumi/pkg/v3/cmd/pulumi
	CODEINFRA_PULUMI="$(PULUMI_CLI)" go test -count=1 -tags pulumicli -run '^TestPulumiCLI' ./e2e

# Measures codeinfra beside its peers; docs/performance.md has the figures. CASES names some of the cases.
bench: build
	tools=$$(scripts/tools bench-tools) && go run ./tools/bench -tools $$tools $(CASES)

# golangci-lint caches findings with the paths of the checkout that they came from, so each checkout needs its own cache.
lint: export GOLANGCI_LINT_CACHE = $(CURDIR)/.cache/golangci-lint
lint:
	go vet -tags realtools,pulumicli ./...
	for system in darwin windows; do go run -exec "env GOOS=$$system" ./tools/vet -test=false ./analyzer/... ./cmd/... ./engine/... ./internal/... || exit; done
	tools=$$(scripts/tools lint-tools) && $$tools/bin/golangci-lint run && REGAL_DISABLE_VERSION_CHECK=1 $$tools/bin/regal lint analyzer policies examples e2e tools/bench

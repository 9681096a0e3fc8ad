package goruntime

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/internal/language"
	"github.com/codeinfra/codeinfra/engine/program/definition"
	"github.com/codeinfra/codeinfra/engine/sdk"
)

func run(t *testing.T, options Options, request definition.Request) (*definition.Body, error) {
	t.Helper()
	r := New(options)
	body, err := r.Run(t.Context(), request)
	if closeErr := r.Close(); err == nil && closeErr != nil {
		return nil, closeErr
	}
	return body, err
}

func TestAProcess(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds a program")
	}
	if flags := os.Getenv("GOFLAGS"); !strings.Contains(flags, "-trimpath") {
		t.Setenv("GOFLAGS", flags+" -trimpath=false") // With it, nothing that is compiled already could be used again.
	}
	t.Setenv("CODEINFRA_PASSPHRASE", "withheld")
	var log strings.Builder
	options := Options{CacheDir: t.TempDir(), Log: &log}
	request := func(stack string) definition.Request {
		url := resource.Field{Name: "url", Value: resource.String("postgres://app:Zq81xVb02mLk@db/app")}
		return definition.Request{Root: "testdata", Folder: "faulty", Stack: stack, Config: resource.Map(url)}
	}

	body, err := run(t, options, request("prints"))
	if err != nil {
		t.Fatal(err)
	}
	if got := log.String(); !strings.HasSuffix(got, `[2J"" postgres://app:(sensitive)@db/app`+"\n") ||
		!strings.Contains(got, "component faulty: ") || strings.Contains(got, "\x1b") {
		t.Errorf("the log is %q", got)
	}
	a := body.Resources[0]
	owner := a.Properties.Items[0].Items[0]
	if got := fmt.Sprint(a.Key.At.Position(0), owner.At.Position(0)); got != "faulty/main.go:18 faulty/main.go:20" {
		t.Errorf("the resource and its tag are at %s", got)
	}

	t.Setenv("TZ", "UTC")
	before, _ := run(t, options, request("varies"))
	t.Setenv("TZ", "CET")
	if after, _ := run(t, options, request("varies")); before.Digest == after.Digest {
		t.Error("the digest misses what the same executable declares differently")
	}

	for _, c := range []struct{ stack, zone, want string }{
		{"panics", "", "faulty/main.go:25: panic: oops"},
		{"crashes", "", "its process ended (panic: elsewhere)"},
		{"exits", "", "faulty/Codeinfra.yaml: the Go code failed: its process ended (exit status 0)"},
		{"declares late", "", "after the Program has returned"},
		{"hangs", "", "it hangs"},
		{"", "never serves", "its main function must call sdk.Run"},
	} {
		t.Setenv("TZ", c.zone)
		limited := options
		if c.stack == "hangs" {
			limited.Timeout = 200 * time.Millisecond
		}
		if body, err := run(t, limited, request(c.stack)); body != nil || !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("expected %q, got %v and %v", c.want, body, err)
		}
	}
}

func TestCompileErrorsHaveTheirLineAndNoString(t *testing.T) {
	err := (&folder{name: "site"}).compileErrors(`# example.com/site
./main.go:5:2: "os" imported and not used
./main.go:9:23: cannot use "hunter\"2" (constant of type string) as sdk.Value value in map literal
./main.go:10:2: cannot use key (untyped string constant "hunter2222222222...) as sdk.Value value
../lib/lib.go:3:9: not enough return values
	have ()
	want (error)
go: updates to go.mod needed`)
	const want = `site/main.go:5: go build: "os" imported and not used
site/main.go:9: go build: cannot use (sensitive) (constant of type string) as sdk.Value value in map literal
site/main.go:10: go build: cannot use key (untyped string constant (sensitive)) as sdk.Value value
lib/lib.go:3: go build: not enough return values have () want (error)
site/Codeinfra.yaml: the Go code failed: go build: go: updates to go.mod needed`
	if err.Error() != want {
		t.Errorf("got\n%v", err)
	}
}

// tampered changes each request's answer.
type tampered struct {
	language.Service
	change func(*language.Request, *language.Result)
}

func (s tampered) Run(ctx context.Context, request *language.Request) (*language.Result, error) {
	result, err := s.Service.Run(ctx, request)
	s.change(request, result)
	return result, err
}

func runTampered(t *testing.T, config resource.Value, change func(*language.Request, *language.Result)) (*definition.Body, error) {
	t.Helper()
	p := sdk.Program(func(s *sdk.Scope) error {
		for _, i := range rand.Perm(20) {
			name := fmt.Sprint("r", i)
			s.Output(name, s.Local("l"+name, s.Resource(name, sdk.Resource{Type: "t_item"})))
			s.Moved("t_item.old"+name, "t_item."+name)
		}
		return nil
	})
	linked := map[string]language.Service{".": tampered{p.Service(), change}}
	return run(t, Options{Linked: linked}, definition.Request{Root: ".", Folder: ".", Config: config})
}

func TestAnAnswerThatIsNotUnderstoodIsRefused(t *testing.T) {
	for want, change := range map[string]func(*language.Request, *language.Result){
		"its answer is empty": func(_ *language.Request, r *language.Result) { r.Kind = nil },
		"a value is missing":  func(_ *language.Request, r *language.Result) { r.GetDeclarations().Locals[0].Value = nil },
		"a later SDK": func(_ *language.Request, r *language.Result) {
			r.GetDeclarations().Resources[3].ProtoReflect().SetUnknown(append(protowire.AppendTag(nil, 99, protowire.VarintType), 1))
		},
	} {
		if _, err := runTampered(t, resource.Null(), change); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("expected %q, got %v", want, err)
		}
	}
}

func TestNoSecretIsSentAndTheOrderOfDeclarationsDoesNotCount(t *testing.T) {
	users := resource.List(resource.String("admin"), resource.String("hunter2").AsSecret())
	config := resource.Map(resource.Field{Name: "users", Value: users})
	digests := map[string]bool{}
	for range 3 {
		body, err := runTampered(t, config, func(request *language.Request, _ *language.Result) {
			if request.GetConfig()["users"].GetSecret() == nil || strings.Contains(request.String(), "hunter2") {
				t.Errorf("the request is %v", request)
			}
		})
		if err != nil {
			t.Fatal(err)
		}
		digests[body.Digest] = true
	}
	if len(digests) != 1 {
		t.Errorf("the digests are %v", digests)
	}
}

package engine_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine"
	"github.com/codeinfra/codeinfra/engine/program/runtimes"
	"github.com/codeinfra/codeinfra/engine/provider"
	"github.com/codeinfra/codeinfra/engine/state"
)

// account is a provider in memory on which two resources can be one object. Each
// type has the properties `key` and `value`, and the computed `id` and `serial`:
//
//	role        key is a unique name, and its identity; deleting it deletes what is attached
//	volume      key is a unique name that neither its id nor an identity gives away
//	setting     a singleton with a new id for each create; a delete only turns it off
//	attachment  of the policy value to the role key, with a new id for each create
//	binding     the same, but updated in place
//	policy      the one policy of the role key, which a create overwrites; its id is the role's name
//	file        at the path key, which a create overwrites; its id is a hash of value
type account struct {
	*state.Memory

	mutex   sync.Mutex
	objects map[string]resource.Value
	serial  int
	calls   []string
	// crashIn, if positive, is the number of journal writes and changes after which nothing more happens.
	crashIn int
	crashed bool
}

// region is the account as one configured provider sees it.
type region struct {
	provider.Provider
	*account
	name string
}

var errCrash = errors.New("crashed")

func (a *account) event(happen func() error) error {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if a.crashed {
		return errCrash
	}
	a.crashIn--
	a.crashed = a.crashIn == 0
	return happen()
}

func (a *account) Begin(o state.Operation) error {
	return a.event(func() error { return a.Memory.Begin(o) })
}

func (a *account) Record(c state.Change) error {
	return a.event(func() error { return a.Memory.Record(c) })
}

func (a *account) Finish(o state.Operation, c state.Change) error {
	return a.event(func() error { return a.Memory.Finish(o, c) })
}

// location returns where an object is in account.objects.
func location(regionName, kind, key, value string) string {
	switch kind = strings.TrimPrefix(kind, "cloud_"); kind {
	case "setting":
		key = ""
	case "file":
		key = path.Clean(key)
	case "attachment", "binding":
		key += "/" + value
	}
	return regionName + " " + kind + " " + key
}

func (r *region) locate(kind string, v resource.Value) string {
	return location(r.name, kind, text(v, "key"), text(v, "value"))
}

func isAttached(kind string) bool {
	return slices.Contains([]string{"cloud_attachment", "cloud_binding", "cloud_policy"}, kind)
}

func (*region) Conform(_ context.Context, _ provider.Schema, inputs resource.Value) (resource.Value, error) {
	return inputs, nil
}

// Configure takes the region from the configuration or, as from a file of the user's, from the environment.
func (r *region) Configure(_ context.Context, config resource.Value) error {
	r.name = text(config, "region") + os.Getenv("CLOUD_REGION") + os.Getenv("UNSEEN_BY_THE_ENGINE")
	return nil
}

func (*region) Stop(context.Context) error { return nil }
func (*region) Close() error               { return nil }

func (*region) Upgrade(_ context.Context, _ string, stored provider.Object) (provider.Object, error) {
	if !stored.Identity.Value.IsNull() {
		stored.Identity.Required = []string{"key"}
	}
	return stored, nil
}

func (r *region) Read(_ context.Context, kind string, prior provider.Object) (provider.Object, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	found, exists := r.objects[r.locate(kind, prior.Value)]
	switch {
	case kind == "cloud_setting" && !exists:
		prior.Value = with(prior.Value, "value", resource.String("off"))
	case !exists,
		kind == "cloud_file" && text(found, "value") != text(prior.Value, "value"),
		kind == "cloud_volume" && text(found, "id") != text(prior.Value, "id"):
		return provider.Object{}, nil
	default:
		for _, attribute := range []string{"value", "serial"} {
			prior.Value = with(prior.Value, attribute, resource.String(text(found, attribute)))
		}
	}
	return prior, nil
}

func (*region) Plan(_ context.Context, kind string, prior provider.Object, config resource.Value) (*provider.Change, error) {
	change := &provider.Change{Type: kind, Prior: prior, Config: config, Planned: config}
	if config.IsNull() {
		return change, nil
	}
	for _, attribute := range []string{"id", "serial"} {
		computed, exists := prior.Value.Field(attribute)
		if !exists {
			computed = resource.Unknown(resource.Pending{})
		}
		change.Planned = with(change.Planned, attribute, computed)
	}
	for _, attribute := range []string{"key", "value"} {
		old, exists := prior.Value.Field(attribute)
		if now, _ := config.Field(attribute); exists && !old.Equal(now) && kind != "cloud_setting" && kind != "cloud_binding" {
			change.RequiresReplace = append(change.RequiresReplace, resource.Path{resource.Key(attribute)})
		}
	}
	return change, nil
}

func (r *region) Apply(_ context.Context, permit pipeline.Permit, address plan.Address, change *provider.Change) (provider.Object, error) {
	if err := permit.Covers(address, change.Prior.Value, change.Planned); err != nil || change.Config.HasUnknown() {
		panic(fmt.Sprint("a call without a permit or with an unknown: ", err, change.Config))
	}
	object := change.Prior
	err := r.event(func() error {
		action := "create "
		if !change.Prior.Value.IsNull() {
			action = "update "
			r.remove(change.Type, change.Prior.Value)
		}
		if change.Planned.IsNull() {
			r.calls, object = append(r.calls, "delete "+shortName(address)), provider.Object{}
			return nil
		}
		r.calls = append(r.calls, action+shortName(address))
		made, err := r.put(change.Type, change.Planned)
		if err == nil {
			object = made
		}
		return err
	})
	return object, err
}

// shortName returns an address without its type and the word "module".
func shortName(address plan.Address) string {
	return strings.ReplaceAll(address.QualifiedName(), "module.", "")
}

// ReadData gives back the configuration.
func (*region) ReadData(_ context.Context, _ string, config resource.Value, _ bool) (resource.Value, error) {
	return config, nil
}

func (r *region) remove(kind string, v resource.Value) {
	at := r.locate(kind, v)
	if kind == "cloud_volume" && text(r.objects[at], "id") != text(v, "id") {
		return
	}
	if delete(r.objects, at); kind == "cloud_role" {
		maps.DeleteFunc(r.objects, func(at string, other resource.Value) bool {
			return isAttached("cloud_"+strings.Fields(at)[1]) && text(other, "key") == text(v, "key")
		})
	}
}

func (r *region) put(kind string, v resource.Value) (object provider.Object, err error) {
	at, key := r.locate(kind, v), text(v, "key")
	existing, exists := r.objects[at]
	if exists && (kind == "cloud_role" || kind == "cloud_volume") {
		return object, errors.New("the name is taken")
	}
	if _, hasRole := r.objects[location(r.name, "role", key, "")]; isAttached(kind) && !hasRole {
		return object, errors.New("there is no such role")
	}
	r.serial++
	id, serial := fmt.Sprint("id-", r.serial), fmt.Sprint(r.serial)
	switch kind {
	case "cloud_role":
		object.Identity = provider.Identity{
			Value: resource.Map(resource.Field{Name: "key", Value: resource.String(key)}), Required: []string{"key"},
		}
	case "cloud_policy":
		id = key
	case "cloud_file":
		id = fmt.Sprintf("hash%x", text(v, "value"))
	}
	if exists {
		serial = text(existing, "serial")
	}
	for attribute, computed := range map[string]string{"id": id, "serial": serial} {
		if planned, _ := v.Field(attribute); planned.IsUnknown() {
			v = with(v, attribute, resource.String(computed))
		}
	}
	object.Value, r.objects[at] = v, v
	return object, nil
}

// stack is an account and a program's folder, from one run to the next.
type stack struct {
	*testing.T
	*account
	packs   []*pipeline.Pack
	dir     string
	config  string
	history string
	// previewed is the plan of the last run.
	previewed *plan.Plan
}

func newStack(t *testing.T, packs []*pipeline.Pack) *stack {
	t.Helper()
	empty := &account{Memory: state.NewMemory(&state.Snapshot{Project: "test", Stack: "dev"}), objects: map[string]resource.Value{}}
	return &stack{T: t, account: empty, packs: packs, dir: t.TempDir(), config: "region: north"}
}

// run deploys resources, which are YAML. The error is nil only where the command would exit 0.
func (s *stack) run(request engine.Request, resources ...string) error {
	source := "name: test\nproviders: {cloud: {source: test/cloud, config: {" + s.config + "}}}\nresources:\n  " +
		strings.Join(resources, "\n  ") + "\n"
	if err := os.WriteFile(filepath.Join(s.dir, "Codeinfra.yaml"), []byte(source), 0o600); err != nil {
		s.Fatal(err)
	}
	s.calls = nil
	loaded, err := runtimes.Load(context.Background(), s.dir, runtimes.Options{Stack: "dev"})
	if err != nil {
		return err
	}
	e := &engine.Engine{Program: loaded, Packs: s.packs, Parallel: 3, Plugins: map[string]engine.Plugin{
		"cloud": {
			Source: "test/cloud", Start: func(context.Context) (provider.Provider, error) { return &region{account: s.account}, nil },
		},
	}}
	if request.Mode == "" {
		request.Mode = plan.ModeNormal
	}
	proposal := e.Preview(s.Context(), s.Snapshot(), request)
	judged := proposal.Judgement
	s.previewed = proposal.Plan
	if proposal.Allowed() {
		judged = e.Apply(s.Context(), proposal, s.account).Judgement
	}
	if err = judged.Err; err == nil && judged.Result.Refused() {
		err = errors.New("refused by a policy")
	}
	s.history += fmt.Sprintf("--- %+v\n%scalls: %q\nerror: %v\n", request, source, s.calls, err)
	return err
}

package stackstate

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/catalog"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/cmd/internal/cachedir"
	"github.com/codeinfra/codeinfra/cmd/internal/providers"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/program/runtimes"
	"github.com/codeinfra/codeinfra/engine/provider"
	"github.com/codeinfra/codeinfra/engine/provider/install"
	"github.com/codeinfra/codeinfra/engine/state"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// Import adopts the managed resources of a Terraform or OpenTofu state file, all or none.
func (s State) Import(ctx context.Context, file string) ([]string, error) {
	read, err := readTfstate(file)
	if err != nil {
		return nil, err
	}
	objects := read.objects
	if len(objects) == 0 {
		return nil, diag.Errorf(diag.Input, diag.Position{File: file}, "the state file has no managed resources")
	}
	if s.program.IsPartial {
		options := runtimes.Options{Stack: s.at.Stack, Keys: s.at.Keys, CacheDir: cachedir.Optional(), Log: os.Stderr}
		source, err := runtimes.Load(ctx, s.at.Dir, options)
		if err != nil {
			return nil, err
		}
		s.program = source.Describe()
	}
	if err := s.markBySchema(ctx, objects); err != nil {
		return nil, err
	}
	read.markSecrets()
	return s.edit(ctx, func(journal state.Journal, before stateView) ([]string, error) {
		names := nameImports(objects, s.program, before.Resources)
		imported, err := s.convert(objects, names)
		if err != nil {
			return nil, err
		}
		after := viewOf(&state.Snapshot{Resources: slices.Concat(before.Resources, imported), Outputs: before.Outputs})
		var clashes []error
		for _, r := range imported {
			_, tracked := before.tracked(r.ID)
			if _, inFlight := before.operationOn(r.ID); tracked || inFlight {
				clashes = append(clashes,
					diag.Errorf(diag.Config, diag.Position{}, "%s is in the state already, so nothing was imported", after.label(r.ID)))
			}
		}
		if len(clashes) > 0 {
			return nil, errors.Join(clashes...)
		}
		change := state.Change{Put: imported, Outputs: s.importOutputs(read.outputs, before.Outputs)}
		return after.describeImport(objects, imported, names), journal.Record(change)
	})
}

// importOutputs returns the file's outputs that the program declares, or null if there are none to store. A stack keeps the outputs
// that it has. Without a key, the secret ones are left to the first `up`.
func (s State) importOutputs(outputs []resource.Field, stored resource.Value) resource.Value {
	outputs = slices.DeleteFunc(outputs, func(output resource.Field) bool {
		return !slices.Contains(s.program.Outputs, output.Name) || state.NeedsKey(output.Value) && !s.at.Keys.Available()
	})
	if len(outputs) == 0 || stored.Len() > 0 {
		return resource.Null()
	}
	return resource.Map(outputs...)
}

// markBySchema marks the sensitive values of the types that the embedded catalogue lacks, by asking the program's
// providers for their schemas.
func (s State) markBySchema(ctx context.Context, objects []tfstateObject) error {
	for _, p := range s.program.Providers {
		var values []provider.StoredValue
		for i, object := range objects {
			if !object.isMarked && !catalog.Has(catalog.Resource, object.step.Address.Type) &&
				isSameSource(p.Source, object.step.Provider.Source) {
				values = append(values, provider.StoredValue{Type: object.step.Address.Type, Value: &objects[i].value})
				objects[i].isMarked = true
			}
		}
		if len(values) == 0 {
			continue
		}
		launch, err := s.launchOf(ctx, p)
		if err == nil {
			err = provider.MarkSensitive(ctx, launch, values)
		}
		if err != nil {
			return diag.Errorf(diag.Config, diag.Position{},
				"nothing was imported, since only the provider can say what is sensitive in %s: %v", values[0].Type, err)
		}
	}
	return nil
}

func (s State) launchOf(ctx context.Context, p *program.Provider) (provider.Launch, error) {
	address, err := install.ParseSource(p.Source)
	if err != nil {
		return provider.Launch{}, err
	}
	if running, err := provider.Reattached(address.String()); err != nil || running {
		return provider.Launch{Source: address.String()}, err
	}
	finder, err := providers.Options{}.Finder(s.at.Dir)
	if err != nil {
		return provider.Launch{}, err
	}
	installed, err := finder.Find(ctx, []install.Requirement{{Source: p.Source, Version: p.Version}})
	binary := installed[p.Source]
	return provider.Launch{Source: binary.Source, Executable: binary.Executable, Checksum: binary.Checksum}, err
}

// isSameSource reports whether two source addresses name one provider. The two public registries count as one.
func isSameSource(a, b string) bool {
	first, errA := install.ParseSource(a)
	second, errB := install.ParseSource(b)
	return errA == nil && errB == nil && anyPublicRegistry(first) == anyPublicRegistry(second)
}

// convert returns the state's resource for each object, in the same order.
func (s State) convert(objects []tfstateObject, names importNames) ([]state.Resource, error) {
	var imported []state.Resource
	var errs []error
	failed := map[plan.Provider]bool{}
	for _, object := range objects {
		source := object.step.Address
		address := names.addresses[sourceOf(object)]
		address.Key = source.Key
		r := state.Resource{
			ID:    state.ID{Address: address, Deposed: object.step.Options.Deposed},
			Value: object.value, SchemaVersion: object.SchemaVersion, Private: object.Private,
			Dependencies: names.dependencies(object.Dependencies, program.NameOf(address)), Tainted: object.Status == "tainted",
		}
		declaredProvider := ""
		if declared := names.declarationOf(address); declared != nil {
			// A destroy straight after the import must respect these.
			r.Protect, r.RetainOnDelete, declaredProvider = declared.Protect, declared.RetainOnDelete, declared.Provider
		}
		var err error
		r.Provider, r.ProviderSource, err = importProvider(s.program.Providers, object.step.Provider, declaredProvider)
		if err != nil && !failed[object.step.Provider] {
			failed[object.step.Provider] = true
			errs = append(errs, fmt.Errorf("cannot import %s.%s: %w", source.Type, source.Name, err))
		}
		imported = append(imported, r)
	}
	return imported, errors.Join(errs...)
}

// importProvider chooses the program's provider for an object, among those with the source that the object used.
// declared is the provider of the program's resource of that name, if any. It does not guess for an alias, which may
// stand for another region or account.
func importProvider(providers []*program.Provider, used plan.Provider, declared string) (name, source string, err error) {
	wanted, err := install.ParseSource(used.Source)
	if err != nil {
		return "", "", err
	}
	sources := map[string]string{}
	for _, p := range providers {
		if address, err := install.ParseSource(p.Source); err == nil && anyPublicRegistry(address) == anyPublicRegistry(wanted) {
			name, sources[p.Name] = p.Name, address.String()
		}
	}
	switch {
	case len(sources) == 0:
		return "", "", fmt.Errorf("the program has no provider with the source %s", used.Source)
	case sources[declared] != "" && strings.Contains(declared, "."): // It is a component's own.
		name = declared
	case sources[declared] != "" && declared == wanted.Type+"_"+used.Alias: // `convert` names an alias so if its own name is taken.
		name = declared
	case sources[used.Alias] != "":
		name = used.Alias
	case sources[declared] != "":
		name = declared
	case used.Alias != "":
		return "", "", fmt.Errorf("it uses the alias %q of %s; give the program a provider of that name", used.Alias, used.Source)
	case sources[wanted.Type] != "":
		name = wanted.Type
	case len(sources) > 1:
		return "", "", fmt.Errorf("the program has several providers with the source %s; name the default one %q", used.Source, wanted.Type)
	}
	return name, sources[name], nil
}

// anyPublicRegistry drops the host of an address if it is Terraform's or OpenTofu's registry.
func anyPublicRegistry(address install.Address) install.Address {
	if address.Host == "registry.terraform.io" || address.Host == "registry.opentofu.org" {
		address.Host = ""
	}
	return address
}

// describeImport returns the lines that list the renamed objects, and warn of those that the program does not declare.
func (v stateView) describeImport(objects []tfstateObject, imported []state.Resource, names importNames) []string {
	var renamed, undeclared []string
	for i, r := range imported {
		line := "  " + v.label(r.ID)
		source := sourceOf(objects[i])
		source.Key = r.Address.Key
		if source != r.Address {
			line += ", from " + v.masker.Mask(source.String())
		}
		if names.declarationOf(r.Address) == nil {
			undeclared = append(undeclared, line)
		} else if source != r.Address {
			renamed = append(renamed, line)
		}
	}
	lines := []string{fmt.Sprintf("Objects imported: %d", len(imported))}
	if len(renamed) > 0 {
		lines = append(append(lines, "These have new names, which the program declares:"), renamed...)
	}
	if len(undeclared) > 0 {
		lines = append(append(lines, "Warning: the program does not declare these, so `codeinfra up` would delete them:"), undeclared...)
		lines = append(lines, "Declare each under that name, or forget it with `codeinfra state rm`.")
	}
	return lines
}

package config

import (
	"cmp"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/catalog"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// Provider is one provider configuration of a plan.
type Provider struct {
	// Module is empty at the root. LocalName is such as "aws" or "aws.west".
	Module, LocalName string
	// Name is the local name without the alias. Source is empty in old plans.
	Name, Source, Alias string
	// Constraint is the version constraint, or empty.
	Constraint string
	// Arguments is a map, in which what the facts at hand do not settle is pending.
	Arguments resource.Value
	// Config is nil where the HCL is not at hand. Its paths start with "config".
	Config plan.Configuration
}

// providerMeta are the names in a provider block that are for Terraform itself.
var providerMeta = []string{"alias", "version", byForEach}

// Providers returns the provider configurations, the root module's first. A
// module's mention of a provider that it inherits is not one.
func (e *Evaluator) Providers() []Provider {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	var atRoot, inModules []Provider
	for _, key := range slices.Sorted(maps.Keys(e.declared.Providers)) {
		switch declared := e.declared.Providers[key]; {
		case declared.Module == "":
			atRoot = append(atRoot, e.root.provider(declared))
		case declared.Expressions.Len() > 0:
			inModules = append(inModules, e.scopeAt(declared.Module).provider(declared))
		case !e.inherits(declared):
			inModules = append(inModules, declared.with(resource.Map()))
		}
	}
	return append(atRoot, inModules...)
}

// inherits reports whether a module above the provider's configures the same provider.
func (e *Evaluator) inherits(inner declaredProvider) bool {
	for _, outer := range e.declared.Providers {
		above := outer.Module == "" || strings.HasPrefix(inner.Module, outer.Module+".")
		if above && cmp.Or(outer.Source, outer.Name) == cmp.Or(inner.Source, inner.Name) {
			return true
		}
	}
	return false
}

func (p declaredProvider) with(arguments resource.Value) Provider {
	return Provider{Module: p.Module, LocalName: p.localName(), Name: p.Name, Source: p.Source, Alias: p.Alias, Constraint: p.Constraint, Arguments: arguments}
}

// provider evaluates a provider block of s, which is nil if the plan lacks the module.
func (s *scope) provider(declared declaredProvider) Provider {
	if s == nil {
		return declared.with(resource.Unknown(resource.Pending{MaybeUnset: true}))
	}
	e := s.environment(nil, resource.Null())
	var written *sourceBlock
	if s.module.source != nil {
		written = s.module.source.providers[declared.localName()]
	}
	// With for_each, one block stands for several configurations.
	if written == nil || written.attribute(byForEach) != nil || bodyDifference(declared.Expressions, written.body, providerMeta) != "" {
		return declared.with(settled(e.bodyFromJSON(declared.Expressions)))
	}
	body := e.bodyFromSource(written.body)
	for _, name := range providerMeta {
		delete(body.fields, name)
	}
	provider := declared.with(settled(body))
	provider.Config = writtenBlock{written, &object{fields: map[string]*slot{"config": filled(body)}}}
	return provider
}

// defaultTagsOf returns the default tags of a provider configuration, which are unknown unless its HCL shows them.
func (e *Evaluator) defaultTagsOf(key string) resource.Value {
	tags, found := e.defaultTags[key]
	if !found {
		tags = resource.Unknown(resource.Pending{})
		if declared, isDeclared := e.declared.Providers[key]; !isDeclared {
			tags = resource.Null()
		} else if arguments := e.scopeAt(declared.Module).provider(declared).Arguments; !arguments.IsUnknown() {
			tags, _ = resource.Path{resource.Key("default_tags"), resource.Index(0), resource.Key("tags")}.Get(arguments)
			tags = asPlanned(tags, &catalog.Type{Kind: catalog.Map, Element: &catalog.Type{Kind: catalog.String}}, resource.Unknown(resource.Pending{}))
			if _, ignores := arguments.Field("ignore_tags"); ignores {
				tags = resource.Unknown(resource.Pending{})
			}
		}
		if !tags.IsUnknown() {
			tags = e.withTagsFromEnvironment(key, tags)
		}
		e.defaultTags[key] = tags
	}
	return tags
}

// withTagsFromEnvironment adds the default tags that only the provider's new resources show, which it takes from TF_AWS_DEFAULT_TAGS_*.
// If none shows any, though this process has such a variable, the tool may have had it too, and the tags are unknown.
func (e *Evaluator) withTagsFromEnvironment(key string, written resource.Value) resource.Value {
	tags := maps.Collect(written.Fields())
	for _, i := range e.all {
		if i.declared == nil || i.declared.ProviderKey != key || !i.Step.Action.Creates() {
			continue
		}
		all, _ := i.Object.RawAttribute("tags_all")
		own, _ := i.Object.RawAttribute("tags")
		for name, tag := range all.Fields() {
			_, isDefault := tags[name]
			if _, isOwn := own.Field(name); !isOwn && !isDefault && !own.IsUnknown() {
				tags[name] = tag
			}
		}
	}
	setsTag := func(variable string) bool { return strings.HasPrefix(variable, "TF_AWS_DEFAULT_TAGS_") }
	if len(tags) == written.Len() && slices.ContainsFunc(os.Environ(), setsTag) {
		return resource.Unknown(resource.Pending{})
	}
	var fields []resource.Field
	for name, tag := range tags {
		fields = append(fields, resource.Field{Name: name, Value: tag})
	}
	return resource.Map(fields...)
}

// writtenBlock is the plan.Configuration of a declaration. Its body is shaped like the step's properties, and is only read.
type writtenBlock struct {
	block *sourceBlock
	body  *object
}

// Assigns implements plan.Configuration. No provider has added to the value.
func (writtenBlock) Assigns(resource.Path) plan.Answer { return plan.Yes }

// Origin implements plan.Configuration. No link starts at a declaration.
func (writtenBlock) Origin(resource.Path) plan.Origin { return plan.Origin{Anything: true} }

// Locate implements plan.Configuration.
func (w writtenBlock) Locate(path resource.Path) (plan.Location, bool) {
	nearest := w.block.header
	var at value = w.body
	for _, s := range path {
		next := slotAt(at, s)
		if next == nil {
			break
		}
		if at = next.value; next.at.Filename != "" {
			nearest = next.at
		}
	}
	return w.block.module.location(nearest), true
}

// slotAt returns the element that s selects, or nil. A name applied to a list looks into its first item.
func slotAt(container value, s resource.Segment) *slot {
	switch v := container.(type) {
	case *object:
		return v.fields[s.Name()]
	case *list:
		if i, isIndex := s.Position(); isIndex && i < len(v.items) {
			return v.items[i]
		} else if !isIndex && len(v.items) > 0 {
			return slotAt(v.items[0].value, s)
		}
	}
	return nil
}

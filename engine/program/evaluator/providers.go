package evaluator

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/program/definition"
	"github.com/codeinfra/codeinfra/engine/program/internal/expr"
	"github.com/codeinfra/codeinfra/internal/constraint"
	"github.com/codeinfra/codeinfra/internal/diag"
)

var providerSource = regexp.MustCompile(`^([A-Za-z0-9][\w.:-]*/)?([A-Za-z0-9][\w-]*/)?[A-Za-z0-9][\w-]*$`)

// providerInstance is one configured instance of a provider.
type providerInstance struct {
	program.Provider
	node
	owner *component
	// config is nil if none is given.
	config *expression
}

// compileProviders fills m.providers: the caller's, those that the call passes, and the component's own entries.
func (c *compiler) compileProviders(m *component) {
	var passed map[string]passedProvider
	if m.call != nil {
		passed = m.call.passed
		maps.Copy(m.providers, m.call.owner.providers)
	}
	for _, name := range names(passed) {
		c.passProvider(m, name, passed[name])
	}
	var own []*definition.Provider
	for _, written := range m.definition.Providers {
		c.checkProvider(written)
		switch name := written.Name; {
		case m.call != nil && written.Config == nil:
			c.requireProvider(m, written)
		case m.isRepeated():
			c.failf(name.At, "%s has count or forEach on a call, so its provider %q cannot have a config", m.address, name.Text).
				withHint("configure the provider in the program, and pass it with options.providers")
			fallthrough
		default:
			m.providers[name.Text], own = c.addProvider(m, written), append(own, written)
		}
	}
	// A configuration may call the functions of any of them.
	for _, written := range own {
		p := m.providers[written.Name.Text]
		p.config = c.compileMap(written.Config, referenceScope{owner: m})
		p.useAll(p.config)
	}
}

func (c *compiler) checkProvider(written *definition.Provider) {
	c.checkName(written.Name)
	switch name, source := written.Name, written.Source; {
	case source.Text == "":
		c.failf(name.At, "the provider %q has no source", name.Text).withHint("add one, such as `source: hashicorp/%s`", name.Text)
	case !providerSource.MatchString(source.Text):
		c.failf(source.At, "%q is not a provider's address", source.Text).withHint("expected [HOST/]NAMESPACE/TYPE")
	}
	if _, ok := constraint.Parse(written.Version.Text); !ok {
		c.failf(written.Version.At, "%q is not a version constraint", written.Version.Text).withHint(`write one such as "~> 3.6"`)
	}
}

func (c *compiler) addProvider(m *component, written *definition.Provider) *providerInstance {
	name := m.label(written.Name.Text)
	p := &providerInstance{
		Provider: program.Provider{Name: name, Module: m.address, Source: written.Source.Text, Version: written.Version.Text},
		node:     node{label: "provider " + name, at: written.Name.At}, owner: m,
	}
	c.providers[name], c.description.Providers = p, append(c.description.Providers, &p.Provider)
	return p
}

// passedProvider is one entry of a call's option providers.
type passedProvider struct {
	*providerInstance
	place definition.Place
}

// passProvider gives one of the caller's providers a name in the component. It refuses a name that nothing in the component could
// use, since after such a typo the resources would go to the inherited provider.
func (c *compiler) passProvider(m *component, name string, passed passedProvider) {
	known := append(names(m.call.owner.providers), path.Base(passed.Source))
	for _, written := range m.definition.Providers {
		if known = append(known, written.Name.Text); written.Name.Text == name && written.Config != nil {
			c.failf(passed.place, "the component %s configures its provider %q itself", m.folder, name)
		}
	}
	if !slices.Contains(known, name) {
		slices.Sort(known)
		c.fail(passed.place, expr.FailUnknown("provider of "+m.folder, name, slices.Compact(known)))
	}
	m.providers[name] = passed.providerInstance
}

// requireProvider finds the instance for a component's entry without a config, and adds the entry's version constraint to it.
func (c *compiler) requireProvider(m *component, written *definition.Provider) {
	name, source := written.Name.Text, written.Source.Text
	p := m.providers[name]
	if p == nil && name == path.Base(source) {
		switch matching := m.providersWith(names(m.providers), name); {
		case len(matching) == 1:
			p = m.providers[matching[0]]
		case len(matching) == 0 && c.implied[name] == nil && c.providers[name] == nil:
			c.implied[name] = c.addProvider(c.root, written)
			fallthrough
		case len(matching) == 0:
			p = c.implied[name]
		}
	}
	switch {
	case p == nil:
		c.failf(m.call.at, "the component %s needs the provider %q", m.folder, name).
			withHint("pass one with `options: {providers: {%s: NAME}}`", name)
		p = &providerInstance{Provider: program.Provider{Source: source}}
	case !isSameSource(p.Source, source):
		c.failf(m.call.at, "the component %s needs %s as its provider %q, and gets %s", m.folder, source, name, p.Source)
	case p.Version == "":
		p.Version = written.Version.Text
	case written.Version.Text != "" && !strings.Contains(", "+p.Version+",", ", "+written.Version.Text+","):
		p.Version += ", " + written.Version.Text
	}
	m.providers[name] = p
}

// isSameSource reports whether two addresses can mean one provider. Either may leave out the host, and the namespace hashicorp.
func isSameSource(a, b string) bool {
	parts := func(source string) []string {
		if !strings.Contains(source, "/") {
			source = "hashicorp/" + source
		}
		return strings.Split(strings.ToLower(source), "/")
	}
	x, y := parts(a), parts(b)
	shared := min(len(x), len(y))
	return slices.Equal(x[len(x)-shared:], y[len(y)-shared:])
}

// providersWith returns those of the names whose provider's source ends in a type, and one name for each instance.
func (m *component) providersWith(candidates []string, providerType string) (matching []string) {
	seen := map[*providerInstance]bool{}
	for _, name := range candidates {
		if p := m.providers[name]; path.Base(p.Source) == providerType && !seen[p] {
			seen[p], matching = true, append(matching, name)
		}
	}
	return matching
}

// chooseProviders sets the provider of each resource that names none: its parent's, if that serves the resource's type,
// and otherwise the default for the type.
func (c *compiler) chooseProviders() {
	visited := map[*declaration]bool{}
	var choose func(*declaration)
	choose = func(d *declaration) {
		if d.provider != nil || visited[d] {
			return
		}
		visited[d] = true
		prefix := typePrefix(d.Address.Type)
		if d.parent != nil {
			choose(d.parent)
			if p := d.parent.provider; p != nil && (path.Base(p.Source) == prefix || typePrefix(d.parent.Address.Type) == prefix) {
				d.provider = p
				return
			}
		}
		d.provider = c.defaultProvider(d, prefix)
	}
	for _, d := range c.declared {
		if d.isCall() {
			continue
		}
		if choose(d); d.provider != nil {
			d.Provider = d.provider.Name
			d.use(&d.provider.node)
		}
	}
}

// defaultProvider returns the provider that is named prefix, or else the only one whose source ends in prefix. Those that the
// component lists come before those that it only inherits. If there is none, it records an error and returns nil.
func (c *compiler) defaultProvider(d *declaration, prefix string) *providerInstance {
	m := d.owner
	if p := m.providers[prefix]; p != nil {
		return p
	}
	var listed, known []string
	for _, written := range m.definition.Providers {
		listed = append(listed, written.Name.Text)
	}
	for _, name := range names(m.providers) {
		known = append(known, name, path.Base(m.providers[name].Source))
	}
	matching := m.providersWith(listed, prefix)
	if len(matching) == 0 {
		matching = m.providersWith(names(m.providers), prefix)
	}
	switch closest, found := diag.Closest(prefix, known); {
	case len(matching) == 1:
		return m.providers[matching[0]]
	case len(matching) > 1:
		c.failf(d.at, "several providers could deploy %q", d.key()).
			withHint("set options.provider to one of: %s", strings.Join(matching, ", "))
	case found:
		c.failf(d.at, "there is no provider %q for the type %s", prefix, d.Address.Type).
			withHint("%s", diag.Suggest(prefix, []string{closest}))
	default:
		c.failf(d.at, "there is no provider %q for the type %s", prefix, d.Address.Type).
			withHint("add it under providers, such as `%s: {source: hashicorp/%[1]s}`", prefix)
	}
	return nil
}

// typePrefix returns the provider's part of a type's name, such as aws of aws_s3_bucket.
func typePrefix(resourceType string) string {
	prefix, _, _ := strings.Cut(resourceType, "_")
	return prefix
}

// hasProvider reports whether a provider has the name in the component, even before its providers are compiled.
func (m *component) hasProvider(name string) bool {
	listed := slices.ContainsFunc(m.definition.Providers, func(p *definition.Provider) bool { return p.Name.Text == name })
	return listed || m.providers[name] != nil || m.call != nil && m.call.owner.providers[name] != nil
}

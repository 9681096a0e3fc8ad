package yamlruntime

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource/yamldoc"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/program/internal/yamlfield"
	"github.com/codeinfra/codeinfra/internal/constraint"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// parsedProgram is Codeinfra.yaml, parsed and checked. Nothing changes it once Load has returned.
type parsedProgram struct {
	description program.Description
	text        *sourceText
	config      map[string]*configDeclaration
	providers   map[string]*providerDeclaration
	resources   map[string]*declaration
	outputs     *valueNode
}

// providerDeclaration is one entry of the providers section. Its config is nil if none is given.
type providerDeclaration struct {
	program.Provider
	config *valueNode
}

// declaration is one entry of the resources or the data section. A valueNode is nil if its key is not given.
type declaration struct {
	Name, Type, Provider string
	Data                 bool
	Dependencies         []string
	Options              declaredOptions
	// key is the entry's name in the file, where errors about the whole resource point.
	key                                  yamldoc.Node
	properties, count, forEach, importID *valueNode
	// uses holds the names of its dependencies, apart from those that come from its provider.
	uses map[string]bool
	// options keeps the options as written until inheritOptions has seen which are given.
	options map[string]yamldoc.Node
}

// declaredOptions are a declaration's options, with other resources named as in the file.
type declaredOptions struct {
	program.Options
	Parent, DeletedWith string
	Aliases             []plan.Address
	InstanceAliases     map[string]plan.Address
}

func (d *declaration) address(key string) plan.Address {
	return plan.Address{Data: d.Data, Type: d.Type, Name: d.Name, Key: key}
}

// parser builds a parsedProgram. Errors about the YAML's structure are recorded in the document, and others in errs.
type parser struct {
	*parsedProgram
	// declared lists the resources and then the data sources, in the order of the file.
	declared []*declaration
	// aliases has the name of the resource that claims each earlier address.
	aliases map[plan.Address]string
	errs    []*diag.Error
	// size is how much of maxProgramSize has been used.
	size int
}

var (
	reservedNames  = []string{"config", "data", "count", "each", "stack", "path", "true", "false", "null", "for"}
	providerSource = regexp.MustCompile(`^([A-Za-z0-9][\w.:-]*/)?([A-Za-z0-9][\w-]*/)?[A-Za-z0-9][\w-]*$`)
)

// parse reads a program, and returns all the errors that it finds, in the order of their lines.
func parse(text []byte) (*parsedProgram, error) {
	p := &parser{aliases: map[plan.Address]string{}, parsedProgram: &parsedProgram{
		text:      newSourceText(text),
		config:    map[string]*configDeclaration{},
		providers: map[string]*providerDeclaration{},
		resources: map[string]*declaration{},
	}}
	document := yamldoc.Parse(text, diag.Position{File: program.FileName}, diag.Input)
	if document.Err() == nil {
		p.readProgram(document.Root())
	}
	// Each pass relies on the one before it, and would only repeat that one's errors.
	for _, pass := range []func(){p.chooseProviders, p.order} {
		if document.Err() == nil && len(p.errs) == 0 {
			pass()
		}
	}
	if err := p.text.report(append(diag.Split(document.Err()), p.errs...)); err != nil {
		return nil, err
	}
	return p.parsedProgram, nil
}

func (p *parser) readProgram(root yamldoc.Node) {
	fields := root.Fields("key", "formatVersion", "name", "description", "backend", "providers", "config", "resources", "data", "outputs")
	if backend := fields["backend"]; backend.Exists() {
		p.hideLines(backend) // It may have a password, by mistake.
		p.description.Backend = yamlfield.Backend(backend)
	}
	yamlfield.CheckFormatVersion(fields["formatVersion"])
	fields["description"].Text()
	switch p.description.Name = fields["name"].Text(); {
	case p.description.Name == "":
		root.Failf("the program has no name").WithHint("add a line such as `name: demo`")
	case !yamlfield.IsName(p.description.Name):
		fields["name"].Failf("%q cannot be a program's name", p.description.Name).WithHint(yamlfield.NameHint)
	}
	for _, entry := range fields["config"].Entries() {
		p.readConfig(entry)
	}
	// Every name is declared first, since an expression may refer to a later one.
	bodies := slices.Concat(p.declare(fields["resources"], false), p.declare(fields["data"], true))
	for _, entry := range fields["providers"].Entries() {
		p.readProvider(entry)
	}
	for i, body := range bodies {
		p.readResource(p.declared[i], body)
	}
	if outputs := fields["outputs"]; outputs.IsMapping() {
		p.outputs = p.compile(outputs, referenceScope{uses: map[string]bool{}})
	} else if outputs.Exists() {
		outputs.Failf("expected a mapping of names to values")
	}
}

func checkName(entry yamldoc.Entry) {
	if !hclsyntax.ValidIdentifier(entry.Name) {
		entry.Key.Failf("%q cannot be a name", entry.Name).WithHint("start with a letter, and use letters, digits, hyphens and underscores")
	}
}

// declare records the names of the resources or the data section, and returns the body of each.
func (p *parser) declare(section yamldoc.Node, data bool) (bodies []yamldoc.Node) {
	for _, entry := range section.Entries() {
		checkName(entry)
		if slices.Contains(reservedNames, entry.Name) {
			entry.Key.Failf("the name %q is reserved", entry.Name).WithHint("choose another")
		}
		if earlier := p.resources[entry.Name]; earlier != nil {
			entry.Key.Failf("%q is also the name of the resource at line %d", entry.Name, earlier.key.Position().Line)
			continue
		}
		d := &declaration{Name: entry.Name, Data: data, key: entry.Key, uses: map[string]bool{}}
		p.resources[d.Name], p.declared, bodies = d, append(p.declared, d), append(bodies, entry.Value)
	}
	return bodies
}

func (p *parser) readProvider(entry yamldoc.Entry) {
	checkName(entry)
	fields := entry.Value.Fields("key", "source", "version", "config")
	d := &providerDeclaration{Provider: program.Provider{
		Name:    entry.Name,
		Source:  fields["source"].Text(),
		Version: fields["version"].Text(),
	}}
	switch {
	case d.Source == "":
		entry.Key.Failf("the provider %q has no source", d.Name).WithHint("add one, such as `source: hashicorp/" + d.Name + "`")
	case !providerSource.MatchString(d.Source):
		fields["source"].Failf("%q is not a provider's address", d.Source).WithHint("expected [HOST/]NAMESPACE/TYPE")
	}
	if _, ok := constraint.Parse(d.Version); !ok {
		fields["version"].Failf("%q is not a version constraint", d.Version).WithHint(`write one such as "~> 3.6"`)
	}
	uses := map[string]bool{}
	d.config = p.compileMap(fields["config"], referenceScope{uses: uses})
	d.Dependencies = slices.Sorted(maps.Keys(uses))
	p.providers[d.Name], p.description.Providers = d, append(p.description.Providers, &d.Provider)
}

func (p *parser) readResource(d *declaration, body yamldoc.Node) {
	fields := body.Fields("key", "type", "properties", "options", "count", "forEach")
	switch d.Type = fields["type"].Text(); {
	case d.Type == "":
		d.key.Failf("%q has no type", d.Name)
	case !hclsyntax.ValidIdentifier(d.Type):
		fields["type"].Failf("%q is not a resource type", d.Type).WithHint("write the provider's name for it, such as aws_s3_bucket")
	}
	d.count = p.compileOptional(fields["count"], referenceScope{uses: d.uses})
	d.forEach = p.compileOptional(fields["forEach"], referenceScope{uses: d.uses})
	if d.count != nil && d.forEach != nil {
		fields["forEach"].Failf("%q has both count and forEach", d.Name).WithHint("keep one")
	}
	inside := referenceScope{uses: d.uses, count: d.count != nil, each: d.forEach != nil}
	d.properties = p.compileMap(fields["properties"], inside)
	p.readOptions(d, fields["options"], inside)
}

func (p *parser) resourceNames() []string { return slices.Collect(maps.Keys(p.resources)) }

// typePrefix returns the provider's part of a type's name, such as aws of aws_s3_bucket.
func typePrefix(resourceType string) string {
	prefix, _, _ := strings.Cut(resourceType, "_")
	return prefix
}

package config

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// reference follows a name. keys are those after its root.
func (s setterSearch) reference(in *environment, root string, keys []string) (site, bool) {
	if len(keys) == 0 {
		return site{}, false
	}
	name, rest := keys[0], keys[1:]
	switch b := in.bound(root); {
	case b != nil && b.repetition != nil:
		return s.follow(b.repetition.in, b.repetition.expression, append([]string{b.key}, rest...))
	case b != nil:
	case root == "var":
		return s.variable(in.scope, name, rest)
	case root == "local" && in.module.source != nil && in.module.source.locals[name] != nil:
		return s.follow(in.environment(nil, resource.Null()), in.module.source.locals[name], rest)
	case root == "each" && in.block != nil && in.repetitionSlot(in.block).written != nil:
		all := in.repetitionSlot(in.block).written
		return s.follow(all.in, all.expression, append([]string{in.instance.Text()}, rest...))
	case root == "module":
		return s.output(in.scope, name, rest)
	case root == "data" && len(rest) > 0 && in.parent != nil:
		return s.policyDocument(in.scope, resourceName{true, name, rest[0]})
	}
	return site{}, false
}

func (s setterSearch) variable(in *scope, name string, keys []string) (site, bool) {
	block := in.module.source.variable(name)
	switch {
	case block == nil:
		return site{}, false
	case in.parent == nil:
		return s.rootVariable(in, name, block, keys), true
	case in.call.source == nil:
		return site{}, false
	}
	argument := in.arguments().fields[name]
	if argument == nil || argument.written == nil {
		return site{scope: in.parent, at: in.call.source.header, omitted: name}, true
	}
	set, isSet := s.follow(argument.written.in, argument.written.expression, keys)
	if !isSet && set.omitted != "" {
		set.omitted = pathTo(name, keys, set.omitted)
	}
	return set, true
}

// pathTo names an attribute of an argument.
func pathTo(argument string, keys []string, last string) string {
	path := resource.Path{resource.Key(argument)}
	for _, key := range keys[:slices.Index(keys, last)+1] {
		path = append(path, resource.Key(key))
	}
	return path.String()
}

// rootVariable returns the variables file that has a variable's value, or else its default if that is the value, or else its block.
func (s setterSearch) rootVariable(root *scope, name string, block *sourceBlock, keys []string) site {
	in := root.environment(nil, resource.Null())
	given, isGiven := root.variables.Field(name)
	isTheValue := func(x hclsyntax.Expression) bool {
		return !isGiven || dataFrom(root.asDeclared(block, literalOf(given))).Equal(dataFrom(root.asDeclared(block, in.compute(x))))
	}
	for _, file := range root.variableFiles() {
		if x := file.locals[name]; x != nil && isGiven && isTheValue(x) {
			set, _ := s.follow(in, x, keys)
			set.file, set.omitted = file, ""
			return set
		}
	}
	if fallback := block.attribute("default"); fallback != nil && isTheValue(fallback) {
		set, _ := s.follow(in, fallback, keys)
		set.omitted = ""
		return set
	}
	return site{scope: root, at: block.header}
}

// output follows a called module's output, which may hand back what the module was given.
func (s setterSearch) output(in *scope, name string, keys []string) (site, bool) {
	c := in.module.Calls[name]
	if c == nil || c.Module.source == nil || !in.instantiate(name) {
		return site{}, false
	}
	instances := slices.Sorted(maps.Keys(in.children[name]))
	if c.repeats() && len(keys) > 0 && in.children[name][keys[0]] != nil {
		instances, keys = keys[:1], keys[1:]
	}
	for _, key := range instances {
		child := in.children[name][key]
		var outputs []hclsyntax.Expression
		for _, output := range child.module.outputNames() {
			if w := child.output(output).written; w != nil && (len(keys) == 0 || keys[0] == output) {
				outputs = append(outputs, w.expression)
			}
		}
		inChild := child.environment(nil, resource.Null())
		for _, x := range s.ranked(inChild, outputs) {
			// What another module's argument leaves out is not the cause of a value here.
			if set, isSet := s.follow(inChild, x, keys[min(len(keys), 1):]); isSet && set.omitted == "" {
				return set, true
			}
		}
	}
	return site{}, false
}

// policyDocument follows what a module builds an aws_iam_policy_document from.
func (s setterSearch) policyDocument(in *scope, name resourceName) (site, bool) {
	declared := in.module.resource(name)
	if declared == nil || len(in.instances[declared]) == 0 || !in.instances[declared][0].isPolicyDocument() {
		return site{}, false
	}
	body := declared.source.body
	var sources []hclsyntax.Expression
	for _, argument := range []string{"source_policy_documents", "override_policy_documents"} {
		if attribute := body.Attributes[argument]; attribute != nil {
			sources = append(sources, attribute.Expr)
		}
	}
	for _, block := range body.Blocks {
		if forEach := block.Body.Attributes[byForEach]; isDynamic(block) && forEach != nil {
			sources = append(sources, forEach.Expr)
		}
	}
	inBlock := in.environment(&declared.Block, in.instances[declared][0].Key)
	for _, x := range s.ranked(inBlock, sources) {
		if set, isSet := s.follow(inBlock, x, nil); isSet && set.omitted == "" {
			return set, true
		}
	}
	return site{}, false
}

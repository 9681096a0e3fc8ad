package convert

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/codeinfra/codeinfra/analyzer/catalog"
	"github.com/codeinfra/codeinfra/analyzer/input/terraform/loader"
	"github.com/codeinfra/codeinfra/analyzer/input/terraform/syntax"
	"github.com/codeinfra/codeinfra/engine/provider/install"
)

// providerID names a provider's configuration within a module. A module inherits by source, and a component by name, so each
// providerID has one name in the whole program.
type providerID struct{ source, alias string }

// providerNames has the program's names of the providers.
type providerNames struct {
	byID  map[providerID]string
	taken names
	// written has each source as the outermost module that uses it writes it.
	written map[string]string
}

// sourceIn returns the source of the provider that a module calls by a local name.
func sourceIn(m *loader.Module, localName string) string {
	if localName == "terraform" {
		return cmp.Or(m.Requirements[localName].Source, install.BuiltinSource)
	}
	return cmp.Or(m.Requirements[localName].Source, "hashicorp/"+localName)
}

// canonicalSource returns a source in the same form for both public registries.
func canonicalSource(source string) string {
	address, err := install.ParseSource(source)
	if err != nil {
		return source // Loading the result refuses it.
	}
	return strings.TrimPrefix(strings.TrimPrefix(address.String(), "registry.terraform.io/"), "registry.opentofu.org/")
}

// of returns the name of a configuration: its provider's local name or its alias, as far as those are free.
func (n *providerNames) of(m *loader.Module, localName, alias string) providerID {
	source := sourceIn(m, localName)
	id := providerID{canonicalSource(source), alias}
	if n.byID[id] == "" {
		n.byID[id] = n.taken.claim(cmp.Or(alias, localName), strings.TrimSuffix(localName+"_"+alias, "_"))
		n.written[id.source] = cmp.Or(n.written[id.source], source)
	}
	return id
}

// nameProviders names the default configurations before the aliases, and those of outer modules before those of inner ones.
func nameProviders(components []*component) *providerNames {
	n := &providerNames{map[providerID]string{}, names{}, map[string]string{}}
	for _, c := range components {
		var used []string
		for name := range c.module.Resources {
			used = append(used, typePrefix(name.Type))
		}
		for key := range c.module.Providers {
			localName, _, _ := strings.Cut(key, ".")
			used = append(used, localName)
		}
		slices.Sort(used)
		for _, localName := range slices.Concat(slices.Sorted(maps.Keys(c.module.Requirements)), slices.Compact(used)) {
			n.of(c.module, localName, "")
		}
	}
	for _, c := range components {
		for _, key := range slices.Sorted(maps.Keys(c.module.Providers)) {
			localName, alias, _ := strings.Cut(key, ".")
			n.of(c.module, localName, alias)
		}
	}
	return n
}

func (t *translator) providerID(localName, alias string) providerID {
	return t.providerNames.of(t.module, localName, alias)
}

// providerNamed reads a reference such as aws.west.
func (t *translator) providerNamed(x hclsyntax.Expression) providerID {
	return t.providerIn(t.module, x)
}

func (t *translator) providerIn(m *loader.Module, x hclsyntax.Expression) providerID {
	traversal := t.traversal(x)
	if traversal == nil {
		return providerID{}
	} else if len(traversal) > 2 || len(traversal) == 2 && attributeAt(traversal, 1) == "" {
		t.refuse(x.Range(), "an instance of a provider with for_each cannot be converted")
	}
	return t.providerNames.of(m, traversal.RootName(), attributeAt(traversal, 1))
}

// useProvider returns the name of a configuration, and has the component list it.
func (t *translator) useProvider(id providerID) string {
	if !slices.Contains(t.usedProviders, id) {
		t.usedProviders = append(t.usedProviders, id)
	}
	return t.providerNames.byID[id]
}

// passProviders returns the providers option of a call: those that the child takes under another name than they have
// here. passed is the call's argument, or nil.
func (t *translator) passProviders(passed hclsyntax.Expression, child *component) *value {
	given := map[providerID]providerID{}
	if object, isMap := passed.(*hclsyntax.ObjectConsExpr); isMap {
		for _, item := range object.Items {
			key := item.KeyExpr.(*hclsyntax.ObjectConsKeyExpr).Wrapped
			if inJSON, isWrapped := key.(*hclsyntax.ParenthesesExpr); isWrapped {
				key = inJSON.Expression
			}
			given[t.providerIn(child.module, key)] = t.providerNamed(item.ValueExpr)
		}
	} else if passed != nil {
		t.refuse(passed.Range(), "providers must be a map")
	}
	option := &value{kind: kindMap, oneLine: true}
	for _, inner := range child.inheritedProviders {
		if outer := cmp.Or(given[inner], inner); t.useProvider(outer) != t.providerNames.byID[inner] {
			option.put(t.providerNames.byID[inner], verbatim(t.providerNames.byID[outer]))
		}
	}
	return option
}

// providers fills the providers section. It must come after all else that can use a provider.
func (t *translator) providers(to *value) {
	listed := map[providerID]bool{}
	for _, key := range inOrder(t, t.module.Providers) {
		localName, alias, _ := strings.Cut(key, ".")
		id, block := t.providerID(localName, alias), t.module.Providers[key]
		listed[id] = true
		t.spaced(to, t.providerNames.byID[id], block, func() *value {
			declared, config := t.requirement(id, syntax.ConstantText(block.Attribute("version"))), t.providerConfig(localName, block)
			// An empty block in a child module stands for a configuration of its caller.
			if len(config.entries) == 0 {
				t.inheritedProviders = append(t.inheritedProviders, id)
			} else {
				declared.put("config", config)
			}
			return declared
		})
	}
	for _, id := range t.usedProviders {
		if listed[id] {
			continue
		}
		if id.alias != "" && t.folder == "." {
			t.refuseAt(t.positionOfFolder(), "the provider %s has no configuration with the alias %q", id.source, id.alias)
		}
		e := to.put(t.providerNames.byID[id], t.requirement(id, ""))
		e.value.oneLine, t.inheritedProviders = true, append(t.inheritedProviders, id)
	}
}

func (t *translator) providerConfig(localName string, block *loader.Block) *value {
	schema, _ := catalog.Lookup(catalog.ProviderConfig, localName)
	config := newMap()
	for _, m := range t.members(block.Body) {
		if !block.IsMeta(m.name, syntax.ProviderMeta) {
			config.add(t.property(m, schema.Type))
		} else if strings.TrimPrefix(m.name, loader.MetaPrefix) == syntax.ForEach {
			t.refuse(m.at, "a provider with for_each cannot be converted").hint("write a block with an alias for each instance")
		}
	}
	return config
}

// requirement returns the source and the version of a provider. A locked version takes the place of the root's constraint,
// so that the conversion does not upgrade the provider too.
func (t *translator) requirement(id providerID, ownConstraint string) *value {
	constraints := []string{ownConstraint}
	for _, localName := range slices.Sorted(maps.Keys(t.module.Requirements)) {
		if canonicalSource(sourceIn(t.module, localName)) == id.source {
			constraints = append(constraints, t.module.Requirements[localName].Version)
		}
	}
	constraint := strings.Join(slices.DeleteFunc(constraints, func(text string) bool { return text == "" }), ", ")
	declared := newMap()
	declared.put("source", verbatim(t.providerNames.written[id.source]))
	if locked := t.lockedVersions[id.source]; locked != "" && locked != constraint && t.folder == "." {
		declared.put("version", verbatim(locked)).beside = commentLine("# As locked. The source allows " + cmp.Or(constraint, "any") + ".")
	} else if constraint != "" {
		declared.put("version", verbatim(constraint))
	}
	return declared
}

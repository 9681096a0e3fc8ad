package evaluator

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/program/definition"
)

const expectedAlias = `expected an earlier name, such as old, old[0] or old["a"]`

// placedMove is a move whose line is not quoted yet. See placedError.
type placedMove struct {
	program.Move
	place definition.Place
}

func (c *compiler) describeMoves() {
	for _, move := range c.moves {
		move.At = move.place.Location()
		c.description.Moves = append(c.description.Moves, move.Move)
	}
}

func (c *compiler) compileMove(m *component, move definition.Move) {
	var ends [2]plan.Address
	for i, end := range []definition.Name{move.From, move.To} {
		var valid bool
		if ends[i], valid = program.ParseAddress(end.Text); !valid {
			c.failf(end.At, "expected the address of a resource or of a component's call").
				withHint(`write one such as aws_s3_bucket.pages, module.site or module.site["eu"].aws_s3_bucket.pages[0]`)
			return
		}
	}
	switch from, to := ends[0], ends[1]; {
	case (from.Type == "") != (to.Type == ""):
		c.failf(move.To.At, "a resource can move only to a resource, and a component's call only to a call")
	case from.Type != to.Type || from.Data != to.Data:
		c.failf(move.To.At, "a move cannot change the type of a resource")
	case from == to:
		c.failf(move.To.At, "a move needs two different addresses")
	default:
		c.moves = append(c.moves, placedMove{program.Move{Module: m.address, From: from, To: to}, move.From.At})
	}
}

// compileAliases reads the option aliases. An item is an earlier name of the whole declaration, or a map from the keys of
// instances to their earlier addresses.
func (c *compiler) compileAliases(d *declaration, v *definition.Value) {
	seen := map[string]bool{}
	for _, item := range itemsOf(v) {
		if item = spread(item); item.Kind == definition.Map {
			for i, key := range item.Keys {
				name := definition.Name{Text: wordOf(key), At: key.At}
				c.compileInstanceAlias(d, definition.Entry{Name: name, Value: item.Items[i]}, seen)
			}
			continue
		}
		switch alias, valid := parseAlias(d.Address.Type, bareName(item)); {
		case !valid:
			c.failf(item.At, expectedAlias)
		case alias.Key != "" && d.isRepeated():
			c.failf(item.At, "a resource with count or forEach takes an earlier name without a key").
				withHint("for one instance, write {KEY: '%s'}", bareName(item))
		case alias.Key == "" && alias.Name == d.Address.Name:
			c.failf(item.At, "the alias %q is the resource's own name", alias.Name)
		default:
			c.addAlias(d, "", alias, item.At)
		}
	}
}

func (c *compiler) compileInstanceAlias(d *declaration, entry definition.Entry, seen map[string]bool) {
	alias, valid := parseAlias(d.Address.Type, bareName(entry.Value))
	key := program.InstanceKey(resource.Key(entry.Name.Text))
	index, err := strconv.Atoi(entry.Name.Text)
	if d.count != nil {
		key = program.InstanceKey(resource.Index(max(index, 0)))
	}
	switch at := entry.Name.At; {
	case !d.isRepeated():
		c.failf(at, "only a resource with count or forEach has instances to give aliases to")
	case d.count != nil && (err != nil || index < 0):
		c.failf(at, "expected the index of an instance, such as 0")
	case seen[key]:
		c.failf(at, "the instance %s already has an alias", key)
	case !valid:
		c.failf(entry.Value.At, expectedAlias)
	default:
		seen[key] = true
		c.addAlias(d, key, alias, entry.Value.At)
	}
}

// addAlias records the earlier address of the instance with a key, or of the whole declaration. For a call, that is a move.
func (c *compiler) addAlias(d *declaration, key string, alias plan.Address, at definition.Place) {
	other := d.owner.aliases[alias]
	d.owner.aliases[alias] = cmp.Or(other, d.key())
	switch {
	case other != "":
		c.failf(at, "%s is already an alias of %q", alias.QualifiedName(), other)
	case d.isCall():
		from, to := plan.Address{Module: alias.String()}, plan.Address{Module: "module." + d.Address.Name + key}
		c.moves = append(c.moves, placedMove{program.Move{Module: d.owner.address, From: from, To: to}, at})
	case key == "":
		d.Aliases = append(d.Aliases, alias)
	case d.InstanceAliases == nil:
		d.InstanceAliases = map[string]plan.Address{key: alias}
	default:
		d.InstanceAliases[key] = alias
	}
}

// parseAlias reads NAME or TYPE.NAME, with a key or without.
func parseAlias(resourceType, text string) (plan.Address, bool) {
	alias := plan.Address{Type: resourceType}
	name, key, keyed := strings.Cut(strings.TrimPrefix(text, resourceType+"."), "[")
	if alias.Name = name; keyed {
		path, err := resource.ParsePath("[" + key)
		if err != nil || len(path) != 1 || path[0].IsWildcard() {
			return alias, false
		}
		alias.Key = program.InstanceKey(path[0])
	}
	return alias, hclsyntax.ValidIdentifier(name)
}

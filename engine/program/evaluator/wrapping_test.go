package evaluator

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// generated is a resource whose properties refer to earlier ones, to a secret, and to its own index i.
type generated struct {
	name, properties string
	// count is negative if it has none.
	count int
	uses  []string
}

var generatedForms = []string{
	"${%s.id}", "${%s.x}", "a-${%s.id}-${i}", "${try(%s.absent, 1.30)}", "${%s}", "${length(%s.id) > 3 ? password : i}",
	"${[%s.id, password]}", "${merge(%s, {k = i})}", "${upper(%s.id)}", "${nonsensitive(sensitive(%s.id))}", "${can(%s.x.id)}",
}

func generate(random *rand.Rand) (all []generated) {
	for n := range 2 + random.IntN(5) {
		r := generated{name: fmt.Sprint("r", n), count: random.IntN(6) - 3}
		values := []string{"1.30", "${password}"}
		for i := range values {
			if n == 0 || random.IntN(5) == 0 {
				continue
			}
			other := all[random.IntN(n)]
			switch r.uses = append(r.uses, other.name); {
			case other.count < 0:
				values[i] = fmt.Sprintf(generatedForms[random.IntN(len(generatedForms))], other.name)
			case other.count > 0 && random.IntN(2) == 0:
				values[i] = fmt.Sprintf(generatedForms[random.IntN(len(generatedForms))], fmt.Sprintf("%s[%d]", other.name, other.count-1))
			default:
				values[i] = fmt.Sprintf("${[%s[*].id, try(%[1]s[i].id, null)]}", other.name)
			}
		}
		slices.Sort(r.uses)
		r.uses, r.properties = slices.Compact(r.uses), fmt.Sprintf("{x: '%s', y: ['%s', 1.30]}", values[0], values[1])
		all = append(all, r)
	}
	return all
}

// repetition returns the key count, if the resource has one, and the expression for its index.
func (r generated) repetition() (key, index string) {
	if r.count < 0 {
		return "", "0"
	}
	return fmt.Sprint(", count: ", r.count), "count.index"
}

// flat returns the resource as one line of a program.
func (r generated) flat() string {
	count, index := r.repetition()
	properties := regexp.MustCompile(`\bi\b`).ReplaceAllString(r.properties, index)
	return fmt.Sprintf("  %s: {type: t_a, properties: %s%s}\n", r.name, properties, count)
}

// wrapped puts the resource at a depth of components, whose outermost call has its count. It returns that call, the local that
// stands for the resource, and the components' files.
func (r generated) wrapped(depth int, conversions string) (call, local string, files []string) {
	var config, locals, passed []string
	for _, name := range append(slices.Clone(r.uses), "password") {
		config, locals = append(config, name+": {}"), append(locals, fmt.Sprintf("%s: '${config.%[1]s}'", name))
		passed = append(passed, fmt.Sprintf("%s: '${%[1]s}'", name))
	}
	head := fmt.Sprintf("%sconfig: {i: {}, %s}\nlocals: {i: '${config.i}', %s}\n",
		conversions, strings.Join(config, ", "), strings.Join(locals, ", "))
	folder, inputs := r.name, strings.Join(passed, ", ")
	for range depth - 1 {
		files = append(files, folder, head+"resources: {inner: {component: ./inner, properties: {i: '${i}', "+inputs+"}}}"+
			"\noutputs: {value: '${inner.value}'}")
		folder += "/inner"
	}
	files = append(files, folder, fmt.Sprintf("%sresources: {%s: {type: t_a, properties: %s}}\noutputs: {value: '${%[2]s}'}",
		head, r.name, r.properties))
	count, index := r.repetition()
	value := "call_" + r.name + ".value"
	if r.count >= 0 {
		value = "[for c in call_" + r.name + " : c.value]"
	}
	call = fmt.Sprintf("  call_%s: {component: ./%[1]s, properties: {i: '${%s}', %s}%s}\n", r.name, index, inputs, count)
	return call, fmt.Sprintf("  %s: '${%s}'\n", r.name, value), files
}

var wrappedAddress = regexp.MustCompile(`module\.call_r\d(\[\d\])?(?:\.module\.inner)*\.(t_a\.r\d)`)

func unwrapped(text string) string { return wrappedAddress.ReplaceAllString(text, "$2$1") }

// observe returns all that the engine learns of a program, with the addresses that it would have without components.
func observe(t *testing.T, dir string, random *rand.Rand) (lines []string) {
	t.Helper()
	source := must(load(dir, Loader{}))
	// Each resource's id is known or not, so that partly known values occur.
	known := random.Uint64()
	result := must(deployWithIDs(source, func(address plan.Address) resource.Value {
		if known>>(address.Name[1]-'0')&1 == 0 {
			return unknown
		}
		return resource.String(unwrapped(address.String()))
	}))
	for _, r := range source.Describe().Resources {
		for _, dependency := range r.Dependencies {
			lines = append(lines, unwrapped(r.Name+" after "+dependency))
		}
	}
	var describeValue func(resource.Value) string
	describeValue = func(v resource.Value) string {
		text := fmt.Sprint(v.Kind(), v.IsSecret(), v.Text(), v.IsTrue(), v.Spelling(), v.Pending().WaitsFor)
		for segment, child := range v.Children() {
			text += "(" + segment.Name() + " " + describeValue(child) + ")"
		}
		return text
	}
	for address, desired := range result.desired {
		lines = append(lines, unwrapped(fmt.Sprint(address, " ", describeValue(desired.Inputs), desired.Origins)))
	}
	lines = append(lines, unwrapped(describeValue(result.outputs)), unwrapped(describeValue(result.MarkedOutputs())))
	slices.Sort(lines)
	return lines
}

func TestComponentsDoNotChangeTheMeaning(t *testing.T) {
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 0))
		conversions := []string{"", "conversions: terraform\n"}[seed%2]
		var flat, wrapped, locals, outputs string
		var files []string
		for _, r := range generate(random) {
			flat, outputs = flat+r.flat(), outputs+fmt.Sprintf("  %s: '${%[1]s}'\n", r.name)
			if depth := random.IntN(4); depth == 0 {
				wrapped += r.flat()
			} else {
				call, local, more := r.wrapped(depth, conversions)
				wrapped, locals, files = wrapped+call, locals+local, append(files, more...)
			}
		}
		rest := conversions + "outputs:\n" + outputs + "locals:\n  password: ${config.password}\n"
		want := observe(t, tree(t, flat+rest), rand.New(rand.NewPCG(seed, 1)))
		if got := observe(t, tree(t, wrapped+rest+locals, files...), rand.New(rand.NewPCG(seed, 1))); !slices.Equal(got, want) {
			t.Fatalf("seed %d:\n%s\ngot\n%s\nwant\n%s", seed, wrapped+rest+locals, strings.Join(got, "\n"), strings.Join(want, "\n"))
		}
	}
}

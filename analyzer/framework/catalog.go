package framework

import (
	"errors"
	"maps"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/codeinfra/codeinfra/internal/diag"
)

// Catalog is the frameworks of a run. Its zero value has the built-in ones.
type Catalog struct{ shipped map[string]*Framework }

// NewCatalog returns the built-in frameworks together with those that packs ship. It refuses two different definitions of one id,
// and a mapping to a control that a known framework lacks.
func NewCatalog(shipped []*Framework) (Catalog, error) {
	c := Catalog{map[string]*Framework{}}
	var errs []error
	for _, f := range shipped {
		if earlier := c.Get(f.ID); earlier == nil {
			c.shipped[f.ID] = f
		} else if earlier.Title != f.Title || earlier.Version != f.Version || !reflect.DeepEqual(earlier.Controls, f.Controls) {
			errs = append(errs, diag.Errorf(diag.Pack, f.at, "the framework %s is defined differently in %s", f.ID, earlier.at.File).
				WithHint("give one of them another id"))
		}
	}
	for _, f := range shipped {
		errs = append(errs, c.checkMappings(f))
	}
	return c, errors.Join(errs...)
}

// checkMappings checks the controls that a framework's own are covered by. It accepts an unknown framework, whose pack may not be
// in this run, unless the name is another way to write a known id.
func (c Catalog) checkMappings(f *Framework) error {
	for _, control := range f.Controls {
		for _, ref := range control.CoveredBy {
			if other := c.Get(ref.Framework); other != nil && other.Control(ref.Control) == nil {
				return diag.Errorf(diag.Pack, f.at, "the control %s is covered by %s, which %s lacks", control.ID, ref.Control, other.ID).
					WithHint("%s", other.Suggest(ref.Control))
			} else if meant, found := c.Meant(ref.Framework); other == nil && found {
				return diag.Errorf(diag.Pack, f.at, "the control %s is covered by the unknown framework %q", control.ID, ref.Framework).
					WithHint("did you mean %q?", meant)
			}
		}
	}
	return nil
}

// IDs returns the id of each framework, sorted.
func (c Catalog) IDs() []string {
	return slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(builtins())), maps.Keys(c.shipped))))
}

// Get returns the framework with exactly that id, or nil.
func (c Catalog) Get(id string) *Framework {
	if load, found := builtins()[id]; found {
		return load()
	}
	return c.shipped[id]
}

// Meant returns the id of the framework that name stands for, as Resolve does, and whether there is one.
func (c Catalog) Meant(name string) (string, bool) {
	id, err := Resolve(name, c.IDs())
	return id, err == nil
}

// otherNames has further names of the built-in frameworks, normalized. Each can mean only one.
var otherNames = map[string][]string{
	"aws-fsbp":       {"fsbp", "awsfoundationalsecuritybestpractices"},
	"cis-aws-3.0":    {"cisaws3", "cisaws300", "cisawsv3", "cisawsv30", "cisawsv300"},
	"cis-aws-5.0":    {"cisaws5", "cisaws500", "cisawsv5", "cisawsv50", "cisawsv500"},
	"cis-azure-6.0":  {"cisazure6", "cisazure600", "cisazurev6", "cisazurev60", "cisazurev600"},
	"cis-gcp-5.0":    {"cisgcp5", "cisgcp500", "cisgcpv5", "cisgcpv50", "cisgcpv500"},
	"nist-800-53-r5": {"nist80053", "nist80053rev5", "nistsp80053r5", "nistsp80053rev5"},
	"pci-dss-4.0":    {"pcidss4", "pcidss401", "pcidssv4", "pcidssv40", "pcidssv401"},
}

// Resolve returns the one of ids that a user's name stands for, ignoring case and punctuation. The error lists the ids.
func Resolve(name string, ids []string) (string, error) {
	if slices.Contains(ids, name) {
		return name, nil
	}
	wanted := normalized(name)
	matches := slices.DeleteFunc(slices.Clone(ids), func(id string) bool {
		return normalized(id) != wanted && !slices.Contains(otherNames[id], wanted)
	})
	if len(matches) == 1 {
		return matches[0], nil
	}
	// The nearest name could be another version, so all are shown.
	return "", diag.Errorf(diag.Config, diag.Position{}, "unknown framework %q", name).WithHint("choose from %s", strings.Join(ids, ", "))
}

// normalized returns only the letters and digits of a name, in lower case.
func normalized(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

package plan

import "strings"

// Address names one instance of a resource.
type Address struct {
	// Module is the module instance, such as `module.bucket["logs"]`; empty at the root.
	Module string
	// Data marks a data source.
	Data bool
	Type string
	Name string
	// Key is the instance key with its brackets, such as `[0]` or `["eu"]`.
	Key string
}

// String returns the address as Terraform writes it.
func (a Address) String() string { return a.join(a.Type + "." + a.Name + a.Key) }

// QualifiedName returns the address without its type, which is a URN's name.
func (a Address) QualifiedName() string { return a.join(a.Name + a.Key) }

func (a Address) join(last string) string {
	if a.Data {
		last = "data." + last
	}
	if a.Module == "" {
		return last
	}
	return a.Module + "." + last
}

// within reports whether the address lies in the module instance, at any depth.
func (a Address) within(module string) bool {
	rest, found := strings.CutPrefix(a.Module, module)
	return module == "" || found && (rest == "" || rest[0] == '.')
}

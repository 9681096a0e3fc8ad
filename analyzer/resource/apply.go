package resource

import "slices"

// Apply returns v with the changes of a Diff made in it. A change that has no place in v is left out.
func Apply(v Value, changes []Change) Value {
	var removals []Path
	for _, c := range changes {
		if c.New.IsNull() {
			removals = append(removals, c.Path)
			continue
		}
		put := c.Path.Add
		if old, found := c.Path.Get(v); found && !old.IsOmitted() {
			put = c.Path.Set
		}
		if changed, err := put(v, c.New); err == nil {
			v = changed
		}
	}
	// Removing an item of a list moves those after it.
	for _, path := range slices.Backward(removals) {
		if changed, err := path.Delete(v); err == nil {
			v = changed
		}
	}
	return v
}

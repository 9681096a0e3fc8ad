package plan

// Layout describes the top-level members of one kind of Document, so that a rule
// that reads a member that is absent can be told from one on an empty input.
type Layout struct {
	// Name is the kind in words, such as "a Terraform or OpenTofu plan".
	Name string
	// Header are members that say nothing of what is deployed, such as versions.
	Header []string
	// Required are the other members that the tool always writes.
	Required []string
	// Optional are those that it leaves out when they would be empty.
	Optional []string
	// Within has the members of those members that are objects with fixed keys.
	Within map[string][]string
	// Distinctive are names that show, at any depth of a path, that a rule was written for this kind.
	Distinctive []string
}

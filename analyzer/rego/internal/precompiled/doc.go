// Package precompiled stores a built-in pack as OPA's compiler leaves it, because parsing and compiling the policies would be a
// third of a small check.
//
// The stored form is text. Its first line is the key of the source that it was made from, and the second is the number of policies.
// A line of JSON follows for the metadata of each policy, and then a line for each name that has rules, with these fields between
// tabs: the name, its file, the names that its rules use, and the rules. A run decodes only the rules that its policies reach.
//
// The form is no format of users' files: it is generated with the program that reads it, and a test keeps it current.
package precompiled

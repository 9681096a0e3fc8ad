// Package expr is the expression language of programs: HCL templates, with our own evaluator and functions.
//
// HCL parses the templates but does not evaluate them. Its evaluator drops marks where an operand is unknown, gives a
// conditional the marks of both branches and requires them to have one type, and quotes values in errors.
//
// With Scope.Terraform, values and types must be OpenTofu's. HCL and cty then compute each node from operands without
// marks, and this package puts the marks back.
//
// Values are cty values with marks; Import and Export convert from and to resource.Value. Whatever is computed from a
// secret is secret, and no Failure shows one. Every unknown records the attributes that it waits for. Functions are
// pure, each file is read once in a run, and the work of one template is limited.
package expr

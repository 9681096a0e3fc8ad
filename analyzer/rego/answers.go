package rego

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// violations reads the elements of deny.
func (e *evaluator) violations(answers []*ast.Term) ([]analyzer.Violation, error) {
	if err := e.countViolations(len(answers)); err != nil {
		return nil, err
	}
	var violations []analyzer.Violation
	for _, answer := range answers {
		violation, err := e.violation(answer)
		if err != nil {
			return nil, fmt.Errorf("deny: %w", err)
		}
		violation.Message = cmp.Or(e.showableMessage(violation.Message), e.input.policy.Title)
		violations = append(violations, violation)
	}
	return violations, nil
}

func (e *evaluator) violation(answer *ast.Term) (violation analyzer.Violation, err error) {
	if message, ok := answer.Value.(ast.String); ok {
		return analyzer.Violation{Message: string(message)}, nil
	}
	fields, err := fieldsOf(answer, `a string or an object with "message"`, "message", "path", "address", "identity")
	if err != nil {
		return violation, err
	}
	if violation.Message, err = stringField(fields, "message"); err != nil {
		return violation, err
	}
	if violation.Path, err = e.pathOf(fields["path"]); err != nil {
		return violation, err
	}
	if violation.Identity, err = e.identityOf(fields["identity"]); err != nil {
		return violation, err
	}
	if address := fields["address"]; address != nil {
		violation.Step = e.stepAt(address)
		if own := e.input.step; own != nil && violation.Step != own {
			return violation, errors.New(`only a stack policy without types can give another resource's "address"`)
		}
		if violation.Step == nil {
			return violation, fmt.Errorf("the address %s is not in input.resources", address)
		}
	}
	return violation, nil
}

// identityOf takes a string, or a set or an array of strings.
func (e *evaluator) identityOf(term *ast.Term) (names []string, err error) {
	if term == nil {
		return nil, nil
	}
	add := func(element *ast.Term) {
		if name, isString := element.Value.(ast.String); isString {
			names = append(names, e.showable(string(name)))
		} else {
			err = fmt.Errorf(`"identity" must be a string, or a set or an array of strings, and cannot hold a %s`, ast.ValueName(element.Value))
		}
	}
	switch term.Value.(type) {
	case ast.Set, *ast.Array:
		eachElement(term.Value, add)
	default:
		add(term)
	}
	return names, err
}

func fieldsOf(answer *ast.Term, expected string, known ...string) (map[string]*ast.Term, error) {
	object, ok := answer.Value.(ast.Object)
	if !ok {
		return nil, fmt.Errorf("expected %s, not a %s", expected, ast.ValueName(answer.Value))
	}
	fields := make(map[string]*ast.Term, object.Len())
	return fields, object.Iter(func(key, value *ast.Term) error {
		name, _ := key.Value.(ast.String)
		if !slices.Contains(known, string(name)) {
			return diag.Unknown(diag.Pack, diag.Position{}, "key", string(name), known)
		}
		fields[string(name)] = value
		return nil
	})
}

func stringField(fields map[string]*ast.Term, name string) (string, error) {
	if fields[name] == nil {
		return "", fmt.Errorf("%q is missing", name)
	}
	s, ok := fields[name].Value.(ast.String)
	if !ok {
		return "", fmt.Errorf("%q must be a string, not a %s", name, ast.ValueName(fields[name].Value))
	}
	return string(s), nil
}

// pathOf takes a property path, a JSON Pointer, or an array of keys and indexes.
func (e *evaluator) pathOf(term *ast.Term) (resource.Path, error) {
	if term == nil {
		return nil, nil
	}
	switch v := term.Value.(type) {
	case ast.String:
		if strings.HasPrefix(string(v), "/") {
			return resource.ParsePointer(e.showable(string(v)))
		}
		return resource.ParsePath(e.showable(string(v)))
	case *ast.Array:
		var path resource.Path
		err := v.Iter(func(part *ast.Term) error {
			number, _ := part.Value.(ast.Number)
			if i, isIndex := number.Int(); isIndex {
				path = append(path, resource.Index(i))
			} else if key, isKey := part.Value.(ast.String); isKey {
				path = append(path, resource.Key(e.showable(string(key))))
			} else {
				return fmt.Errorf(`"path" cannot hold a %s`, ast.ValueName(part.Value))
			}
			return nil
		})
		return path, err
	default:
		return nil, fmt.Errorf(`"path" must be a string or an array, not a %s`, ast.ValueName(v))
	}
}

// patchOrder is the order in which a set of operations applies. Removals come
// last, from the end, so that every index means the value as the policy saw it.
var patchOrder = []resource.PatchOp{resource.OpTest, resource.OpCopy, resource.OpMove, resource.OpReplace, resource.OpAdd, resource.OpRemove}

// patch reads the elements of remediate. An operation that copies a pending value has to wait.
func (e *evaluator) patch(answers []*ast.Term) (resource.Patch, error) {
	var patch resource.Patch
	for _, answer := range answers {
		if e.read(e.markersIn(answer)...) {
			continue
		}
		operation, err := e.operation(answer)
		if err != nil {
			return nil, fmt.Errorf("remediate: %w", err)
		}
		patch = append(patch, operation)
	}
	slices.SortStableFunc(patch, func(a, b resource.Operation) int {
		byPath := slices.CompareFunc(a.Path, b.Path, compareSegments)
		if a.Op == resource.OpRemove {
			byPath = -byPath
		}
		return cmp.Or(cmp.Compare(slices.Index(patchOrder, a.Op), slices.Index(patchOrder, b.Op)), byPath)
	})
	for i := 1; i < len(patch); i++ {
		if a, b := patch[i-1], patch[i]; a.Op == b.Op && slices.Equal(a.Path, b.Path) && !slices.Contains(a.Path, resource.Key("-")) {
			return nil, fmt.Errorf("remediate: two operations give %s different values", a.Path)
		}
	}
	return patch, nil
}

func compareSegments(a, b resource.Segment) int {
	i, aIsIndex := a.Position()
	j, bIsIndex := b.Position()
	if aIsIndex && bIsIndex {
		return cmp.Compare(i, j)
	}
	return strings.Compare(a.Name(), b.Name())
}

func (e *evaluator) operation(answer *ast.Term) (operation resource.Operation, err error) {
	fields, err := fieldsOf(answer, "a JSON Patch operation", "op", "path", "value", "from")
	if err != nil {
		return operation, err
	}
	pointer := func(name string) (resource.Path, error) {
		text, err := stringField(fields, name)
		if err != nil {
			return nil, err
		}
		return resource.ParsePointer(text)
	}
	op, err := stringField(fields, "op")
	if err != nil {
		return operation, err
	}
	if operation.Path, err = pointer("path"); err != nil {
		return operation, err
	}
	switch operation.Op = resource.PatchOp(op); operation.Op {
	case resource.OpRemove:
	case resource.OpMove, resource.OpCopy:
		operation.From, err = pointer("from")
	case resource.OpAdd, resource.OpReplace, resource.OpTest:
		if fields["value"] == nil {
			return operation, errors.New(`"value" is missing`)
		}
		operation.Value, err = e.valueOf(fields["value"])
	default:
		err = diag.Unknown(diag.Pack, diag.Position{}, "op", op, diag.Strings(patchOrder))
	}
	return operation, err
}

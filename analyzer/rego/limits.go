package rego

import (
	"fmt"
	"math"
	"net/netip"
	"regexp"
	"strconv"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"
)

const (
	mostElements = 1_000_000
	mostBytes    = 64 << 20
	mostDigits   = 20_000
	mostBits     = 1 << 16

	mostViolationsOnOne = 10_000
)

// bound is a limit on the result of a built-in, with an estimate of that from the operands.
type bound struct {
	most     float64
	unit     string
	estimate func(operands []*ast.Term) float64
}

// bounds has the built-ins whose result can be vastly larger than what their
// operands take in memory. One such call could fill it between two looks of the deadline.
var bounds = map[*ast.Builtin]bound{
	ast.NumbersRange:     {mostElements, "elements", span},
	ast.NumbersRangeStep: {mostElements, "elements", func(o []*ast.Term) float64 { return span(o) / max(numberIn(o[2]), 1) }},
	ast.NetCIDRExpand:    {mostElements, "elements", addresses},
	ast.ArrayConcat:      {mostElements, "elements", func(o []*ast.Term) float64 { return float64(lengthOf(o[0].Value) + lengthOf(o[1].Value)) }},
	ast.Multiply:         {mostDigits, "digits", func(o []*ast.Term) float64 { return float64(len(digitsIn(o[0])) + len(digitsIn(o[1]))) }},
	ast.BitsShiftLeft:    {mostBits, "bits", func(o []*ast.Term) float64 { return numberIn(o[1]) }},

	ast.Concat:                 {mostBytes, "bytes", joined},
	ast.Replace:                {mostBytes, "bytes", replaced},
	ast.Sprintf:                {mostBytes, "bytes", formatted},
	ast.InternalTemplateString: {mostBytes, "bytes", printed(0)},
	ast.JSONMarshal:            {mostBytes, "bytes", printed(0)},
	ast.JSONMarshalWithOptions: {mostBytes, "bytes", printed(0)},
	ast.YAMLMarshal:            {mostBytes, "bytes", printed(0)},
}

// OPA lets no query override one of its built-ins, so they are replaced for the process.
func init() {
	for builtin, b := range bounds {
		run := topdown.GetBuiltin(builtin.Name)
		topdown.RegisterBuiltinFunc(builtin.Name, func(context topdown.BuiltinContext, operands []*ast.Term, next yield) error {
			if b.estimate(operands) <= b.most {
				return run(context, operands, next)
			}
			// Only a Halt stops a conftest rule, where the error of a built-in leaves its expression undefined.
			return topdown.Halt{Err: &topdown.Error{
				Code: topdown.BuiltinErr, Location: context.Location,
				Message: fmt.Sprintf("%s: the result would be larger than the limit of %.0f %s", builtin.Name, b.most, b.unit),
			}}
		})
	}
}

// digitsIn, numberIn and textIn give the zero value for an operand of another type, which the built-in then refuses.
func digitsIn(operand *ast.Term) string {
	number, _ := operand.Value.(ast.Number)
	return string(number)
}

func numberIn(operand *ast.Term) float64 {
	parsed, _ := strconv.ParseFloat(digitsIn(operand), 64)
	return parsed
}

func textIn(operand *ast.Term) string {
	text, _ := operand.Value.(ast.String)
	return string(text)
}

func span(operands []*ast.Term) float64 {
	return math.Abs(numberIn(operands[1])-numberIn(operands[0])) + 1
}

func addresses(operands []*ast.Term) float64 {
	prefix, err := netip.ParsePrefix(textIn(operands[0]))
	if err != nil {
		return 0
	}
	return math.Exp2(float64(prefix.Addr().BitLen() - prefix.Bits()))
}

func joined(operands []*ast.Term) float64 {
	return float64(len(textIn(operands[0])))*float64(lengthOf(operands[1].Value)) + printed(1)(operands)
}

func replaced(operands []*ast.Term) float64 {
	text, old, replacement := textIn(operands[0]), textIn(operands[1]), textIn(operands[2])
	return float64(len(text)) + float64(strings.Count(text, old))*float64(len(replacement)-len(old))
}

var wideVerb = regexp.MustCompile(`%[^a-zA-Z%]*\d{4}`)

func formatted(operands []*ast.Term) float64 {
	const widest = 1_000_000 // that fmt takes
	format, size := textIn(operands[0]), printed(1)(operands)
	verbs := strings.Count(format, "%")
	size *= float64(1 + strings.Count(format, "%[")) // These may repeat an argument.
	if verbs > mostBytes/widest {
		size += widest * float64(len(wideVerb.FindAllStringIndex(format, -1)))
	}
	return size + float64(len(format))
}

// printed estimates the text of one operand, in which a shared part counts each time that it occurs.
func printed(operand int) func([]*ast.Term) float64 {
	return func(operands []*ast.Term) float64 {
		var size textSize
		size.add(operands[operand])
		return float64(size)
	}
}

type textSize int

// add stops counting past mostBytes.
func (s *textSize) add(term *ast.Term) {
	const punctuation = 4
	if *s += textSize(punctuation + len(textIn(term))); *s > mostBytes {
		return
	}
	switch v := term.Value.(type) {
	case *ast.Array:
		v.Foreach(s.add)
	case ast.Set:
		v.Foreach(s.add)
	case ast.Object:
		v.Foreach(func(key, element *ast.Term) { s.add(key); s.add(element) })
	}
}

// countViolations holds an evaluation on one resource to its limit. The pipeline limits the sum.
func (e *evaluator) countViolations(n int) error {
	if e.input.step == nil || n <= mostViolationsOnOne {
		return nil
	}
	return e.input.policy.stop(fmt.Errorf("the policy found more than the limit of %d violations in one resource", mostViolationsOnOne))
}

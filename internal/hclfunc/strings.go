package hclfunc

import (
	"strings"
	"time"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

func predicate(second string, holds func(string, string) bool) function.Function {
	return fixed(cty.Bool, func(args []cty.Value) (cty.Value, error) {
		return cty.BoolVal(holds(args[0].AsString(), args[1].AsString())), nil
	}, text("str"), text(second))
}

// startsWith also decides for an unknown string of which enough of the start is known.
var startsWith = fixed(cty.Bool, func(args []cty.Value) (cty.Value, error) {
	prefix := args[1].AsString()
	if args[0].IsKnown() {
		return cty.BoolVal(strings.HasPrefix(args[0].AsString(), prefix)), nil
	}
	if start := args[0].Range().StringPrefix(); len(start) >= len(prefix) {
		return cty.BoolVal(strings.HasPrefix(start, prefix)), nil
	}
	return cty.UnknownVal(cty.Bool), nil
}, function.Parameter{Name: "str", Type: cty.String, AllowUnknown: true}, text("prefix"))

// replace takes what is between slashes as a regular expression.
var replace = fixed(cty.String, func(args []cty.Value) (cty.Value, error) {
	if old := args[1].AsString(); len(old) > 1 && old[0] == '/' && old[len(old)-1] == '/' {
		return stdlib.RegexReplace(args[0], cty.StringVal(old[1:len(old)-1]), args[2])
	}
	return stdlib.Replace(args[0], args[1], args[2])
}, text("str"), text("substr"), text("replace"))

var timeCompare = fixed(cty.Number, func(args []cty.Value) (cty.Value, error) {
	var times [2]time.Time
	for i := range times {
		var err error
		if times[i], err = time.Parse(time.RFC3339, args[i].AsString()); err != nil {
			return cty.NilVal, function.NewArgErrorf(i, "not a timestamp, such as 2030-01-31T12:00:00Z")
		}
	}
	return cty.NumberIntVal(int64(times[0].Compare(times[1]))), nil
}, text("timestamp_a"), text("timestamp_b"))

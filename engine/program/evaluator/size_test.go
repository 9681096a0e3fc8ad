package evaluator

import (
	"fmt"
	"strings"
	"testing"
)

func TestValuesAndTemplatesShareTheProgramsLimit(t *testing.T) {
	for text, fits := range map[string]bool{
		"[1, 2, 3]":               true,
		"[1, 2, 3, 4, 5]":         false,
		"'${1 + 1}'":              true,
		"[&a '${1 + 1}', *a, *a]": false,
	} {
		dir := folder(t, "name: p\nlocals: {x: "+text+"}")
		c := must(loaderOf(dir).start())
		c.size = maxProgramSize - 4*valueSize
		c.compile(t.Context())
		if got := fmt.Sprint(c.report()); fits && len(c.errs) > 0 || !fits && strings.Count(got, "passes the limit") != 1 {
			t.Errorf("%s: got %s", text, got)
		}
	}
}

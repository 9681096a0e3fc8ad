package program

import (
	"strings"
	"testing"
)

func TestMoveApply(t *testing.T) {
	// Each row has the call that declares the move, from, to, an address, and where that goes.
	for row := range strings.Lines(`- t.a t.b t.a[1] t.b[1]
		- t.a t.b u.a -
		- t.a t.b module.m.t.a -
		- t.a t.a["x"] t.a t.a["x"]
		- t.a t.a["x"] t.a["y"] -
		- t.a[0] module.m[1].t.b t.a[0] module.m[1].t.b
		- module.m[1].t.b t.a module.m[1].t.b["k"] t.a["k"]
		- module.m.t.b t.a module.m[1].t.b -
		- module.m module.n module.m["x"].module.o[0].t.a[1] module.n["x"].module.o[0].t.a[1]
		- module.m module.n module.mm.t.a -
		- module.m module.n[0].module.o module.m[3].t.a module.n[0].module.o[3].t.a
		- module.m module.m[0] module.m.t.a module.m[0].t.a
		- module.m module.m[0] module.m[0].t.a -
		- module.m[0] module.n module.m[0].t.a module.n.t.a
		module.m t.a t.b module.m["x"].t.a module.m["x"].t.b
		module.m t.a t.b module.n.t.a -
		module.m module.o module.p module.m[2].module.o.t.a module.m[2].module.p.t.a`) {
		fields := strings.Fields(row)
		m := Move{Module: strings.TrimPrefix(fields[0], "-")}
		m.From, _ = ParseAddress(fields[1])
		m.To, _ = ParseAddress(fields[2])
		address, _ := ParseAddress(fields[3])
		if got, applies := m.Apply(address); applies != (fields[4] != "-") || applies && got.String() != fields[4] {
			t.Errorf("%v: got %s, %v", fields, got, applies)
		}
	}
}

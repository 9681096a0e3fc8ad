package state

import (
	"fmt"
	"testing"

	"github.com/codeinfra/codeinfra/internal/seal"
)

func TestVersionOneIsMigrated(t *testing.T) {
	object := func(id, more string) string {
		return `{"id":{` + id + `},"provider":"p","providerSource":"x/p","schemaVersion":0,"value":{}` + more + `}`
	}
	line := func(version, serial int, change string) []byte {
		return encodeLine(fmt.Appendf(nil, `{"version":%d,"lineage":"l","serial":%d,%s}`, version, serial, change))
	}
	// The name twice has two types, as it does while a resource whose type has changed waits for its delete.
	snapshot := `{"version":1,"project":"p","stack":"s","lineage":"l","serial":1,"outputs":{},"resources":[` +
		object(`"type":"t","name":"a","key":"[0]"`, "") + "," + object(`"type":"t","name":"a","key":"[1]"`, "") + "," +
		object(`"type":"t","name":"twice"`, "") + "," + object(`"type":"u","name":"twice"`, "") + "," +
		object(`"type":"t","name":"b"`, `,"dependencies":["a","gone","twice"],"parent":"a","deletedWith":"twice"`) + "]}"
	journal := line(1, 2, `"begin":{"id":{"type":"t","name":"pending"},"action":"create"}`)
	c := object(`"type":"t","name":"c"`, `,"dependencies":["b","pending"],"deletedWith":"b"`)
	journal = append(journal, line(1, 3, `"put":[`+c+"]")...)
	// A later entry of version 2 cannot change what the names meant.
	later := line(2, 4, `"put":[`+object(`"module":"module.m","type":"v","name":"a"`, `,"dependencies":["t.gone"]`)+"]")
	for _, journal := range [][]byte{journal, append(journal, later...)} {
		l, _, err := contents{snapshot: []byte(snapshot), journal: journal}.decode("p", "s", seal.Keys{})
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		for _, r := range l.snapshot().Resources {
			if r.Dependencies != nil && r.Address.Module == "" {
				got += fmt.Sprintf("%s %v %q %q; ", r.Address, r.Dependencies, r.Parent, r.DeletedWith)
			}
		}
		if want := `t.b [t.a t.twice u.twice] "t.a" ""; t.c [t.b t.pending] "" "t.b"; `; got != want {
			t.Errorf("got %s", got)
		}
	}
}

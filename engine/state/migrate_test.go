package state

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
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

func TestARescueFileOfVersionOneIsMigrated(t *testing.T) {
	const object = `{"id":{"type":"t","name":%q},"provider":"p","providerSource":"x/p","schemaVersion":0,"value":{},"dependencies":[%s]}`
	const create = `{"id":{"type":"t","name":"b"},"action":"create"}`
	snapshot := fmt.Appendf(nil, `{"version":1,"project":"p","stack":"s","lineage":"l","serial":1,"outputs":{},"resources":[`+
		object+`],"inFlight":[`+create+`]}`, "a", "")
	result := fmt.Appendf(nil, `{"version":1,"lineage":"l","serial":2,"finish":`+create+`,"put":[`+object+`]}`, "b", `"a"`)
	file := filepath.Join(t.TempDir(), "rescue")
	l, err := contents{snapshot: snapshot}.replay("p", "s")
	if err := errors.Join(err, os.WriteFile(file, encodeLine(result), 0o600)); err != nil {
		t.Fatal(err)
	}
	if err := l.applyRescueFile(file); err != nil {
		t.Fatal(err)
	}
	if got := l.document().Resources[1].Dependencies; fmt.Sprint(got) != "[t.a]" {
		t.Errorf("got %q", got)
	}
}

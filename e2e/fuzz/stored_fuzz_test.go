package fuzz

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/codeinfra/codeinfra/analyzer/pack/artifact"
	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/analyzer/report/attest"
	"github.com/codeinfra/codeinfra/analyzer/report/formats"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/program/runtimes"
	"github.com/codeinfra/codeinfra/engine/state"
	"github.com/codeinfra/codeinfra/internal/signing"
)

const (
	storedThing = `{"id":{"type":"t","name":"a","key":"[0]"},"provider":"p","providerSource":"h/p","value":{"id":"1",` +
		`"l":[{}]},"dependencies":["b"]}`
	snapshot = `{"version":1,"project":"p","stack":"s","lineage":"l","serial":1,"resources":[` + storedThing +
		`],"outputs":{"o":1},"inFlight":[{"id":{"type":"t","name":"b"},"action":"create"}]}`
	entry = `{"version":1,"lineage":"l","serial":2,"finish":{"id":{"type":"t","name":"b"},"action":"create"},"remove":[{"type":"t",` +
		`"name":"c"}],"put":[` + storedThing + `],"outputs":{"o":2}}`
)

func framed(entry []byte) []byte {
	return fmt.Appendf(nil, "{\"$sha256\":\"%x\",\"entry\":%s}\n", sha256.Sum256(entry), entry)
}

// stateReader returns a function that requires a state that can be read to be exported as one that can be read.
func stateReader(f *testing.F) func(t testing.TB, snapshot, journal []byte) error {
	at := state.Location{Dir: f.TempDir(), Project: "p", Stack: "s"}
	plant := func(t testing.TB, snapshot, journal []byte) error {
		write(t, at.Dir, ".codeinfra/s.state.json", snapshot)
		write(t, at.Dir, ".codeinfra/s.journal", journal)
		_, err := state.Read(t.Context(), at)
		return err
	}
	if err := plant(f, []byte(snapshot), framed([]byte(entry))); err != nil {
		f.Fatal(err)
	}
	return func(t testing.TB, snapshot, journal []byte) error {
		if plant(t, snapshot, journal) != nil {
			return nil //nolint:nilerr // A refusal is a right answer to a mutated file.
		}
		exported, err := state.Export(t.Context(), at)
		if err != nil {
			return err
		}
		return plant(t, exported, nil)
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Error(err)
	}
}

func FuzzState(f *testing.F) {
	read := stateReader(f)
	fuzzJSON(f, func(t *testing.T, document []byte) { check(t, read(t, document, nil)) }, []byte(snapshot))
}

func FuzzJournalEntry(f *testing.F) {
	read := stateReader(f)
	fuzzJSON(f, func(t *testing.T, document []byte) { check(t, read(t, []byte(snapshot), framed(document))) }, []byte(entry))
}

func FuzzJournalBytes(f *testing.F) {
	read := stateReader(f)
	f.Add(framed([]byte(entry)))
	f.Fuzz(func(t *testing.T, journal []byte) { check(t, read(t, []byte(snapshot), journal)) })
}

func FuzzReport(f *testing.F) {
	saved := must(os.ReadFile("testdata/report.json"))
	must(report.Read(bytes.NewReader(saved)))
	fuzzJSON(f, func(_ *testing.T, document []byte) {
		r, err := report.Read(bytes.NewReader(document))
		if err != nil {
			return
		}
		for _, format := range formats.Names() {
			_ = formats.Write(io.Discard, format, r, false) // A format may need what the report lacks.
		}
	}, saved)
}

func FuzzAttestation(f *testing.F) {
	private, public, err := signing.Generate("password")
	signer, key := must(signing.ParsePrivate(must(private, err), "password")), must(signing.ParsePublic(public))
	signed := func(statement []byte) []byte {
		const kind = "application/vnd.in-toto+json"
		signature := must(signing.Sign(signer, fmt.Appendf(nil, "DSSEv1 %d %s %d %s", len(kind), kind, len(statement), statement)))
		encode := base64.StdEncoding.EncodeToString
		return fmt.Appendf(nil, `{"payloadType":%q,"payload":%q,"signatures":[{"sig":%q}]}`, kind, encode(statement), encode(signature))
	}
	digest := fmt.Sprintf("%x", sha256.Sum256(nil))
	statement := fmt.Appendf(nil,
		`{"_type":"https://in-toto.io/Statement/v1","subject":[{"name":"p","digest":{"sha256":%[1]q}}],"predicateType":%[2]q,
"predicate":{"result":"allowed","time":"2024-01-01T00:00:00Z","labels":{"a":"b"},"policies":{},"plans":[{"name":"p",
	"digest":"sha256:%[1]s","result":"allowed"}]}}`, digest, attest.PredicateType)
	must(attest.Open(f.Context(), signed(statement), key))
	fuzzJSON(f, func(t *testing.T, document []byte) {
		if verdict, err := attest.Open(t.Context(), signed(document), key); err == nil {
			_, _ = verdict.For(attest.Expected{Digest: "sha256:" + digest})
			if _, err := verdict.For(attest.Expected{Digest: "sha256:other"}); err == nil {
				t.Error("the verdict holds for another plan")
			}
		}
		_, _ = attest.Open(t.Context(), document, key)
	}, statement, signed(statement))
}

func FuzzArchive(f *testing.F) {
	archive := must(artifact.NewArchive(artifact.Label{Kind: artifact.Pack, Version: "1.0.0"},
		[]artifact.File{{Name: "a/b.rego", Content: []byte("x")}}))
	f.Add(must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(archive.Bytes))))))
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, tarball []byte) {
		var compressed bytes.Buffer
		writer := must(gzip.NewWriterLevel(&compressed, gzip.NoCompression))
		must(writer.Write(tarball))
		check(t, writer.Close())
		if read, err := artifact.ReadArchive(write(t, dir, "a.tgz", compressed.Bytes())); err == nil && read.Kind == "" {
			t.Error("an archive without a kind was accepted")
		}
	})
}

func FuzzReference(f *testing.F) {
	f.Add("oci://localhost:5000/a/b:1.2.3")
	f.Add(fmt.Sprintf("oci://localhost/a:1.0.0@sha256:%x", sha256.Sum256(nil)))
	f.Fuzz(func(t *testing.T, text string) {
		if version, err := artifact.VersionOf(text); err == nil && !bytes.Contains([]byte(text), []byte(version[:min(len(version), 1)])) {
			t.Errorf("%q has no version %q", text, version)
		}
	})
}

func FuzzProgram(f *testing.F) {
	f.Add([]byte(`name: d
providers: {r: {source: h/r, version: "~> 3.6"}}
config: {e: {type: string, default: dev}}
resources:
  a: {type: r_a, count: 2, properties: {n: "${config.e}-${count.index}"}, options: {ignoreChanges: [n]}}
  b: {type: r_b, properties: {l: "${[for x in a : upper(x.id)]}", m: &m [1, {k: v}], o: *m}}
outputs: {o: "${b.id}"}
`))
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, text []byte) {
		source, err := runtimes.Load(t.Context(), filepath.Dir(write(t, dir, program.FileName, text)), runtimes.Options{})
		if err != nil {
			return
		}
		evaluation := source.Evaluate(nil)
		for _, declared := range source.Describe().Resources {
			instances, _ := evaluation.Expand(declared.Name)
			for _, address := range instances[:min(len(instances), 3)] {
				if desired, err := evaluation.Desire(address); err == nil {
					evaluation.Publish(address, desired.Inputs)
				}
			}
		}
		_, _ = evaluation.Outputs()
	})
}

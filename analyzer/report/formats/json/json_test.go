package json

import (
	"bufio"
	"bytes"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/analyzer/report/internal/reporttest"
	"github.com/codeinfra/codeinfra/internal/printer"
)

func TestAReportIsReadBackUnchanged(t *testing.T) {
	const message = "\x1b[2J ##[error] \u202e é"
	r := reporttest.Blocked()
	r.Findings[0].Message = message
	text := reporttest.Written(t, Format{}.Write, r)
	read, err := report.Read(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	if again := reporttest.Written(t, Format{}.Write, read); again != text || read.Findings[0].Message != message {
		t.Errorf("got\n%s\nwant\n%s", again, text)
	}
}

func TestRowsAreJoinedWhereverAWriteEnds(t *testing.T) {
	r := reporttest.Blocked()
	r.Packs[0].Policies[0].Title = "a,\n         } b"
	r.Packs[0].Policies[0].Controls = map[string][]string{"own": {"A", "B"}, "none": {}}
	var indented, joined bytes.Buffer
	if err := printer.EncodeJSON(&indented, r, jsontext.WithIndent("  ")); err != nil {
		t.Fatal(err)
	}
	rows := &rowWriter{out: bufio.NewWriter(&joined), indent: -1}
	if _, err := io.Copy(rows, iotest.OneByteReader(bytes.NewReader(indented.Bytes()))); err != nil || rows.out.Flush() != nil {
		t.Fatal(err)
	}
	text := reporttest.Written(t, Format{}.Write, r)
	reporttest.ExpectInOrder(t, text, "\n        {\"name\": \"encrypted\", ", `"own": ["A", "B"]}, `, "\"error\": 0}\n      ]\n")
	again := jsontext.Value(text)
	if err := again.Indent(jsontext.WithIndent("  ")); err != nil || joined.String()+"\n" != text ||
		strings.TrimSpace(string(again)) != indented.String() {
		t.Errorf("%v: got\n%s\nand\n%s\nfrom\n%s", err, text, &joined, &indented)
	}
}

func TestEmptyListsAreNotNull(t *testing.T) {
	reporttest.ExpectInOrder(t, reporttest.Written(t, Format{}.Write, reporttest.Failed()),
		`"version": 1`, `"result": "error"`, `"findings": []`, `"packs": []`, `"changes": []`)
}

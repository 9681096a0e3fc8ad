package provider

import (
	"bytes"
	"io"
	"sync"
)

// maxHeadline bounds how much of a line is kept.
const maxHeadline = 4096

// writing serialises all providers, which may share a writer that is not safe for concurrent use.
var writing sync.Mutex

// providerLog passes a provider's output on, and remembers how its panic began.
type providerLog struct {
	out io.Writer

	mutex    sync.Mutex
	line     []byte
	headline string
}

// Write never fails: a provider would die of a closed stderr.
func (l *providerLog) Write(p []byte) (int, error) {
	if l.out != nil {
		writing.Lock()
		defer writing.Unlock()
		_, _ = l.out.Write(p)
	}
	return len(p), nil
}

// stderr returns the writer for the process's own stderr, where the Go runtime reports a panic.
func (l *providerLog) stderr() io.Writer { return io.MultiWriter(panicWatch{l}, l) }

type panicWatch struct{ *providerLog }

func (w panicWatch) Write(p []byte) (int, error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for part := range bytes.Lines(p) {
		w.line = append(w.line, part[:min(len(part), maxHeadline-len(w.line))]...)
		if part[len(part)-1] != '\n' {
			continue
		}
		if w.headline == "" && (bytes.HasPrefix(w.line, []byte("panic: ")) || bytes.HasPrefix(w.line, []byte("fatal error: "))) {
			w.headline = string(bytes.TrimSpace(w.line))
		}
		w.line = w.line[:0]
	}
	return len(p), nil
}

func (l *providerLog) panicHeadline() string {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.headline
}

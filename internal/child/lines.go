package child

import (
	"bytes"
	"sync"
)

// maxLine bounds the memory that a child can take by never ending a line.
const maxLine = 1 << 20

// Lines is a writer for a child's output that hands it on line by line.
type Lines struct {
	// Each is given every line, without its end. Calls do not overlap.
	Each func(line string)

	mu      sync.Mutex
	partial []byte
	tooLong bool
}

func (l *Lines) Write(text []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for piece := range bytes.Lines(text) {
		if l.tooLong = l.tooLong || len(l.partial)+len(piece) > maxLine; !l.tooLong {
			l.partial = append(l.partial, piece...)
		}
		if piece[len(piece)-1] == '\n' {
			l.emit()
		}
	}
	return len(text), nil
}

// Flush hands on a last line that has no end.
func (l *Lines) Flush() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.partial) > 0 || l.tooLong {
		l.emit()
	}
}

func (l *Lines) emit() {
	if l.tooLong {
		// A cut could split a secret, which a mask would then miss.
		l.Each("(a line of more than 1 MiB is left out)")
	} else {
		l.Each(string(bytes.TrimRight(l.partial, "\r\n")))
	}
	l.partial, l.tooLong = l.partial[:0], false
}

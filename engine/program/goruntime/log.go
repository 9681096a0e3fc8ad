package goruntime

import (
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/analyzer/secret"
	"github.com/codeinfra/codeinfra/internal/printer"
)

// log passes on what the processes print. They are sent no secret, but may have a credential that nobody declared as one.
type log struct {
	mu sync.Mutex
	// out may be nil.
	out         io.Writer
	credentials *secret.Masker
}

// addCredentials must be given a configuration before a process is.
func (l *log) addCredentials(config resource.Value) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.credentials = l.credentials.With(secret.DistinctiveCredentials(config)...)
}

func (l *log) mask(text string) string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return secret.MaskWith(text, l.credentials, secret.NewTokenMasker(text))
}

// print writes a line about the code in a folder.
func (l *log) print(folder, line string) {
	who := "component " + folder
	if folder == "." {
		who = "program"
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.out != nil {
		fmt.Fprintln(l.out, printer.Printable(who+": "+strings.ReplaceAll(line, "\t", "    ")))
	}
}

package sdk

import (
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"

	"github.com/codeinfra/codeinfra/engine/internal/language"
)

// framePrefix starts the name of every function in this package.
const framePrefix = "github.com/codeinfra/codeinfra/engine/sdk."

// origin says where the running code comes from.
type origin struct {
	// module and mainPackage are import paths, and dir is the working folder, which is the main package's.
	module, mainPackage, dir string
}

var findOrigin = sync.OnceValue(func() (o origin) {
	if info, found := debug.ReadBuildInfo(); found {
		o.module, o.mainPackage = info.Main.Path, strings.TrimSuffix(info.Path, ".test")
	}
	o.dir, _ = os.Getwd() // Without it, paths stay absolute.
	return o
})

// caller returns the innermost line of the user's own module that is running, or nil. A line of a library would be no file
// of the user's repository.
func caller() *language.Position {
	var counters [64]uintptr
	frames, o := runtime.CallersFrames(counters[:runtime.Callers(2, counters[:])]), findOrigin()
	for {
		frame, more := frames.Next()
		if o.owns(frame.Function) {
			return o.position(frame.File, frame.Line)
		}
		if !more {
			return nil
		}
	}
}

// startOf returns the first line of a program, or nil.
func startOf(p Program) *language.Position {
	function := runtime.FuncForPC(reflect.ValueOf(p).Pointer())
	if function == nil || !findOrigin().owns(function.Name()) {
		return nil
	}
	return findOrigin().position(function.FileLine(function.Entry()))
}

// owns reports whether a function is in the user's module.
func (o origin) owns(function string) bool {
	// Go escapes the dots in the last element of a package's path.
	rest, inModule := strings.CutPrefix(strings.ReplaceAll(function, "%2e", "."), o.module)
	inModule = inModule && strings.IndexAny(rest, "./_") == 0 && !strings.HasPrefix(function, framePrefix)
	return inModule || strings.HasPrefix(function, "main.")
}

func (o origin) position(file string, line int) *language.Position {
	base := o.dir
	if !filepath.IsAbs(file) { // With -trimpath, a file's name starts with its package's import path.
		base = o.mainPackage
	}
	if relative, err := filepath.Rel(base, file); err == nil {
		file = relative
	}
	return &language.Position{File: filepath.ToSlash(file), Line: uint32(line)}
}

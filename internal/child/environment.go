package child

import (
	"os"
	"runtime"
	"slices"
	"strings"
)

// basics are the variables that any program needs, and that hold no credentials.
var basics = []string{
	"PATH", "HOME", "TMPDIR", "LANG", "LANGUAGE", "TZ",
	// Windows
	"APPDATA", "COMSPEC", "LOCALAPPDATA", "PATHEXT", "SYSTEMDRIVE", "SYSTEMROOT", "TEMP", "TMP", "USERPROFILE", "WINDIR",
	// Not every LC_ name, which SSH setups use to carry other things.
	"LC_ALL", "LC_COLLATE", "LC_CTYPE", "LC_MESSAGES", "LC_MONETARY", "LC_NUMERIC", "LC_TIME",
}

// Environment returns the few variables that any program needs, and the named
// ones that are set. It is never nil, which to exec.Cmd would mean all of ours.
func Environment(named []string) []string {
	allowed, kept := slices.Concat(basics, named), []string{}
	for _, entry := range os.Environ() {
		name, _, _ := strings.Cut(entry, "=")
		if slices.ContainsFunc(allowed, func(other string) bool {
			return name == other || runtime.GOOS == "windows" && strings.EqualFold(name, other)
		}) {
			kept = append(kept, entry)
		}
	}
	return kept
}

// Inherited returns our environment for a tool that needs the user's, such as tofu. It lacks
// codeinfra's own variables, which hold the key to its states and secret configuration.
func Inherited() []string {
	return slices.DeleteFunc(append([]string{}, os.Environ()...), func(entry string) bool {
		return strings.HasPrefix(strings.ToUpper(entry), "CODEINFRA_")
	})
}

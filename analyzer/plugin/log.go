package plugin

import (
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/internal/packsecrets"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// packLog has the secrets that a pack was sent, to be masked in what it prints.
type packLog struct{ secrets packsecrets.Set }

// addSecrets must be given values before the pack is.
func (l *packLog) addSecrets(values ...resource.Value) {
	for _, added := range l.secrets.Add(values...) {
		// Output is masked line by line, so each line of a secret is a secret too.
		if strings.Contains(added.Text(), "\n") {
			for line := range strings.Lines(added.Text()) {
				l.secrets.Add(resource.String(strings.TrimSpace(line)).AsSecret())
			}
		}
	}
}

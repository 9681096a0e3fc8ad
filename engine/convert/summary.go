package convert

import (
	"fmt"
	"io"
	"strings"

	"github.com/codeinfra/codeinfra/internal/printer"
)

// maxListed is how many copied files a summary names.
const maxListed = 20

// WriteText writes what was made in the folder out, the notes, and the commands that adopt the state.
func (r *Result) WriteText(w io.Writer, out string) error {
	var text strings.Builder
	list := func(title string, lines []string) {
		if len(lines) > 0 {
			text.WriteString(printer.Printable(title) + "\n")
		}
		for _, line := range lines {
			text.WriteString("  " + printer.Printable(line) + "\n")
		}
	}
	list("Written in "+out+":", r.Written)
	copied := r.Copied
	if more := len(copied) - maxListed; more > 1 {
		copied = append(copied[:maxListed:maxListed], fmt.Sprintf("and %d more", more))
	}
	list("Copied, since the source names them:", copied)
	var notes []string
	for _, note := range r.Notes {
		notes = append(notes, note.Error())
	}
	list("Notes:", notes)
	list("To adopt what is deployed, save the output of `tofu state pull` as FILE, and run there:", []string{
		"codeinfra state import --stack " + r.Stack + " --from FILE", "codeinfra preview --stack " + r.Stack,
	})
	_, err := io.WriteString(w, text.String())
	return err
}

package authoring

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/codeinfra/codeinfra/cmd/internal/scaffold"
	"github.com/codeinfra/codeinfra/internal/printer"
)

// NewPack writes a new pack, and prints the next steps to out.
func NewPack(ctx context.Context, request scaffold.Request, out io.Writer) error {
	made, err := scaffold.New(ctx, request)
	if err != nil {
		return err
	}
	dir := printer.Printable(made.Dir)
	if strings.Contains(dir, " ") {
		dir = `"` + dir + `"`
	}
	var sdk string
	if made.SDK != "" {
		sdk = fmt.Sprintf("It builds against the checkout at %s from its folder, which every clone must have too.\n",
			printer.Printable(made.SDK))
	}
	_, err = fmt.Fprintf(out, `Made the pack %s in %[2]s: %[3]s
%[4]s
Next:
  codeinfra policy test %[2]s --coverage
  codeinfra policy lint %[2]s
  codeinfra policy check --pack %[2]s
`, request.Name, dir, strings.Join(made.Files, ", "), sdk)
	return err
}

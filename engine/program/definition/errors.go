package definition

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/internal/diag"
)

// JoinErrors joins errors in the order of their files and lines, without duplicates. It returns nil for none.
func JoinErrors(errs []*diag.Error) error {
	slices.SortStableFunc(errs, func(a, b *diag.Error) int { return cmp.Or(strings.Compare(a.At.File, b.At.File), a.At.Line-b.At.Line) })
	var all []error
	seen := map[diag.Error]bool{}
	for _, err := range errs {
		if !seen[*err] {
			seen[*err], all = true, append(all, err)
		}
	}
	if len(all) == 1 {
		return all[0]
	}
	return errors.Join(all...)
}

// Package bytesize reads the sizes that users give for limits.
//
// This package is not part of the promised Go API, and may change in any release.
package bytesize

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/codeinfra/codeinfra/internal/lazy"
)

var sizeText = lazy.Regexp(`(?i)^(\d+)\s*(?:([kmg])(i?)b?|b)?$`)

// Parse reads a positive number of bytes, with an optional unit such as MB or GiB.
func Parse(text string) (int64, error) {
	parts := sizeText().FindStringSubmatch(text)
	if parts == nil {
		return 0, errors.New("expected bytes, or a size such as 500MiB or 2GiB")
	}
	base := 1000.0
	if parts[3] != "" {
		base = 1024
	}
	unit := int64(math.Pow(base, float64(slices.Index([]string{"", "k", "m", "g"}, strings.ToLower(parts[2])))))
	count, err := strconv.ParseInt(parts[1], 10, 64)
	if err != nil || count == 0 || count > math.MaxInt64/unit {
		return 0, errors.New("it is out of range")
	}
	return count * unit, nil
}

package lazy_test

import (
	"testing"

	"github.com/codeinfra/codeinfra/internal/lazy"
)

func TestAnExpressionIsCompiledOnce(t *testing.T) {
	digits := lazy.Regexp(`^\d+$`)
	if first := digits(); first != digits() || !first.MatchString("12") || first.MatchString("a") {
		t.Errorf("got %v", first)
	}
}

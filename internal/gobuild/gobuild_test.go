package gobuild

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestOnlyASlowBuildShowsProgress(t *testing.T) {
	for duration, want := range map[time.Duration][]string{
		time.Second:      nil,
		20 * time.Second: {"building with `go build`, 2s so far", "building with `go build`, 17s so far"},
	} {
		synctest.Test(t, func(t *testing.T) {
			var lines []string
			stop := showProgress(func(line string) { lines = append(lines, line) })
			time.Sleep(duration)
			stop()
			time.Sleep(time.Hour)
			if !slices.Equal(lines, want) {
				t.Errorf("a build of %s showed %q", duration, lines)
			}
		})
	}
}

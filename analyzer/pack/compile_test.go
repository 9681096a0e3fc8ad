package pack

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestACompilerThatDoesNotEndIsAbandoned(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		taking := func(duration time.Duration) (*time.Duration, error) {
			return compileInTime("acme", func() (*time.Duration, error) {
				time.Sleep(duration)
				return &duration, nil
			})
		}
		if got, err := taking(time.Second); err != nil || *got != time.Second {
			t.Errorf("got %v, %v", got, err)
		}
		if _, err := taking(time.Hour); err == nil || !strings.Contains(err.Error(), "limit of 60 seconds") {
			t.Errorf("got %v", err)
		}
		time.Sleep(time.Hour)
	})
}

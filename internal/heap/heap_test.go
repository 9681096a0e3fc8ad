package heap_test

import (
	"os"
	"runtime"
	"runtime/metrics"
	"testing"
	"time"

	_ "github.com/codeinfra/codeinfra/internal/heap"
)

func TestThePercentageFollowsTheHeap(t *testing.T) {
	if os.Getenv("GOGC") != "" {
		t.Skip("GOGC is set")
	}
	await := func(least, most uint64) {
		t.Helper()
		percent := []metrics.Sample{{Name: "/gc/gogc:percent"}}
		for range 1000 {
			runtime.GC()
			if metrics.Read(percent); least <= percent[0].Value.Uint64() && percent[0].Value.Uint64() <= most {
				return
			}
			time.Sleep(10 * time.Millisecond)
		}
		t.Fatalf("the percentage is %d, not %d to %d", percent[0].Value.Uint64(), least, most)
	}
	await(1600, 1600)
	large := make([]byte, 160<<20)
	await(40, 40)
	runtime.KeepAlive(large)
	await(1600, 1600)
}

// Package heap sets how far the heap may grow between garbage collections. Importing it is enough: collection is then rare while
// the heap is small, where it would free little, and more frequent as the heap grows. A user's GOGC takes precedence.
package heap

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// smallHeap is the size up to which nothing is collected. A check of a small stack allocates less than this in all.
	smallHeap = 64 << 20
	// runtimeMinimum is the size at which Go first collects with a percentage of 100. It grows with the percentage.
	runtimeMinimum = 4 << 20
	// headroom is how much garbage may build up beyond a small heap, unless minPercent of the live heap is more.
	headroom   = 40 << 20
	minPercent = 40
)

// The setting cannot wait for main, since the initialization of other packages allocates enough for two collections.
func init() {
	if os.Getenv("GOGC") == "" {
		adjust(struct{}{})
	}
}

// adjust sets the percentage for the heap as it is, and runs again after the next collection.
func adjust(struct{}) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(percentFor(live[0].Value.Uint64()))
	runtime.AddCleanup(new(*byte), adjust, struct{}{})
}

func percentFor(live uint64) int {
	if live <= runtimeMinimum {
		return 100 * smallHeap / runtimeMinimum
	}
	return int(max(100*headroom/live, minPercent))
}

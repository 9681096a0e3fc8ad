// Package heap sets how far the heap may grow between garbage collections.
package heap

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// headroom is the garbage that may gather before a collection, as far as the two percentages allow.
	headroom     = 512 << 20
	mostPercent  = 400
	leastPercent = 50
)

// CollectRarelyWhileSmall spares a small heap collections that would free little, and keeps a large one from
// growing to five times what it holds. It does nothing if the user has set GOGC.
func CollectRarelyWhileSmall() {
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
	return int(min(max(100*headroom/max(live, 1), leastPercent), mostPercent))
}

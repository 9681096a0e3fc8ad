package limits

import (
	"context"
	"fmt"
	"runtime"
	"runtime/metrics"
	"time"
)

const (
	// maxHeapGrowth is how much the heap may grow during one evaluation. A policy may read a large input whole, so growthFactor
	// times the size of the heap is allowed if that is more.
	maxHeapGrowth = 512 << 20
	growthFactor  = 4
	// heapCheckInterval is the time between two measurements of the heap. Most evaluations end before the first.
	heapCheckInterval = 10 * time.Millisecond
)

// Deadline stops an evaluation that takes too much time or memory. It is a topdown.Cancel, which the evaluators poll before each
// expression, so it looks at the clock only now and then. It is not safe for concurrent use.
type Deadline struct {
	done    <-chan struct{}
	timeout time.Duration
	started time.Time
	polls   int
	expired bool

	// lastHeapCheck is the time since started at which the heap was last measured.
	lastHeapCheck time.Duration
	// startHeap is the size of the heap when it was first measured. collectAt is the size at which garbage is next collected, to
	// see how much of it is live.
	startHeap, collectAt uint64
	tooLarge             bool
}

// NewDeadline returns a deadline that starts now. It also expires when the context is done.
func NewDeadline(ctx context.Context, timeout time.Duration) Deadline {
	return Deadline{done: ctx.Done(), timeout: timeout, started: time.Now()}
}

// Cancel implements topdown.Cancel.
func (d *Deadline) Cancel() { d.expired = true }

// Cancelled implements topdown.Cancel.
func (d *Deadline) Cancelled() bool {
	if d.polls++; d.polls%16 != 0 || d.expired {
		return d.expired
	}
	select {
	case <-d.done:
		d.expired = true
	default:
		d.expired = d.isPast(0)
	}
	return d.expired
}

// Polls returns how often the deadline was polled, which is about the number of expressions that were evaluated.
func (d *Deadline) Polls() int { return d.polls }

// Expired reports whether the deadline has already stopped the evaluation. It does not look at the clock.
func (d *Deadline) Expired() bool { return d.expired }

// isPast reports whether the time limit, extended by grace, or the memory limit is exceeded.
func (d *Deadline) isPast(grace time.Duration) bool {
	elapsed := time.Since(d.started)
	if elapsed-d.lastHeapCheck > heapCheckInterval {
		d.lastHeapCheck, d.tooLarge = elapsed, d.heapExceeded()
	}
	return elapsed-grace > d.timeout || d.tooLarge
}

// allowance returns by how many bytes the heap may grow.
func (d *Deadline) allowance() uint64 { return max(maxHeapGrowth, growthFactor*d.startHeap) }

// heapExceeded reports whether the live heap has grown by more than the allowance. It collects garbage before it says so.
func (d *Deadline) heapExceeded() bool {
	size := heapSize()
	if d.startHeap == 0 {
		d.startHeap = size
		d.collectAt = d.startHeap + d.allowance()
	}
	if size <= d.collectAt {
		return false
	}
	runtime.GC()
	size = heapSize()
	d.collectAt = max(d.collectAt, size+d.allowance()/2)
	return size > d.startHeap+d.allowance()
}

func heapSize() uint64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// Err returns the error that says which limit stopped the evaluation.
func (d *Deadline) Err() error {
	if d.tooLarge {
		return fmt.Errorf("the policy ran out of memory: an evaluation took more than the limit of %d MiB", d.allowance()>>20)
	}
	return fmt.Errorf("the policy timed out: an evaluation ran past the limit of %s", d.timeout)
}

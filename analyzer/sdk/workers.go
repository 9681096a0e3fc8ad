package sdk

import "time"

// workerIdleTime is the longest that a goroutine waits for further work.
const workerIdleTime = time.Second

// idleWorkers hands work to a goroutine that is waiting for it.
var idleWorkers = make(chan func())

// goOnWorker is the go statement on a goroutine that has run before, if one is idle. A new one would spend more time on growing
// its stack than most policies take.
func goOnWorker(work func()) {
	select {
	case idleWorkers <- work:
	default:
		go workUntilIdle(work)
	}
}

func workUntilIdle(work func()) {
	idle := time.NewTicker(workerIdleTime)
	defer idle.Stop()
	for {
		work()
		select {
		case work = <-idleWorkers:
		case <-idle.C:
			return
		}
	}
}

package state

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/user"
	"regexp"

	"github.com/codeinfra/codeinfra/internal/seal"
)

// ErrLocked is the cause when another process is writing to a state.
var ErrLocked = errors.New("it is locked")

// Location says where a stack's state is, and how to decrypt it.
type Location struct {
	// Backend is a postgres:// URL or Local. It is empty if none was named, which means local files too.
	Backend string
	// Dir is the program's folder. Local state is in its .codeinfra.
	Dir string
	// RescueDir takes the results that neither the backend nor Dir can. It may be empty.
	RescueDir      string
	Project, Stack string
	Keys           seal.Keys
}

// Local names the backend of files in the program's folder.
const Local = "local"

func (l Location) isLocal() bool { return l.Backend == "" || l.Backend == Local }

// contents are the stored bytes of a state. Without a snapshot, that is nil.
type contents struct{ snapshot, journal []byte }

// backend stores one stack's bytes, and knows nothing of their meaning. Calls do
// not overlap. Writes take no context: an interrupt must not lose a provider's result.
type backend interface {
	// String names the place in errors.
	String() string
	// lock does not wait. The lock lasts until close, or the end of the process.
	lock(ctx context.Context, holder string) error
	// load needs no lock. The journal never starts later than the snapshot ends.
	load(ctx context.Context) (contents, error)
	// stacks lists those of the project that have a snapshot. It needs no lock.
	stacks(ctx context.Context) ([]string, error)
	// extend adds to the journal, durably.
	extend(lines []byte) error
	// replace swaps the snapshot, atomically and durably, and only then empties the journal.
	replace(snapshot []byte) error
	close() error
}

var (
	stackName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9._-]{0,99}$`)
	// deviceName matches what Windows takes for a device, whatever the extension.
	deviceName = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)(\.|$)`)
)

// CheckStackName refuses a name that is not safe as a file name on every system.
func CheckStackName(name string) error {
	if !stackName.MatchString(name) {
		return fmt.Errorf(`invalid stack name %q: it takes up to 100 letters, digits, ".", "_" and "-", and starts with a letter or a digit`, name)
	}
	if deviceName.MatchString(name) {
		return fmt.Errorf("invalid stack name %q: Windows reserves it for a device", name)
	}
	return nil
}

func (l Location) connect(ctx context.Context) (backend, error) {
	if err := CheckStackName(l.Stack); err != nil {
		return nil, err
	}
	if l.Project == "" {
		return nil, errors.New("a state needs the name of its project")
	}
	if l.isLocal() {
		return newFiles(l.Dir, l.Stack), nil
	}
	return connectPostgres(ctx, l)
}

// thisProcess is what a lock tells those whom it keeps out.
func thisProcess() string {
	name := "an unknown user"
	if current, err := user.Current(); err == nil {
		name = current.Username
	}
	host, _ := os.Hostname() // The pid alone still helps.
	return fmt.Sprintf("pid %d of %s on %s", os.Getpid(), name, host)
}

func lockedBy(holder string) error {
	if holder == "" {
		holder = "another process"
	}
	return fmt.Errorf("%w by %s; the lock goes when that process ends", ErrLocked, holder)
}

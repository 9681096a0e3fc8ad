package state

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/user"
	"regexp"

	"github.com/codeinfra/codeinfra/engine/state/bucket"
	"github.com/codeinfra/codeinfra/internal/lazy"
	"github.com/codeinfra/codeinfra/internal/seal"
)

// errLocked is the cause when another process has the state open for writing.
var errLocked = errors.New("it is locked")

// Location says where a stack's state is, and how to decrypt it.
type Location struct {
	// Backend is a postgres:// or s3:// URL, or "local". It is empty if the user named none, which also means local files.
	Backend string
	// OpenBucket is needed only for an s3:// URL.
	OpenBucket bucket.Opener
	// Dir is the program's folder. Local state is in its FolderName.
	Dir string
	// RescueDir is where rescue files go if they cannot be written in Dir. It may be empty.
	RescueDir      string
	Project, Stack string
	// Keys are needed only if the state has a secret.
	Keys seal.Keys
}

// localBackend is the name of the backend that keeps files in the program's folder.
const localBackend = "local"

// IsLocal reports whether the state is in the program's folder.
func (l Location) IsLocal() bool { return l.Backend == "" || l.Backend == localBackend }

// contents are the stored bytes of a state. snapshot is nil if none is stored.
type contents struct{ snapshot, journal []byte }

// backend stores one stack's bytes without interpreting them. Its methods are not called concurrently. Writes take no
// context, since an interrupt must not lose a provider's result.
type backend interface {
	// String describes the backend for errors, without credentials.
	String() string
	// lock fails at once if another process has the lock; holder is what others are then told. The lock lasts until
	// close. Except in a bucket, it also ends with the process.
	lock(ctx context.Context, holder string) error
	// load needs no lock. The journal that it returns may overlap the snapshot, but never leaves a gap after it.
	load(ctx context.Context) (contents, error)
	// stacks lists the project's stacks that have a snapshot. It needs no lock.
	stacks(ctx context.Context) ([]string, error)
	// appendJournal adds lines to the journal, durably.
	appendJournal(lines []byte) error
	// replaceSnapshot replaces the snapshot, atomically and durably, and only then empties the journal.
	replaceSnapshot(snapshot []byte) error
	// remove deletes the snapshot and the journal.
	remove() error
	close() error
}

var (
	stackName = lazy.Regexp(`^[A-Za-z0-9][A-Za-z0-9._-]{0,99}$`)
	// deviceName matches the file names that Windows reserves for devices, whatever the extension.
	deviceName = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)(\.|$)`)
)

// CheckStackName refuses a name that is not safe as a file name on every system.
func CheckStackName(name string) error {
	if !stackName().MatchString(name) {
		return fmt.Errorf(
			`invalid stack name %q: it takes up to 100 letters, digits, ".", "_" and "-", and starts with a letter or a digit`,
			name)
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
	if l.IsLocal() {
		return newFiles(l.Dir, l.Stack), nil
	}
	if bucket.IsURL(l.Backend) {
		return connectBucket(ctx, l)
	}
	return connectPostgres(ctx, l)
}

// describeThisProcess returns the text that another process sees when it finds the state locked.
func describeThisProcess() string {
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
	return fmt.Errorf("%w by %s; the lock goes when that process ends", errLocked, holder)
}

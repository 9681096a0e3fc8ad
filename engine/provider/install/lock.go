package install

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/resource/yamldoc"
	"github.com/codeinfra/codeinfra/internal/diag"
	"github.com/codeinfra/codeinfra/internal/lazy"
	"github.com/codeinfra/codeinfra/internal/textfile"
)

const lockFormat = "1"

var (
	checksumText        = lazy.Regexp(`^h1:[A-Za-z0-9+/]{43}=$`)
	archiveChecksumText = lazy.Regexp(`^zh:[0-9a-f]{64}$`)
)

// lock is the content of a lock file, by full address.
type lock map[Address]*pin

// pin is one provider's entry in the lock file.
type pin struct {
	address Address
	version version
	// checksums are h1: hashes and archives are zh: hashes, by platform.
	checksums, archives map[string]string
	// at is the entry's position, which is zero for a new entry.
	at diag.Position
}

// with returns a copy of p that also has the hashes of a package. Hashes that p already has are kept.
func (p *pin) with(platform string, b *providerPackage) *pin {
	next := *p
	next.checksums, next.archives = map[string]string{platform: b.checksum}, map[string]string{}
	maps.Copy(next.checksums, p.checksums)
	maps.Copy(next.archives, b.signed)
	maps.Copy(next.archives, p.archives)
	return &next
}

// find returns the entry for an address, which may lack its host, or nil.
func (l lock) find(address Address) *pin {
	for _, full := range address.fullAddresses() {
		if p := l[full]; p != nil {
			return p
		}
	}
	return nil
}

// readLock returns an empty lock if there is no file.
func readLock(path string) (lock, error) {
	locked := lock{}
	if _, err := os.Lstat(path); path == "" || errors.Is(err, fs.ErrNotExist) {
		return locked, nil
	}
	text, err := textfile.ReadFile(path)
	if err != nil {
		return nil, err
	}
	document := yamldoc.Parse(text, diag.Position{File: path, Line: 1}, diag.Config)
	if err := document.Err(); err != nil {
		return nil, err
	}
	fields := document.Root().Fields("key", "formatVersion", "providers")
	if format := fields["formatVersion"].Text(); format != lockFormat {
		return nil, diag.Errorf(diag.Config, diag.Position{File: path}, "formatVersion is %q, and this codeinfra reads only %s",
			format, lockFormat)
	}
	for _, entry := range fields["providers"].Entries() {
		p := readPin(entry)
		locked[p.address] = p
	}
	return locked, document.Err()
}

func readPin(entry yamldoc.Entry) *pin {
	address, err := ParseSource(entry.Name)
	if err != nil || address.Host == "" || address.String() != entry.Name {
		entry.Key.Failf("%q is not HOST/NAMESPACE/TYPE in lower case", entry.Name)
	}
	fields := entry.Value.Fields("key", "version", "checksums", "archives")
	v, ok := parseVersion(fields["version"].Text())
	if !ok && v != "" {
		fields["version"].Failf("%q is not a version", string(v))
	}
	p := &pin{
		address:   address,
		version:   v,
		checksums: readHashes(fields["checksums"], "h1:", checksumText()),
		archives:  readHashes(fields["archives"], "zh:", archiveChecksumText()),
		at:        entry.Key.Position(),
	}
	if len(p.checksums) == 0 {
		entry.Key.Failf("%s has no checksums", entry.Name)
	}
	return p
}

func readHashes(node yamldoc.Node, scheme string, form *regexp.Regexp) map[string]string {
	hashes := map[string]string{}
	for _, entry := range node.Entries() {
		hashes[entry.Name] = entry.Value.Text()
		if !platformText.MatchString(entry.Name) || !form.MatchString(hashes[entry.Name]) {
			entry.Key.Failf("expected a platform such as linux_amd64 and its %s hash", scheme)
		}
	}
	return hashes
}

// errLockChanged means that another process has written the lock file since it was read.
var errLockChanged = errors.New("the lock file has changed")

// save writes l to path, unless it equals read, the lock that the run started from. It returns errLockChanged if the
// file no longer equals read.
func (l lock) save(ctx context.Context, path string, read lock) error {
	text := l.String()
	if path == "" || text == read.String() {
		return nil
	}
	unlock, err := textfile.Lock(ctx, path)
	if err != nil {
		return fmt.Errorf("cannot write the lock file: %w", err)
	}
	defer unlock()
	if now, err := readLock(path); err != nil || now.String() != read.String() {
		return cmp.Or(err, errLockChanged)
	}
	if err := replaceText(path, text); err != nil {
		return fmt.Errorf("cannot write the lock file: %w", err)
	}
	return nil
}

// String returns the text of the lock file. Nothing needs quoting, because every part has been validated.
func (l lock) String() string {
	var out strings.Builder
	fmt.Fprintf(&out, "# Written by codeinfra. Keep it in version control.\nformatVersion: %s\nproviders:\n", lockFormat)
	for _, address := range slices.SortedFunc(maps.Keys(l), func(a, b Address) int { return strings.Compare(a.String(), b.String()) }) {
		p := l[address]
		fmt.Fprintf(&out, "  %s:\n", address)
		if p.version != "" {
			fmt.Fprintf(&out, "    version: %s\n", p.version)
		}
		writeHashes(&out, "checksums", p.checksums)
		writeHashes(&out, "archives", p.archives)
	}
	return out.String()
}

func writeHashes(out io.Writer, key string, hashes map[string]string) {
	if len(hashes) > 0 {
		fmt.Fprintf(out, "    %s:\n", key)
	}
	for _, platform := range slices.Sorted(maps.Keys(hashes)) {
		fmt.Fprintf(out, "      %s: %s\n", platform, hashes[platform])
	}
}

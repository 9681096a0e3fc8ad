package provider

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2/maybe"
	"google.golang.org/protobuf/proto"

	"github.com/codeinfra/codeinfra/engine/provider/internal/wire"
)

// cacheVersion changes whenever wire.SchemasReply gains a field.
const cacheVersion = 2

// schemaCache is the file that holds one binary's schemas, or "" for none. It
// has a header line and then an encoded wire.SchemasReply.
type schemaCache string

func cacheFor(launch Launch) schemaCache {
	if launch.Checksum == "" || launch.CacheDir == "" {
		return ""
	}
	return schemaCache(filepath.Join(launch.CacheDir, fmt.Sprintf("%x.schema", sha256.Sum256([]byte(launch.Checksum)))))
}

func cacheHeader(protocol int, body []byte) string {
	return fmt.Sprintf("codeinfra schemas %d, protocol %d, crc %08x", cacheVersion, protocol, crc32.ChecksumIEEE(body))
}

// load returns the cached schemas. A file that is damaged, or of another version or protocol, counts as missing.
func (c schemaCache) load(protocol int) (*wire.SchemasReply, bool) {
	content, err := os.ReadFile(string(c))
	header, body, _ := bytes.Cut(content, []byte("\n"))
	if err != nil || string(header) != cacheHeader(protocol, body) {
		return nil, false
	}
	reply := new(wire.SchemasReply)
	return reply, proto.Unmarshal(body, reply) == nil
}

// store replaces the file atomically. It does nothing if there is no cache.
func (c schemaCache) store(protocol int, reply *wire.SchemasReply) error {
	if c == "" {
		return nil
	}
	body, err := proto.Marshal(reply)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(string(c)), 0o755); err != nil {
		return err
	}
	return maybe.WriteFile(string(c), fmt.Appendf(nil, "%s\n%s", cacheHeader(protocol, body), body), 0o600)
}

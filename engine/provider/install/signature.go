package install

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/ProtonMail/go-crypto/openpgp"
	pgperrors "github.com/ProtonMail/go-crypto/openpgp/errors"
)

type signingKey struct {
	Armor string `json:"ascii_armor"`
}

// checkSignature accepts a detached signature by any of the keys. A key that has
// expired still counts, because releases are not signed again; a revoked one does not.
func checkSignature(keys []signingKey, document, signature []byte) error {
	var ring openpgp.EntityList
	for _, key := range keys {
		// A key that cannot be read is ignored, since one of the others may verify the signature.
		if entities, err := openpgp.ReadArmoredKeyRing(strings.NewReader(key.Armor)); err == nil {
			ring = append(ring, entities...)
		}
	}
	_, err := openpgp.CheckDetachedSignature(ring, bytes.NewReader(document), bytes.NewReader(signature), nil)
	if err != nil && !errors.Is(err, pgperrors.ErrKeyExpired) {
		return fmt.Errorf("the signature of SHA256SUMS is not valid for any of the registry's keys: %w", err)
	}
	return nil
}

// parseSums reads the output of sha256sum as zh: hashes, by file name.
func parseSums(document string) map[string]string {
	sums := map[string]string{}
	for line := range strings.Lines(document) {
		if fields := strings.Fields(line); len(fields) == 2 {
			if sum := "zh:" + strings.ToLower(fields[0]); archiveChecksumText().MatchString(sum) {
				sums[strings.TrimPrefix(fields[1], "*")] = sum
			}
		}
	}
	return sums
}

package state

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"

	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/analyzer/resource/marker"
)

// Outputs are a stack's outputs, as another stack reads them.
type Outputs struct {
	// Values is a map. A secret that cannot be decrypted is a secret unknown.
	Values resource.Value
	// Digest changes whenever a value does, secret or not. No value can be guessed from it without access to the state.
	Digest string
}

// ReadOutputs reads as Read does, but decrypts only the outputs, and needs no key. It returns nil if there is no state.
func ReadOutputs(ctx context.Context, at Location) (*Outputs, error) {
	return inspect(ctx, at, func(stored contents) (*Outputs, error) {
		l, err := stored.replay(at.Project, at.Stack)
		if err == nil {
			err = at.checkBackend(ctx, l)
		}
		if err != nil || l.lineage == "" {
			return nil, err
		}
		read := &Outputs{Digest: fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(l.lineage+"\n"+l.outputs.String())))}
		c := codec{keys: at.Keys, wrapped: l.key}
		var keyErr error
		read.Values, err = marker.Decoder(func(name string, content resource.Value) (resource.Value, bool, error) {
			if name != secretMarker || content.Kind() != resource.KindString || l.key == "" {
				return c.decodeMarker(name, content)
			}
			if c.vault == nil && keyErr == nil {
				c.vault, keyErr = c.keys.OpenVault(l.key)
			}
			if keyErr != nil {
				return resource.Unknown(resource.Pending{}).AsSecret(), true, nil //nolint:nilerr // Only a use of the secret is an error.
			}
			return c.decodeMarker(name, content)
		}).Decode(l.outputs)
		if err == nil && read.Values.Kind() != resource.KindMap {
			err = errors.New("it is damaged: the outputs are not a map")
		}
		return read, err
	})
}

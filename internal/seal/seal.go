// Package seal encrypts secrets with age.
//
// It uses envelope encryption: each file has a key of its own that encrypts its secrets, and only that key is
// encrypted with the user's. Deriving a key from a passphrase is slow by design, and so happens once per file,
// however many secrets it has.
package seal

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"filippo.io/age"

	"github.com/codeinfra/codeinfra/internal/textfile"
)

// The environment variables that hold the user's key.
const (
	PassphraseVariable = "CODEINFRA_PASSPHRASE"
	keyFileVariable    = "CODEINFRA_KEY_FILE"
)

// The environment variables that hold the key to rotate to.
const (
	NewPassphraseVariable = "CODEINFRA_NEW_PASSPHRASE"
	NewKeyFileVariable    = "CODEINFRA_NEW_KEY_FILE"
)

// ErrNoKey is the cause when a secret has to be stored or read, and the user has given no key.
var ErrNoKey = errors.New("secrets are stored encrypted, and there is no key; set " + PassphraseVariable + ", or " + keyFileVariable +
	" to a file from age-keygen")

// Keys are the user's age identities and passphrase. The zero Keys has none.
type Keys struct {
	identities []age.Identity
	recipients []age.Recipient
}

// FromEnvironment reads the key file and the passphrase. Either can open a
// vault; a new one is made for the key file if there is one.
func FromEnvironment() (Keys, error) { return fromVariables(keyFileVariable, PassphraseVariable) }

// ForRotation returns keys that make vaults for the new key in the environment, and open those of both that and the
// current one. A rotation that was interrupted can therefore be run again.
func ForRotation(current Keys) (Keys, error) {
	keys, err := fromVariables(NewKeyFileVariable, NewPassphraseVariable)
	switch {
	case err != nil:
		return Keys{}, err
	case !keys.Available():
		return Keys{}, fmt.Errorf("there is no new key; set %s, or %s to a file from age-keygen", NewPassphraseVariable, NewKeyFileVariable)
	case os.Getenv(NewKeyFileVariable) != "" && os.Getenv(NewPassphraseVariable) != "":
		return Keys{}, fmt.Errorf("both %s and %s are set; choose one", NewPassphraseVariable, NewKeyFileVariable)
	}
	keys.identities = slices.Concat(current.identities, keys.identities)
	return keys, nil
}

func fromVariables(keyFileVariable, passphraseVariable string) (Keys, error) {
	var keys Keys
	if file := os.Getenv(keyFileVariable); file != "" {
		if strings.Contains(file, "AGE-SECRET-KEY-") {
			return keys, fmt.Errorf("%s takes the name of a file, and was given a key", keyFileVariable)
		}
		text, err := textfile.ReadFile(file)
		if err != nil {
			return keys, fmt.Errorf("%s: %w", keyFileVariable, err)
		}
		if keys, err = FromKeyFile(text); err != nil {
			return keys, fmt.Errorf("%s: %s: %w", keyFileVariable, file, err)
		}
	}
	if passphrase := os.Getenv(passphraseVariable); passphrase != "" {
		// Both fail only on an empty passphrase.
		identity, _ := age.NewScryptIdentity(passphrase)
		recipient, _ := age.NewScryptRecipient(passphrase)
		if keys.identities = append(keys.identities, identity); len(keys.recipients) == 0 {
			keys.recipients = []age.Recipient{recipient}
		}
	}
	return keys, nil
}

// FromKeyFile reads what age-keygen writes.
func FromKeyFile(text []byte) (Keys, error) {
	identities, err := age.ParseIdentities(bytes.NewReader(text))
	if err != nil {
		return Keys{}, errors.New("this is not a key file from age-keygen") // The cause may quote the key.
	}
	keys := Keys{identities: identities}
	for _, identity := range identities {
		switch identity := identity.(type) {
		case *age.X25519Identity:
			keys.recipients = append(keys.recipients, identity.Recipient())
		case *age.HybridIdentity:
			keys.recipients = append(keys.recipients, identity.Recipient())
		}
	}
	return keys, nil
}

// Available reports whether the user has given a key.
func (k Keys) Available() bool { return len(k.recipients) > 0 }

// Vault seals and opens the secrets of one file. It is safe for concurrent use.
type Vault struct {
	identity *age.X25519Identity
	wrapped  string
}

// NewVault returns a vault with a new key.
func (k Keys) NewVault() (*Vault, error) {
	if !k.Available() {
		return nil, ErrNoKey
	}
	identity, err := age.GenerateX25519Identity()
	if err != nil {
		return nil, err
	}
	wrapped, err := encrypt([]byte(identity.String()), k.recipients...)
	return &Vault{identity, wrapped}, err
}

// OpenVault decrypts a vault's key, as Vault.Wrapped returned it.
func (k Keys) OpenVault(wrapped string) (*Vault, error) {
	if !k.Available() {
		return nil, ErrNoKey
	}
	text, err := decrypt(wrapped, k.identities...)
	if err != nil {
		return nil, fmt.Errorf("cannot decrypt the secrets; %s or %s is not the one that they were encrypted with: %w",
			PassphraseVariable, keyFileVariable, err)
	}
	identity, err := age.ParseX25519Identity(string(text))
	if err != nil {
		return nil, errors.New("the key of the secrets is damaged")
	}
	return &Vault{identity, wrapped}, nil
}

// Wrapped returns the vault's key, encrypted to the user's, to be stored with the secrets.
func (v *Vault) Wrapped() string { return v.wrapped }

// Seal encrypts a secret, and returns the age file in base64.
func (v *Vault) Seal(secret []byte) (string, error) { return encrypt(secret, v.identity.Recipient()) }

// Open decrypts what Seal returned.
func (v *Vault) Open(sealed string) ([]byte, error) {
	secret, err := decrypt(sealed, v.identity)
	if err != nil {
		return nil, fmt.Errorf("an encrypted secret is damaged, or is from another file: %w", err)
	}
	return secret, nil
}

func encrypt(plain []byte, recipients ...age.Recipient) (string, error) {
	var sealed bytes.Buffer
	w, err := age.Encrypt(&sealed, recipients...)
	if err != nil {
		return "", err
	}
	_, err = w.Write(plain)
	err = errors.Join(err, w.Close())
	return base64.StdEncoding.EncodeToString(sealed.Bytes()), err
}

func decrypt(sealed string, identities ...age.Identity) ([]byte, error) {
	raw, err := base64.StdEncoding.DecodeString(sealed)
	if err != nil {
		return nil, err
	}
	r, err := age.Decrypt(bytes.NewReader(raw), identities...)
	if err != nil {
		return nil, err
	}
	return io.ReadAll(r)
}

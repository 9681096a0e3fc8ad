package state

import (
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// formatVersion is that of schemas/state.v2.schema.json and schemas/journal.v2.schema.json. Version 1 is read too.
const formatVersion = 2

// document is a stored snapshot.
type document struct {
	Version int    `json:"version"`
	Project string `json:"project"`
	Stack   string `json:"stack"`
	Lineage string `json:"lineage"`
	Serial  uint64 `json:"serial"`
	// Key is the wrapped data key that the secrets are encrypted with, or empty if there are none.
	Key       string            `json:"key,omitempty"`
	Resources []*storedResource `json:"resources"`
	Outputs   resource.Value    `json:"outputs"`
	InFlight  []storedOperation `json:"inFlight,omitempty"`
}

// entry is one line of the journal, which records one call of a Journal. Its Key is set only where the key is new, and
// in rescue files.
type entry struct {
	Version int               `json:"version"`
	Lineage string            `json:"lineage"`
	Serial  uint64            `json:"serial"`
	Key     string            `json:"key,omitempty"`
	Begin   *storedOperation  `json:"begin,omitzero"`
	Finish  *storedOperation  `json:"finish,omitzero"`
	Remove  []storedID        `json:"remove,omitempty"`
	Put     []*storedResource `json:"put,omitempty"`
	Outputs *resource.Value   `json:"outputs,omitzero"`

	// plainOutputs is Outputs, decrypted.
	plainOutputs resource.Value
}

type storedID struct {
	Module  string `json:"module,omitempty"`
	Data    bool   `json:"data,omitzero"`
	Type    string `json:"type"`
	Name    string `json:"name"`
	Key     string `json:"key,omitempty"`
	Deposed string `json:"deposed,omitempty"`
}

func storeID(id ID) storedID {
	a := id.Address
	return storedID{a.Module, a.Data, a.Type, a.Name, a.Key, id.Deposed}
}

func (s storedID) id() ID {
	return ID{plan.Address{Module: s.Module, Data: s.Data, Type: s.Type, Name: s.Name, Key: s.Key}, s.Deposed}
}

type storedOperation struct {
	ID     storedID        `json:"id"`
	Action resource.Action `json:"action"`
}

func storeOperation(o Operation) *storedOperation { return &storedOperation{storeID(o.ID), o.Action} }

type storedResource struct {
	ID             storedID       `json:"id"`
	Provider       string         `json:"provider"`
	ProviderSource string         `json:"providerSource"`
	SchemaVersion  int64          `json:"schemaVersion"`
	Dependencies   []string       `json:"dependencies,omitempty"`
	Parent         string         `json:"parent,omitempty"`
	DeletedWith    string         `json:"deletedWith,omitempty"`
	Protect        bool           `json:"protect,omitzero"`
	RetainOnDelete bool           `json:"retainOnDelete,omitzero"`
	DeleteTimeout  string         `json:"deleteTimeout,omitempty"`
	Tainted        bool           `json:"tainted,omitzero"`
	Private        []byte         `json:"private,omitempty"`
	SealedPrivate  string         `json:"sealedPrivate,omitempty"`
	Value          resource.Value `json:"value"`

	Identity         *resource.Value   `json:"identity,omitzero"`
	IdentityVersion  int64             `json:"identityVersion,omitzero"`
	ProviderSettings map[string]string `json:"providerSettings,omitzero"`

	// plain is the same resource, decrypted.
	plain Resource
}

func (d *document) marshal() ([]byte, error) {
	text, err := json.Marshal(d, jsontext.WithIndent("  "), json.Deterministic(true))
	return append(text, '\n'), err
}

// unmarshal decodes a snapshot or an entry. It checks the version first, since a later format may differ in anything
// else.
func unmarshal[T document | entry](text []byte) (*T, error) {
	var header struct {
		Version int `json:"version"`
	}
	switch err := json.Unmarshal(text, &header); {
	case err != nil:
		return nil, fmt.Errorf("it is damaged: %w", err)
	case header.Version > formatVersion:
		return nil, fmt.Errorf("it has format version %d, and this codeinfra reads version %d; upgrade codeinfra",
			header.Version, formatVersion)
	case header.Version < 1:
		return nil, errors.New("it is damaged: it has no format version")
	}
	decoded := new(T)
	if err := json.Unmarshal(text, decoded, json.RejectUnknownMembers(true)); err != nil {
		return nil, fmt.Errorf("it is damaged: %w", err)
	}
	return decoded, nil
}

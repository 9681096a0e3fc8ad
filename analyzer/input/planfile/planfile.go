// Package planfile writes and reads the plan that `preview --out` saves.
//
// The file holds all that policies can ask of a plan.Plan, except secrets: each is left out, and is read back as a
// pending secret. Equal plans give equal bytes. The checksum reveals an edit or damage; it is not a signature, since
// anyone can compute it again.
//
// This package is not part of the promised Go API, and may change in any release.
package planfile

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/internal/diag"
	"github.com/codeinfra/codeinfra/internal/textfile"
)

const (
	// versionKey is the top-level key by which a saved plan is known.
	versionKey = "codeinfraPlan"

	// memberCount is the number of top-level members: the version, the header, the plan and the checksum.
	memberCount = 4

	// version is the one that is written. firstVersion differs only in what it lacks, and is read too.
	version      = "2"
	firstVersion = "1"
	maxBytes     = 1 << 30
	saveHint     = "run `codeinfra preview --out FILE` again"
)

// Header says what a plan was made from, and with which options.
type Header struct {
	Project string `json:"project"`
	Stack   string `json:"stack"`
	// Lineage and Serial identify the state that the plan was made from.
	Lineage string `json:"lineage"`
	Serial  uint64 `json:"serial"`
	// ProgramDigest is written as it is, so a secret must not be guessable from it.
	ProgramDigest string   `json:"programDigest"`
	Destroy       bool     `json:"destroy,omitzero"`
	Refresh       bool     `json:"refresh,omitzero"`
	Targets       []string `json:"targets,omitempty"`
	Replace       []string `json:"replace,omitempty"`
	// StackOutputs has a digest of the outputs of each other stack that the program read. The plan itself hides their secrets.
	StackOutputs map[string]string `json:"stackOutputs,omitempty"`
}

// File is a saved plan, as Read returns it.
type File struct {
	Header Header
	Plan   *plan.Plan
	// Digest is "sha256:" and the hash of the bytes that Read decoded.
	Digest string

	// saved is Plan as it is in the file, for Differs.
	saved savedPlan
}

// Encode returns the file for a plan. Equal plans give equal bytes.
func Encode(header Header, p *plan.Plan) ([]byte, error) {
	e := newEncoder(p)
	if slices.ContainsFunc(slices.Concat(header.Targets, header.Replace), e.hasSecretKey) {
		return nil, errors.New("the plan cannot be saved: --target or --replace names an instance whose key holds a secret")
	}
	headerText, headerErr := marshal(header)
	planText, planErr := marshal(e.plan(p))
	if err := errors.Join(headerErr, planErr); err != nil {
		return nil, fmt.Errorf("the plan cannot be saved: %w", err)
	}
	sum, err := checksum(headerText, planText)
	if err != nil {
		return nil, fmt.Errorf("the plan cannot be saved: %w", err)
	}
	const template = "{%q:%s,\n\"header\":%s,\n\"plan\":%s,\n\"checksum\":%q}\n"
	return fmt.Appendf(nil, template, versionKey, version, headerText, planText, sum), nil
}

func marshal[T any](part T) ([]byte, error) {
	return json.Marshal(part, json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
}

// checksum hashes the compact JSON of [header, plan], with sorted keys and
// numbers as written. RFC 8785 would round the numbers.
func checksum(header, body jsontext.Value) (string, error) {
	canonical, err := resource.ParseJSON(fmt.Appendf(nil, "[%s,%s]", []byte(header), []byte(body)))
	return fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(canonical.String()))), err
}

// Read reads a saved plan, and refuses one that was altered.
func Read(path string) (*File, error) {
	digest := sha256.New()
	members, err := readMembers(path, digest)
	var file *File
	if err == nil {
		file, err = decodeMembers(members)
	}
	if err == nil {
		file.Digest = fmt.Sprintf("sha256:%x", digest.Sum(nil))
	}
	if described, ok := errors.AsType[*diag.Error](err); ok {
		described.At.File = path
	}
	return file, err
}

// readMembers returns the top-level members of a file, whose bytes it copies to digest.
func readMembers(path string, digest io.Writer) (members map[string]jsontext.Value, err error) {
	stream, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer stream.Close()
	text, err := io.ReadAll(io.LimitReader(textfile.NewReader(io.TeeReader(stream, digest)), maxBytes+1))
	switch {
	case err != nil:
		return nil, err
	case len(text) > maxBytes:
		return nil, diag.Errorf(diag.Limit, diag.Position{}, "the saved plan is larger than the limit of %d bytes", maxBytes)
	case json.Unmarshal(text, &members) != nil:
		// The decoder's error may quote the file, which may be any other.
		return nil, invalidFile("this is not a saved plan, or it is truncated or damaged")
	}
	return members, nil
}

// decodeMembers verifies and decodes a saved plan that is split into its top-level members.
func decodeMembers(members map[string]jsontext.Value) (*File, error) {
	if err := verify(members); err != nil {
		return nil, err
	}
	file := &File{}
	strict := json.RejectUnknownMembers(true)
	if json.Unmarshal(members["header"], &file.Header, strict) != nil || json.Unmarshal(members["plan"], &file.saved, strict) != nil {
		return nil, invalidFile("the saved plan is not valid: it has a field that is unknown, repeated or of the wrong type")
	}
	var err error
	if file.Plan, err = decodePlan(file.saved); err != nil {
		return nil, invalidFile("the saved plan is not valid: %v", err)
	}
	return file, nil
}

// verify checks the version and the checksum, and that there is no member that the checksum does not cover.
func verify(members map[string]jsontext.Value) error {
	stated, isSaved := members[versionKey]
	if !isSaved {
		return invalidFile("this is not a plan that codeinfra saved")
	}
	if string(stated) != version && string(stated) != firstVersion {
		return invalidFile("saved plan version %.20s is not supported, only up to %s", string(stated), version).
			WithHint("use the codeinfra that saved it, or %s", saveHint)
	}
	var expected string
	sum, err := checksum(members["header"], members["plan"])
	if err != nil || len(members) != memberCount || json.Unmarshal(members["checksum"], &expected) != nil || sum != expected {
		return invalidFile("the saved plan has been altered: its checksum does not match its content")
	}
	return nil
}

func invalidFile(format string, args ...any) *diag.Error {
	return diag.Errorf(diag.Input, diag.Position{}, format, args...).WithHint(saveHint)
}

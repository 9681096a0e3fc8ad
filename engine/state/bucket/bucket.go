// Package bucket is what a state needs of an object store, and the URL that names one. Package s3 implements it, so that
// the engine does not import the AWS SDK.
//
// This package is not part of the promised Go API, and may change in any release.
package bucket

import (
	"context"
	"errors"
	"net/url"
	"strings"

	"github.com/codeinfra/codeinfra/internal/lazy"
)

var (
	// ErrNotFound is the cause when the bucket exists and the object does not.
	ErrNotFound = errors.New("there is no such object")
	// ErrConflict is the cause when the condition of a write does not hold, or a concurrent write was in its way.
	ErrConflict = errors.New("the object has changed")
)

// Bucket is a strongly consistent object store. A write that returns nil is durable; one that returns an error may still
// have happened.
type Bucket interface {
	Get(ctx context.Context, key string) (content []byte, etag string, err error)
	Put(ctx context.Context, key string, content []byte) error
	// PutIf writes only if the object has the ETag or, if that is empty, does not exist. It returns the new ETag.
	PutIf(ctx context.Context, key string, content []byte, etag string) (string, error)
	// List returns the keys that start with prefix, sorted.
	List(ctx context.Context, prefix string) ([]string, error)
	// Delete succeeds if there is no such object.
	Delete(ctx context.Context, key string) error
}

// Opener returns the bucket that a URL names.
type Opener func(context.Context, URL) (Bucket, error)

// URL is a parsed s3://BUCKET/PREFIX?region=REGION&profile=PROFILE&endpoint=URL. It holds no credentials.
type URL struct {
	Bucket string
	// Prefix is empty, or ends with a slash.
	Prefix string
	// Region, Profile and Endpoint are empty where the AWS configuration is to decide.
	Region, Profile, Endpoint string
}

// IsURL reports whether a backend is meant to be a bucket.
func IsURL(backend string) bool { return strings.HasPrefix(backend, "s3:") }

var (
	bucketName = lazy.Regexp(`^[a-z0-9][a-z0-9.-]{1,61}[a-z0-9]$`)
	// prefixPath leaves out "." and "..", which some clients and stores resolve.
	prefixPath = lazy.Regexp(`^(/\.?[\w=+-][\w.=+-]*)*/?$`)
)

// ParseURL parses a backend's URL. Its errors quote nothing, since a key may have been put into it by mistake.
func ParseURL(text string) (URL, error) {
	parsed, err := url.Parse(text)
	switch {
	case strings.Contains(text, "@"):
		return URL{}, errors.New("an s3:// URL takes no credentials; give them as you do to the AWS CLI")
	case err != nil || !bucketName().MatchString(parsed.Host) || parsed.Fragment != "":
		return URL{}, errors.New("the backend's URL is not valid; expected s3://BUCKET/PREFIX?region=REGION")
	case !prefixPath().MatchString(parsed.Path):
		return URL{}, errors.New(`the prefix in an s3:// URL takes letters, digits, ".", "_", "-", "+" and "=", between single slashes`)
	}
	u := URL{Bucket: parsed.Host}
	if prefix := strings.Trim(parsed.Path, "/"); prefix != "" {
		u.Prefix = prefix + "/"
	}
	return u, u.setParameters(parsed.RawQuery)
}

func (u *URL) setParameters(query string) error {
	errParameters := errors.New("an s3:// URL takes only the parameters region, profile and endpoint, each at most once and with a value")
	parameters, err := url.ParseQuery(query)
	if err != nil {
		return errParameters
	}
	fields := map[string]*string{"region": &u.Region, "profile": &u.Profile, "endpoint": &u.Endpoint}
	for name, values := range parameters {
		if fields[name] == nil || len(values) != 1 || values[0] == "" {
			return errParameters
		}
		*fields[name] = values[0]
	}
	if u.Endpoint == "" {
		return nil
	}
	if e, err := url.Parse(u.Endpoint); err != nil || e.Scheme != "https" && e.Scheme != "http" || e.Host == "" || e.User != nil {
		return errors.New("the endpoint in an s3:// URL must be like https://HOST:PORT, without credentials")
	}
	return nil
}

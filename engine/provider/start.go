package provider

import (
	"context"
	"fmt"
	"io"
	"sync"
	"sync/atomic"

	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// Launch says which provider to start, and how.
type Launch struct {
	// Source is the full address, such as registry.terraform.io/hashicorp/aws.
	Source     string
	Executable string
	// Checksum identifies the binary, and is the key of its schemas in CacheDir.
	// If either is empty, nothing is cached.
	Checksum string
	CacheDir string
	// Dir is the provider's working folder.
	Dir string
	// Log takes the provider's warnings, and its own log, in which secrets are
	// not masked. Nil discards both.
	Log io.Writer
}

// Start starts a provider, or attaches to it if it is Reattached, and loads its
// schemas. The context bounds only that: the provider lives until Close.
func Start(ctx context.Context, launch Launch) (Provider, error) {
	c := &client{source: launch.Source, log: &providerLog{out: launch.Log}}
	if err := c.open(ctx, launch); err != nil {
		return nil, fmt.Errorf("provider %s: %w", launch.Source, err)
	}
	return c, nil
}

type client struct {
	source     string
	log        *providerLog
	link       *link
	cache      schemaCache
	schemas    atomic.Pointer[schemas]
	identities identitySchemas

	configuring sync.Mutex
	config      atomic.Pointer[resource.Value] // nil until Configure has succeeded
}

func (c *client) open(ctx context.Context, launch Launch) error {
	running, err := findRunning(launch.Source)
	if err != nil {
		return err
	}
	if err := c.connect(ctx, launch, running); err != nil {
		return err
	}
	if err := c.loadSchemas(ctx); err != nil {
		_ = c.Close() // the first error says more
		return err
	}
	return nil
}

func (c *client) connect(ctx context.Context, launch Launch, running *runningProvider) (err error) {
	if running != nil {
		c.link, err = running.attach()
	} else {
		c.link, err = spawn(ctx, launch, c.log)
		c.cache = cacheFor(launch)
	}
	return err
}

func (c *client) Close() error { return c.link.close() }

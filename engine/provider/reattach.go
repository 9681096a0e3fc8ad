package provider

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"net"
	"os"
	"slices"
	"strings"
	"sync"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
)

const reattachVariable = "TF_REATTACH_PROVIDERS"

// Reattached reports whether TF_REATTACH_PROVIDERS names the source. If so, Start
// attaches to that process and needs no executable, and Close leaves it running.
func Reattached(source string) (bool, error) {
	running, err := findRunning(source)
	return running != nil, err
}

// runningProvider is one entry of the variable.
type runningProvider struct {
	Protocol        string
	ProtocolVersion int
	Addr            struct{ Network, String string }
}

// findRunning returns nil if the variable does not name the source.
func findRunning(source string) (*runningProvider, error) {
	text := os.Getenv(reattachVariable)
	if text == "" {
		return nil, nil
	}
	var entries map[string]runningProvider
	if err := json.Unmarshal([]byte(text), &entries); err != nil {
		return nil, fmt.Errorf("%s is not valid: %w", reattachVariable, err)
	}
	for _, key := range slices.Concat([]string{source}, slices.Sorted(maps.Keys(entries))) {
		if entry, found := entries[key]; found && namesSource(key, source) {
			return &entry, nil
		}
	}
	return nil, nil
}

// namesSource takes the two public registries for one, and a missing host for any.
func namesSource(key, source string) bool {
	keyHost, keyName := splitSource(key)
	host, name := splitSource(source)
	public := func(host string) bool {
		return host == "" || host == "registry.terraform.io" || host == "registry.opentofu.org"
	}
	return keyName == name && (keyHost == "" || keyHost == host || public(keyHost) && public(host))
}

func splitSource(source string) (host, name string) {
	source = strings.ToLower(source)
	switch strings.Count(source, "/") {
	case 0:
		return "", "hashicorp/" + source
	case 1:
		return "", source
	}
	host, name, _ = strings.Cut(source, "/")
	return host, name
}

// attach dials without go-plugin, whose way to close a connection ends the server.
func (r *runningProvider) attach() (*link, error) {
	protocol := r.ProtocolVersion
	if protocol == 0 {
		protocol = 5 // SDKs from before protocol 6 do not state it
	}
	if r.Protocol != "grpc" || protocol != 5 && protocol != 6 {
		return nil, fmt.Errorf("%s gives protocol %d over %q, and only 5 and 6 over \"grpc\" are supported", reattachVariable, protocol, r.Protocol)
	}
	if r.Addr.Network != "unix" && r.Addr.Network != "tcp" {
		return nil, fmt.Errorf("%s gives the network %q, which is neither \"unix\" nor \"tcp\"", reattachVariable, r.Addr.Network)
	}
	conn, err := grpc.NewClient("passthrough:///provider",
		grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(math.MaxInt32)),
		grpc.WithContextDialer(func(ctx context.Context, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, r.Addr.Network, r.Addr.String)
		}))
	if err != nil {
		return nil, err
	}
	return &link{conn: conn, protocol: protocol, close: sync.OnceValue(conn.Close)}, nil
}

package install

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// registry is the place that a provider's address names, which speaks the provider registry protocol.
type registry struct{ client *http.Client }

type registryVersion struct {
	Version   string             `json:"version"`
	Protocols []string           `json:"protocols"`
	Platforms []registryPlatform `json:"platforms"`
}

type registryPlatform struct {
	OS   string `json:"os"`
	Arch string `json:"arch"`
}

func (p registryPlatform) String() string { return p.OS + "_" + p.Arch }

type registryPackage struct {
	Protocols    []string `json:"protocols"`
	Filename     string   `json:"filename"`
	DownloadURL  string   `json:"download_url"`
	SumsURL      string   `json:"shasums_url"`
	SignatureURL string   `json:"shasums_signature_url"`
	Sum          string   `json:"shasum"`
	SigningKeys  struct {
		Keys []signingKey `json:"gpg_public_keys"`
	} `json:"signing_keys"`
}

func (registry) name(address Address) string { return address.spellings()[0].Host }

func (r registry) list(ctx context.Context, address Address, platform string) ([]candidate, error) {
	address = address.spellings()[0]
	w := web{r.client, address.Host}
	service, err := discover(ctx, w)
	if err != nil {
		return nil, err
	}
	base := service.JoinPath(address.Namespace, address.Type)
	var listing struct {
		Versions []registryVersion `json:"versions"`
	}
	if _, err := w.document(ctx, base.JoinPath("versions"), &listing); err != nil && !errors.Is(err, errAbsent) {
		return nil, err
	}
	var all []candidate
	for _, listed := range listing.Versions {
		if v, ok := parseVersion(listed.Version); ok {
			all = append(all, candidate{
				address: address, version: v, skipped: listed.obstacle(platform),
				fetch: registryRelease{w, base, address, v, platform}.fetch,
			})
		}
	}
	return all, nil
}

// discover returns the base URL of a host's provider registry.
func discover(ctx context.Context, w web) (*url.URL, error) {
	var services struct {
		Providers string `json:"providers.v1"`
	}
	location := &url.URL{Scheme: "https", Host: w.host, Path: "/.well-known/terraform.json"}
	final, err := w.document(ctx, location, &services)
	if errors.Is(err, http.ErrSchemeMismatch) && isLoopback(location) {
		location.Scheme = "http"
		final, err = w.document(ctx, location, &services)
	}
	if err != nil {
		return nil, err
	}
	if services.Providers == "" {
		return nil, fmt.Errorf("%s names no provider registry (providers.v1)", shown(final))
	}
	return resolve(final, services.Providers)
}

// obstacle returns why a version cannot be used, or "". A listing may leave out protocols and platforms.
func (v registryVersion) obstacle(platform string) string {
	if len(v.Platforms) > 0 && !slices.ContainsFunc(v.Platforms, func(p registryPlatform) bool { return p.String() == platform }) {
		return noPackageFor(platform)
	}
	return protocolObstacle(v.Protocols)
}

func protocolObstacle(protocols []string) string {
	spoken := slices.ContainsFunc(protocols, func(protocol string) bool {
		major, _, _ := strings.Cut(protocol, ".")
		return major == "5" || major == "6"
	})
	if spoken || len(protocols) == 0 {
		return ""
	}
	return "it speaks plugin protocol " + strings.Join(protocols, " and ") + ", not 5 or 6"
}

// registryRelease is one package in a registry.
type registryRelease struct {
	web      web
	base     *url.URL
	address  Address
	version  version
	platform string
}

func (r registryRelease) fetch(ctx context.Context, temporary *scratch) (*bundle, error) {
	system, architecture, _ := strings.Cut(r.platform, "_")
	var p registryPackage
	location, err := r.web.document(ctx, r.base.JoinPath(string(r.version), "download", system, architecture), &p)
	if errors.Is(err, errAbsent) {
		return nil, skip(noPackageFor(r.platform))
	} else if err != nil {
		return nil, err
	}
	if obstacle := protocolObstacle(p.Protocols); obstacle != "" {
		return nil, skip(obstacle)
	}
	sums, err := r.signedSums(ctx, location, &p)
	if err != nil {
		return nil, err
	}
	want := "zh:" + strings.ToLower(p.Sum)
	if sums[p.Filename] != want {
		return nil, fmt.Errorf("checksum mismatch: the signed SHA256SUMS does not list %q with the registry's shasum", p.Filename)
	}
	b, err := r.web.download(ctx, location, p.DownloadURL, temporary)
	if err != nil {
		return nil, err
	}
	if b.archiveChecksum != want {
		return nil, fmt.Errorf("checksum mismatch: %s has %s, but the registry lists %s", b.shownAs, b.archiveChecksum, want)
	}
	b.signed = map[string]string{}
	for name, sum := range sums {
		if v, platform, ok := r.address.parseArchiveName(name); ok && v == r.version {
			b.signed[platform] = sum
		}
	}
	b.signed[r.platform] = want
	return b, nil
}

// signedSums returns the zh: hashes of the release's files, by name.
func (r registryRelease) signedSums(ctx context.Context, location *url.URL, p *registryPackage) (map[string]string, error) {
	if len(p.SigningKeys.Keys) == 0 {
		return nil, errors.New("the registry has no signing key for it; get it another way and use --plugin-dir")
	}
	document, err := r.web.linked(ctx, location, p.SumsURL)
	if err != nil {
		return nil, err
	}
	signature, err := r.web.linked(ctx, location, p.SignatureURL)
	if err != nil {
		return nil, err
	}
	if err := checkSignature(p.SigningKeys.Keys, document, signature); err != nil {
		return nil, err
	}
	return parseSums(string(document)), nil
}

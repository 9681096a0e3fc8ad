package loader

import (
	"cmp"
	"crypto/sha256"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/codeinfra/codeinfra/internal/diag"
	"github.com/codeinfra/codeinfra/internal/hcltext"
)

// parser parses the files of a configuration within one size budget. `init` downloads a module once for each call, so
// identical files are parsed, and counted against the budget, only once.
type parser struct {
	budget hcltext.Budget
	cache  *Cache
	// prefix starts the file name in each range. It keeps apart the files of configurations that share a cache.
	prefix string
}

// Cache holds parsed files by their name and content, so that a module that several configurations call is parsed
// once. The zero value is ready to use, and it is safe for concurrent use.
type Cache struct {
	files  sync.Map // fileKey -> *cachedFile
	parses atomic.Int64
	// base and overlay are set by WithOverlay. The files are then kept in base.
	base    *Cache
	overlay func(file string, onDisk []byte) []byte
}

// WithOverlay returns a cache with the same parsed files, through which each configuration file has the text that overlay
// returns for its path and its text on disk. It is how edits are evaluated before they are written.
func (c *Cache) WithOverlay(overlay func(file string, onDisk []byte) []byte) *Cache {
	return &Cache{base: cmp.Or(c.base, c), overlay: overlay}
}

// Parses returns how often a file has been parsed for the cache.
func (c *Cache) Parses() int { return int(cmp.Or(c.base, c).parses.Load()) }

// Share makes the source keep its parsed files in a cache that others may use too. A nil cache changes nothing. It must
// be called before a module is read, and modules must then be read without Options.Expressions.
func (s *Source) Share(cache *Cache) {
	if cache != nil {
		s.parser.cache, s.parser.prefix = cache, s.dir+"/"
	}
}

// fileKey identifies a file by its base name and its content.
type fileKey struct {
	name   string
	digest [sha256.Size]byte
}

// parsedFile is shared between modules, and must not be changed. Its ranges have the name of the first of the identical
// files.
type parsedFile struct {
	text []byte
	body *hclsyntax.Body
}

// cachedFile is empty until a parse has succeeded. Its mutex is held meanwhile, so that other readers wait for that parse.
type cachedFile struct {
	mutex sync.Mutex
	parsedFile
}

// read parses the file with a name. Errors and ranges call it shownAs.
func (p *parser) read(text []byte, name, shownAs string, options Options) (parsedFile, error) {
	if p.cache == nil {
		p.cache = &Cache{}
	}
	if p.cache.overlay != nil {
		file := shownAs
		if !filepath.IsAbs(file) {
			file = filepath.Join(p.prefix, file)
		}
		text = p.cache.overlay(file, text)
	}
	key, cache := fileKey{name, sha256.Sum256(text)}, cmp.Or(p.cache.base, p.cache)
	entry, _ := cache.files.LoadOrStore(key, &cachedFile{})
	cached := entry.(*cachedFile)
	cached.mutex.Lock()
	defer cached.mutex.Unlock()
	if cached.body != nil {
		return cached.parsedFile, nil
	}
	cache.parses.Add(1)
	body, problems := p.parse(text, p.prefix+shownAs, options)
	if err := errorIn(problems, shownAs); err != nil {
		return parsedFile{}, err
	}
	cached.parsedFile = parsedFile{text, body}
	return cached.parsedFile, nil
}

// errorIn returns the first error among the problems of a file, or nil.
func errorIn(problems hcl.Diagnostics, shownAs string) error {
	for _, problem := range problems {
		if problem.Severity != hcl.DiagError {
			continue
		}
		at := diag.Position{File: shownAs}
		if problem.Subject != nil {
			at.Line = problem.Subject.Start.Line
		}
		if hcltext.IsPastLimit(problems) {
			return diag.Errorf(diag.Limit, at, "%s", problem.Summary).
				WithHint("move large data into files of their own, which `file` reads")
		}
		// The detail is left out: it may quote the source, and so a secret.
		return diag.Errorf(diag.Input, at, "invalid HCL: %s", problem.Summary)
	}
	return nil
}

func (p *parser) parse(text []byte, name string, options Options) (*hclsyntax.Body, hcl.Diagnostics) {
	if IsJSON(name) {
		root, problems := p.budget.ParseJSON(text, name)
		if problems.HasErrors() {
			return nil, problems
		}
		reader := jsonReader{expressions: options.Expressions}
		body := reader.file(root)
		return body, reader.problems
	}
	file, problems := p.budget.ParseConfig(text, name)
	if problems.HasErrors() {
		return nil, problems
	}
	return file.Body.(*hclsyntax.Body), nil
}

// IsJSON reports whether a file, by its name, is in the JSON syntax.
func IsJSON(file string) bool { return strings.HasSuffix(file, ".json") }

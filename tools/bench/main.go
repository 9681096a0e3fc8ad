//go:build unix

// Command bench measures codeinfra beside its peers, in one run on one machine.
// Run it through `make bench`.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
)

// bench is what every case needs.
type bench struct {
	// tools is the environment that scripts/tools makes, and dir a scratch folder.
	tools, project, codeinfra, dir string
	runs                           int
}

type benchCase struct {
	name string
	run  func(bench) error
}

var cases = []benchCase{
	{"rules", bench.rules},
	{"rules-large", bench.rulesLarge},
	{"builtin", bench.builtin},
	{"source", bench.source},
	{"monorepo", bench.monorepo},
	{"growth", bench.growth},
	{"gate", bench.gate},
	{"gopack", bench.goPack},
	{"engine", bench.engine},
	{"engine-large", bench.engineLarge},
}

func (b bench) inProject(path string) string { return filepath.Join(b.project, path) }

func main() {
	log.SetFlags(0)
	var b bench
	flag.StringVar(&b.tools, "tools", "", "the folder of the peers")
	flag.IntVar(&b.runs, "runs", 5, "how often each command runs; the median counts")
	flag.Parse()
	if err := b.runCases(flag.Args()); err != nil {
		log.Fatal(err)
	}
}

func (b bench) runCases(names []string) (err error) {
	for _, name := range names {
		if !slices.ContainsFunc(cases, func(c benchCase) bool { return c.name == name }) {
			return fmt.Errorf("there is no case %q", name)
		}
	}
	if b.project, err = os.Getwd(); err != nil {
		return err
	}
	b.codeinfra = b.inProject("bin/codeinfra")
	scratch, err := os.MkdirTemp("", "codeinfra-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	for _, c := range cases {
		if len(names) > 0 && !slices.Contains(names, c.name) {
			continue
		}
		if b.dir = filepath.Join(scratch, c.name); os.Mkdir(b.dir, 0o700) != nil {
			return fmt.Errorf("cannot make %s", b.dir)
		}
		if err := c.run(b); err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
	}
	return nil
}

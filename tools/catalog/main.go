// Command catalog generates analyzer/catalog/catalog.txt from real providers.
//
//	catalog -o FILE CURRENT [EARLIER...]
//
// Each argument is a folder that scripts/tools has installed. CURRENT has tofu and
// the providers whose schemas are written. The others have earlier versions of
// them, newest first, which add the types and attributes that have been retired.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
)

func main() {
	output := flag.String("o", "", "the file to write")
	flag.Parse()
	if err := generate(*output, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "catalog:", err)
		os.Exit(1)
	}
}

func generate(output string, folders []string) error {
	if output == "" || len(folders) == 0 {
		return errors.New("usage: catalog -o FILE CURRENT [EARLIER...]")
	}
	var providers []provider
	for i, folder := range folders {
		found, err := readProviders(filepath.Join(folders[0], "bin", "tofu"), filepath.Join(folder, "plugins"), i == 0)
		if err != nil {
			return fmt.Errorf("%s: %w", folder, err)
		}
		providers = append(providers, found...)
	}
	return os.WriteFile(output, []byte(encode(providers)), 0o644)
}

package tfcli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	hcl1 "github.com/hashicorp/hcl"
	"github.com/hashicorp/hcl/hcl/ast"
)

// overrides maps each provider under dev_overrides to the CLI configuration file that says so.
func (c *Command) overrides() (map[string]string, error) {
	product, err := c.product()
	if err != nil {
		return nil, err
	}
	registry := "registry.terraform.io/"
	if product == openTofu {
		registry = "registry.opentofu.org/"
	}
	overridden := map[string]string{}
	for _, name := range configFiles(product) {
		if !filepath.IsAbs(name) && c.start != "" {
			name = filepath.Join(c.start, name)
		}
		text, err := os.ReadFile(name)
		if err != nil {
			continue // The tool goes on without it too.
		}
		file, err := hcl1.ParseBytes(text)
		if err != nil {
			// The parser's message may quote a token, and this file holds credentials.
			return nil, usageError("cannot parse the CLI configuration %s", name)
		}
		for _, source := range overriddenIn(file) {
			if strings.Count(source, "/") == 1 {
				source = registry + source
			}
			overridden[strings.ToLower(source)] = name
		}
	}
	return overridden, nil
}

// overriddenIn returns the providers under dev_overrides in a CLI configuration, which is written in HCL 1.
func overriddenIn(file *ast.File) (sources []string) {
	key := func(k *ast.ObjectKey) string { return fmt.Sprint(k.Token.Value()) }
	ast.Walk(file, func(node ast.Node) (ast.Node, bool) {
		item, isItem := node.(*ast.ObjectItem)
		if !isItem || len(item.Keys) == 0 || key(item.Keys[len(item.Keys)-1]) != "dev_overrides" {
			return node, true
		}
		if block, isBlock := item.Val.(*ast.ObjectType); isBlock {
			for _, override := range block.List.Items {
				sources = append(sources, key(override.Keys[0]))
			}
		}
		return node, false
	})
	return sources
}

// configFiles returns the CLI configuration files that the tool reads.
func configFiles(product string) []string {
	if named := cmp.Or(os.Getenv("TF_CLI_CONFIG_FILE"), os.Getenv("TERRAFORM_CONFIG")); named != "" {
		return []string{named}
	}
	home, _ := os.UserHomeDir() // Without a home, none of these exists.
	files, dirs := []string{filepath.Join(home, ".terraformrc")}, []string{filepath.Join(home, ".terraform.d")}
	if product == openTofu {
		files = slices.Insert(files, 0, filepath.Join(home, ".tofurc"))
		if xdg := os.Getenv("XDG_CONFIG_HOME"); xdg != "" {
			files, dirs = append(files, filepath.Join(xdg, "opentofu", "tofurc")), append(dirs, filepath.Join(xdg, "opentofu"))
		}
	}
	found, dir := []string{firstExisting(files)}, firstExisting(dirs)
	entries, _ := os.ReadDir(dir) // It is optional.
	for _, entry := range entries {
		if strings.HasSuffix(strings.TrimSuffix(entry.Name(), ".json"), ".tfrc") {
			found = append(found, filepath.Join(dir, entry.Name()))
		}
	}
	return found
}

// firstExisting returns the first path that exists, or else the first.
func firstExisting(paths []string) string {
	return paths[max(0, slices.IndexFunc(paths, func(path string) bool {
		_, err := os.Stat(path)
		return err == nil
	}))]
}

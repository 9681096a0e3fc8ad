//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
)

// monorepo checks 20 and 200 root modules that all call the shop as a module.
func (b bench) monorepo() error {
	var sizes []contender
	for _, roots := range []int{20, 200} {
		dir, err := b.callersOfTheShop(roots)
		if err != nil {
			return err
		}
		sizes = append(sizes, contender{
			name: fmt.Sprintf("codeinfra, %d root modules", roots), status: 1,
			command: []string{b.codeinfra, "policy", "check", "--format", "json", dir},
		})
	}
	return b.compare("All built-in checks on a monorepo", sizes...)
}

const callerOfTheShop = `provider "aws" {
  region = "us-east-1"
}

variable "db_password" {
  sensitive = true
}

module "shop" {
  source      = "../../modules/shop"
  environment = "env-%d"
  db_password = var.db_password
}
`

// callersOfTheShop returns a folder with the shop, and with that many root modules that call it.
func (b bench) callersOfTheShop(roots int) (string, error) {
	all := filepath.Join(b.dir, fmt.Sprint("roots-", roots))
	shop := filepath.Join(all, "modules", "shop")
	if err := os.CopyFS(shop, os.DirFS(b.inProject("examples/shop/v1"))); err != nil {
		return "", err
	}
	for i := range roots {
		root := filepath.Join(all, "live", fmt.Sprint("env-", i))
		if err := os.MkdirAll(root, 0o700); err != nil {
			return "", err
		}
		if err := os.WriteFile(filepath.Join(root, "main.tf"), fmt.Appendf(nil, callerOfTheShop, i), 0o600); err != nil {
			return "", err
		}
	}
	return all, os.Remove(filepath.Join(shop, "providers.tf")) // The callers configure the provider.
}

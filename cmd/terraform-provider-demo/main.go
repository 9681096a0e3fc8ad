// Command terraform-provider-demo serves the provider that codeinfra is tested
// against. It speaks protocol 6, or 5 if its name contains "demo5" or DEMO_PROTOCOL is 5.
package main

import (
	"context"
	"flag"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"

	"github.com/codeinfra/codeinfra/internal/testprovider"
	"github.com/codeinfra/codeinfra/internal/testprovider/build"
)

func main() {
	options := providerserver.ServeOpts{Address: build.Source, ProtocolVersion: 6}
	flag.BoolVar(&options.Debug, "debug", false, "keep running, and print a value for TF_REATTACH_PROVIDERS")
	flag.Parse()
	if strings.Contains(filepath.Base(os.Args[0]), "demo5") || os.Getenv("DEMO_PROTOCOL") == "5" {
		options.ProtocolVersion = 5
	}
	if err := providerserver.Serve(context.Background(), testprovider.New, options); err != nil {
		log.Fatal(err)
	}
}

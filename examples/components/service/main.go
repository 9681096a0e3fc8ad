// A component in Go: some servers with open ports.
package main

import (
	"errors"

	"github.com/codeinfra/codeinfra/engine/sdk"
)

func main() { sdk.Run(service) }

func service(s *sdk.Scope) error {
	// The ports are read in Go. The range may not be known yet, so it is only passed on.
	var ports []int
	if s.Config("ports").Decode(&ports); len(ports) == 0 {
		return errors.New("a service needs a port")
	}
	var rules sdk.List
	for _, port := range ports {
		rules = append(rules, sdk.Map{"port": sdk.Int(port), "cidr": s.Config("range")})
	}
	server := s.Resource("server", sdk.Resource{
		Type:  "demo_item",
		Count: s.Config("size"),
		Properties: sdk.Map{
			"name": s.Format("%s-%d", s.Config("name"), s.CountIndex()),
			"rule": rules,
		},
	})
	s.Output("servers", server.Splat("name"))
	s.Method("url", 1, func(arguments []sdk.Expr) sdk.Value {
		return s.Format("https://%s/%s", server.Index(sdk.Int(0)).Attr("name"), arguments[0])
	})
	return nil
}

// The shop, as a program in Go.
package main

import "github.com/codeinfra/codeinfra/engine/sdk"

func main() { sdk.Run(shop) }

func shop(s *sdk.Scope) error {
	prefix := s.Stack() + "-shop"

	network := s.Component("network", sdk.Component{
		Folder:     "../network",
		Properties: sdk.Map{"name": sdk.String(prefix), "range": s.Config("range")},
	})
	web := s.Component("web", sdk.Component{
		Folder: "../service",
		Properties: sdk.Map{
			"name":  sdk.String(prefix + "-web"),
			"ports": sdk.List{sdk.Int(22), sdk.Int(443)},
			"range": network.Attr("range"),
		},
	})
	s.Resource("database", sdk.Resource{
		Type: "demo_item",
		Properties: sdk.Map{
			"name":     sdk.String(prefix + "-database"),
			"password": s.Config("password"),
			"tags":     sdk.Map{"client": web.Call("url", sdk.String("orders"))},
		},
		RetainOnDelete: sdk.Bool(true),
	})
	s.Output("servers", web.Attr("servers"))
	return nil
}

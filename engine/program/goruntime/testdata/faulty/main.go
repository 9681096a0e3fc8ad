// A program that misbehaves as its stack's name says.
package main

import (
	"fmt"
	"os"

	"github.com/codeinfra/codeinfra/engine/sdk"
)

func main() {
	if os.Getenv("TZ") == "never serves" {
		return
	}
	late := func() {}
	defer func() { late() }()
	sdk.Run(func(s *sdk.Scope) error {
		s.Resource("a", sdk.Resource{Type: "t_item", Properties: sdk.Map{
			"tags": sdk.Map{
				"owner": sdk.String("nobody"),
			},
		}})
		switch s.Stack() {
		case "panics":
			panic("oops")
		case "crashes":
			go panic("elsewhere")
			select {}
		case "hangs":
			select {}
		case "exits":
			os.Exit(0)
		case "prints":
			fmt.Printf("\x1b[2J%q %s", os.Getenv("CODEINFRA_PASSPHRASE"), s.Config("url").Text())
		case "declares late":
			late = func() { s.Output("late", nil) }
		case "varies":
			s.Output("zone", sdk.String(os.Getenv("TZ")))
		}
		return nil
	})
}

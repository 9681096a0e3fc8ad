// Command gopack is a pack for the demo provider.
package main

import (
	"bytes"
	"fmt"
	"os"

	"github.com/codeinfra/codeinfra/analyzer/sdk"
)

var hoard []byte

func main() {
	sdk.Serve(sdk.Pack{Name: "overridden", Level: sdk.Advisory, Policies: []sdk.AnyPolicy{
		sdk.Policy[sdk.NoConfig]{
			Name: "private", Level: sdk.Remediate,
			Analyze: func(r *sdk.Resource, _ sdk.NoConfig) {
				if r.Get("public").Bool() {
					r.Deny("it is public")
				}
			},
			Remediate: func(r *sdk.Resource, _ sdk.NoConfig) {
				if public := r.Get("public"); public.Bool() {
					public.Set(false)
				}
			},
		},
		sdk.Policy[sdk.NoConfig]{Name: "value", Analyze: func(r *sdk.Resource, _ sdk.NoConfig) {
			fmt.Printf("[%s] [%s] [%s]\n", r.Get("password").Text(), os.Getenv("NAMED"), os.Getenv("AWS_SECRET_ACCESS_KEY"))
			if r.Get("value").Text() == "bad" {
				r.Deny("its value is bad")
			}
			if r.Get("value").Text() == "greedy" {
				hoard = bytes.Repeat([]byte{1}, 200<<20)
				select {}
			}
		}},
	}})
}

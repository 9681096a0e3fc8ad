// Command go is a Go pack that the real Pulumi CLI runs.
package main

import "github.com/codeinfra/codeinfra/analyzer/sdk"

func main() {
	sdk.Serve(sdk.Pack{Name: "gopack", Policies: []sdk.AnyPolicy{
		sdk.Policy[sdk.NoConfig]{Name: "private", Analyze: func(r *sdk.Resource, _ sdk.NoConfig) {
			if r.Get("acl").Text() == "public" {
				r.Deny("the bucket is public")
			}
		}},
		sdk.Policy[sdk.NoConfig]{Name: "no-replace", Analyze: func(r *sdk.Resource, _ sdk.NoConfig) {
			if r.Action() == sdk.Replace {
				r.Deny("it is replaced")
			}
		}},
	}})
}

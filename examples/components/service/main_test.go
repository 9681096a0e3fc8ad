package main

import (
	"testing"

	"github.com/codeinfra/codeinfra/engine/sdk"
	"github.com/codeinfra/codeinfra/engine/sdk/sdktest"
)

func TestEachPortHasARule(t *testing.T) {
	got := sdktest.Case{Config: map[string]string{"name": "web", "ports": "[443]", "range": "10.0.0.0/8"}}.Run(t, service)

	const want = `{"name":"web-1","rule":[{"cidr":"10.0.0.0/8","port":443}]}`
	if server := got.Resources["demo_item.server[1]"]; server.Properties.String() != want {
		t.Errorf("the second server is %s", server.Properties)
	}
}

func TestTheURLNamesTheFirstServer(t *testing.T) {
	got := sdktest.Case{Caller: func(s *sdk.Scope, folder string) error {
		web := s.Component("web", sdk.Component{Folder: folder, Properties: sdk.Map{
			"name": sdk.String("web"), "ports": sdk.List{sdk.Int(443)}, "range": sdk.String("10.0.0.0/8"),
		}})
		s.Output("url", web.Call("url", sdk.String("orders")))
		return nil
	}}.Run(t, service)

	if got.Outputs.String() != `{"url":"https://web-0/orders"}` {
		t.Errorf("the outputs are %s", got.Outputs)
	}
}

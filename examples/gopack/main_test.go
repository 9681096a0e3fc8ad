package main

import (
	"testing"

	"github.com/codeinfra/codeinfra/analyzer/sdk/sdktest"
)

func TestVolumes(t *testing.T) {
	policy := sdktest.Case{Policy: volumes, Config: `{"maxSize": 500}`}

	got := policy.Run(t, sdktest.Resource{Type: "aws_ebs_volume", Properties: `{"size": 200}`})
	if got.Status != sdktest.Fail || got.Fixed != `{"encrypted":true,"size":200}` {
		t.Errorf("without encryption: %+v", got)
	}

	got = policy.Run(t, sdktest.Resource{Type: "aws_ebs_volume", Properties: `{"encrypted": true}`, Pending: []string{"size"}})
	if got.Status != sdktest.Undecided {
		t.Errorf("with a pending size: %+v", got)
	}
}

//go:build realtools

package provider_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/codeinfra/codeinfra/analyzer/resource/valuetest"
	"github.com/codeinfra/codeinfra/engine/provider"
	"github.com/codeinfra/codeinfra/engine/provider/internal/providertest"
)

func TestRealRandom(t *testing.T) {
	f := providertest.Start(t, providertest.RealLaunch(t, "random"), `{}`, "random_integer")
	const inputs = `{"min":9007199254740993,"max":"9007199254740993"}`
	made := f.MustApply(none, inputs)
	providertest.Want(t, made.Value, "result", "9007199254740993")
	f.WantNoChange(made, inputs)
	if got := fmt.Sprint(f.PlanInputs(made, `{"min":1,"max":9007199254740993}`).RequiresReplace); got != "[min]" {
		t.Errorf("replacing for %s", got)
	}
	imported, err := f.Import(t.Context(), "random_integer", "3,1,5")
	providertest.Check(t, err)
	providertest.Want(t, imported.Value, "result", "3")

	f.Type = "random_password"
	providertest.Want(t, f.MustApply(none, `{"length":12}`).Value, "result", secret, "length", "12")
}

func TestRealLocal(t *testing.T) {
	f := providertest.Start(t, providertest.RealLaunch(t, "local"), `{}`, "local_file")
	const inputs = `{"filename":"note.txt","content":"!hello"}`
	made := f.MustApply(none, inputs)
	read, err := f.Read(t.Context(), "local_file", made)
	providertest.Check(t, err)
	providertest.Want(t, read.Value, "content", secret, "file_permission", `"0777"`)
	f.WantNoChange(read, inputs)
	data, err := f.ReadData(t.Context(), "local_file", valuetest.Parse(`{"filename":"note.txt"}`), false)
	providertest.Check(t, err)
	providertest.Want(t, data, "content", `"hello"`)
	f.MustApply(read, "")
	if _, err := os.Stat(filepath.Join(f.Dir, "note.txt")); !os.IsNotExist(err) {
		t.Errorf("the file is still there: %v", err)
	}
}

// functionOf returns a function of a provider that is not configured.
func functionOf(t *testing.T, launch provider.Launch, name string) function.Function {
	t.Helper()
	p, err := provider.Start(t.Context(), launch)
	providertest.Check(t, err)
	t.Cleanup(func() { _ = p.Close() })
	functions, err := p.Functions(t.Context())
	providertest.Check(t, err)
	f, found := functions[name]
	if !found {
		t.Fatalf("%s has no function %s", launch.Source, name)
	}
	return f
}

func TestRealFunctions(t *testing.T) {
	exists := functionOf(t, providertest.RealLaunch(t, "local"), "direxists")
	for path, want := range map[string]cty.Value{t.TempDir(): cty.True, filepath.Join(t.TempDir(), "missing"): cty.False} {
		if got, err := exists.Call([]cty.Value{cty.StringVal(path)}); err != nil || !got.RawEquals(want) {
			t.Errorf("direxists(%q) gives %#v, %v", path, got, err)
		}
	}
	launch := providertest.RealLaunch(t, "aws")
	for range 2 { // The second process is not asked for its schemas.
		parse := functionOf(t, launch, "arn_parse")
		got, err := parse.Call([]cty.Value{cty.StringVal("arn:aws:iam::444455556666:role/example")})
		if err != nil || got.GetAttr("account_id").AsString() != "444455556666" {
			t.Errorf("arn_parse gives %#v, %v", got, err)
		}
		if _, err := parse.Call([]cty.Value{cty.StringVal("role")}); err == nil {
			t.Error("arn_parse accepts what is no ARN")
		}
	}
}

func TestRealAWSPlans(t *testing.T) {
	t.Setenv("AWS_EC2_METADATA_DISABLED", "true")
	empty := httptest.NewServer(http.NotFoundHandler())
	defer empty.Close()
	t.Setenv("AWS_ENDPOINT_URL", empty.URL)
	const config = `{"region":"us-east-1","access_key":"fake","secret_key":"fake",
		"skip_credentials_validation":true,"s3_use_path_style":true,
		"skip_metadata_api_check":true,"skip_requesting_account_id":true,"skip_region_validation":true,
		"default_tags":{"tags":{"team":"a"}}}`
	launch := providertest.RealLaunch(t, "aws")
	providertest.Check(t, providertest.Start(t, launch, config, "").Close())

	f := providertest.Start(t, launch, config, "aws_s3_bucket") // from the cache
	bucket := f.PlanInputs(none, `{"bucket":"b","tags":{"k":"!v"}}`)
	providertest.Want(t, bucket.Planned, "arn", unknown, "tags.k", secret, "tags_all.team", `"a"`)
	if !bucket.Lenient || len(bucket.RequiresReplace) > 0 {
		t.Errorf("lenient: %t, replacing for %v", bucket.Lenient, bucket.RequiresReplace)
	}

	f.Type = "aws_security_group"
	typed, err := f.TypeOf(provider.Schema{Type: f.Type})
	providertest.Check(t, err)
	if rule := typed.AttributeType("ingress"); !rule.IsSetType() || !rule.ElementType().AttributeType("cidr_blocks").IsListType() {
		t.Errorf("ingress has the type %#v", rule)
	}
	const https = `{"from_port":443,"to_port":443,"protocol":"tcp","cidr_blocks":["!10.0.0.0/8"]}`
	const ssh = `{"from_port":22,"to_port":22,"protocol":"tcp","cidr_blocks":["?"]}`
	providertest.Want(t, f.PlanInputs(none, `{"name":"g","ingress":[`+https+`,`+ssh+`]}`).Planned,
		"ingress[0].from_port", "443", "ingress[0].cidr_blocks[0]", secret,
		"ingress[1].from_port", "22", "ingress[1].cidr_blocks[0]", unknown)
	group, err := f.Upgrade(t.Context(), f.Type, provider.Object{SchemaVersion: 1, Value: valuetest.Parse(`{
		"id":"sg-1","name":"g","name_prefix":"","arn":"a","owner_id":"1","vpc_id":"v","region":"us-east-1","description":"d",
		"revoke_rules_on_delete":false,"tags_all":{"team":"a"},"egress":[],"dropped":1,
		"ingress":[{"from_port":443,"to_port":443,"protocol":"tcp","cidr_blocks":["10.0.0.0/8"],"description":"","self":false,
		"ipv6_cidr_blocks":[],"prefix_list_ids":[],"security_groups":[]}]}`)})
	providertest.Check(t, err)
	f.WantNoChange(group, `{"name":"g","description":"d","ingress":`+https+`}`)
	if got := fmt.Sprint(f.PlanInputs(group, `{"name":"h","description":"d"}`).RequiresReplace); got != "[name]" {
		t.Errorf("replacing for %s", got)
	}

	f.Type = "aws_ssm_parameter"
	providertest.Want(t, f.PlanInputs(none, `{"name":"p","type":"SecureString","value_wo":"x","value_wo_version":1}`).Planned,
		"value_wo", "null", "value_wo_version", "1")
}

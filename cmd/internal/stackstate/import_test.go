package stackstate_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/codeinfra/codeinfra/cmd/internal/stackstate"
	"github.com/codeinfra/codeinfra/cmd/internal/workspacetest"
	"github.com/codeinfra/codeinfra/engine/program/runtimes"
	"github.com/codeinfra/codeinfra/engine/state"
)

func TestImportKeepsTheAddressesThatTheProgramDeclares(t *testing.T) {
	workspacetest.Enter(t)
	workspacetest.Write(t, "Codeinfra.yaml", `name: shop
providers: {aws: {source: hashicorp/aws}, west: {source: hashicorp/aws}}
resources:
  vpc: {type: aws_vpc, name: this}
  subnet: {type: aws_subnet, name: this}
  site: {component: ./site, forEach: [eu], options: {providers: {aws: west}, protect: true}}
  renamed: {component: ./own}
  flat_pages: {type: aws_s3_bucket}
moved: [{from: module.own, to: module.renamed}]
outputs: {vpc: "${vpc.id}", token: "${secret(vpc.id)}"}`)
	workspacetest.Write(t, "site/Codeinfra.yaml", "resources: {pages: {type: aws_s3_bucket}}")
	workspacetest.Write(t, "own/Codeinfra.yaml",
		"providers: {aws: {source: hashicorp/aws, config: {region: x}}}\nresources: {pages: {type: aws_s3_bucket}}")
	object := func(module, kind, name, alias, dependencies string) string {
		return fmt.Sprintf(`{"module": %q, "mode": "managed", "type": %q, "name": %q, "provider": %q,
			"instances": [{"attributes": {"id": "i"}, "create_before_destroy": true, "dependencies": [%s]}]}`,
			module, kind, name, `provider["registry.opentofu.org/hashicorp/aws"]`+alias, dependencies)
	}
	workspacetest.Write(t, "old.tfstate", `{"version": 4, "terraform_version": "1.11.0", "serial": 1, "lineage": "l", "outputs": {
		"vpc": {"value": "i"}, "undeclared": {"value": 1}, "token": {"value": "hunter2", "sensitive": true}}, "resources": [`+
		strings.Join([]string{
			object("", "aws_vpc", "this", "", ""),
			object("", "aws_subnet", "this", "", `"aws_vpc.this", "module.site.aws_s3_bucket.pages", "module.flat.aws_s3_bucket.pages"`),
			object(`module.site["$${eu}"]`, "aws_s3_bucket", "pages", ".west", `"module.site.data.aws_region.this"`),
			object(`module.site["eu"]`, "aws_s3_bucket", "left", ".west", ""),
			object("module.own", "aws_s3_bucket", "pages", "", ""),
			object("module.flat", "aws_s3_bucket", "pages", "", ""),
		}, ",")+"]}")
	description, err := runtimes.Describe(".")
	workspacetest.Must(t, err)
	stack, err := stackstate.Options{Stack: "dev"}.Of(".", description)
	workspacetest.Must(t, err)
	lines, err := stack.Import(t.Context(), "old.tfstate")
	workspacetest.Must(t, err)
	if said := strings.Join(lines, "\n"); !strings.Contains(said, "delete them:\n  module.site[\"eu\"].aws_s3_bucket.left\nDeclare") {
		t.Errorf("the import said: %s", said)
	}
	snapshot, err := state.Read(t.Context(), state.Location{Dir: ".", Project: "shop", Stack: "dev"})
	workspacetest.Must(t, err)
	got := snapshot.Outputs.String()
	for _, r := range snapshot.Resources {
		got += fmt.Sprint("\n", r.Address, " ", r.Provider, " ", r.Protect, r.Dependencies)
	}
	const want = `{"vpc":"i"}
aws_s3_bucket.flat_pages aws false []
aws_subnet.this aws false [aws_s3_bucket.flat_pages aws_vpc.this module.site.aws_s3_bucket.pages]
aws_vpc.this aws false []
module.own.aws_s3_bucket.pages module.renamed.aws false []
module.site["${eu}"].aws_s3_bucket.pages west true []
module.site["eu"].aws_s3_bucket.left west false []`
	if got != want {
		t.Errorf("got\n%s", got)
	}
}

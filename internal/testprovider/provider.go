// Package testprovider is a small real provider for tests. Its objects are JSON
// files, it records its calls, and it fails on request. docs/providers-protocol.md
// describes it.
package testprovider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/codeinfra/codeinfra/internal/testprovider/build"
)

// New returns the provider.
func New() provider.Provider { return demo{} }

type demo struct{}

func (demo) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName, resp.Version = "demo", build.Version
}

func (demo) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{
		"dir":    schema.StringAttribute{Required: true},
		"region": schema.StringAttribute{Optional: true},
		"token":  schema.StringAttribute{Optional: true, Sensitive: true},
	}
}

func (demo) Configure(ctx context.Context, req provider.ConfigureRequest, resp *provider.ConfigureResponse) {
	var config struct {
		Dir    types.String `tfsdk:"dir"`
		Region types.String `tfsdk:"region"`
		Token  types.String `tfsdk:"token"`
	}
	resp.Diagnostics.Append(req.Config.Get(ctx, &config)...)
	s := store{dir: config.Dir.ValueString(), region: config.Region}
	resp.ResourceData, resp.DataSourceData = s, s
}

func (demo) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return new(item) }}
}

func (demo) DataSources(context.Context) []func() datasource.DataSource {
	return []func() datasource.DataSource{func() datasource.DataSource { return new(lookup) }}
}

package testprovider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
)

// lookup is the data source demo_lookup.
type lookup struct{ store store }

func (*lookup) Metadata(_ context.Context, _ datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = "demo_lookup"
}

func (*lookup) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{
		"name":  schema.StringAttribute{Required: true},
		"id":    schema.StringAttribute{Computed: true},
		"value": schema.StringAttribute{Computed: true},
	}
}

func (l *lookup) Configure(_ context.Context, req datasource.ConfigureRequest, _ *datasource.ConfigureResponse) {
	l.store, _ = req.ProviderData.(store) // there is none during validation
}

func (l *lookup) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var m struct {
		Name  string  `tfsdk:"name"`
		ID    *string `tfsdk:"id"`
		Value *string `tfsdk:"value"`
	}
	resp.Diagnostics.Append(req.Config.Get(ctx, &m)...)
	if resp.Diagnostics.HasError() || failed(&resp.Diagnostics, l.store.record("read-data", m.Name)) {
		return
	}
	if o, err := l.store.find(m.Name); !failed(&resp.Diagnostics, err) {
		m.ID, m.Value = &o.ID, o.Value
		resp.Diagnostics.Append(resp.State.Set(ctx, m)...)
	}
}

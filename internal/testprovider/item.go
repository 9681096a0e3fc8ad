package testprovider

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

// item is the resource demo_item.
type item struct{ store store }

func (*item) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "demo_item"
}

func (i *item) Configure(_ context.Context, req resource.ConfigureRequest, _ *resource.ConfigureResponse) {
	i.store, _ = req.ProviderData.(store) // there is none during validation
}

func (i *item) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	if m, ok := planned(ctx, req.Plan, req.Config, &resp.Diagnostics); ok {
		m.ID, m.Region = types.StringValue(strings.ToLower(rand.Text()[:12])), i.store.region
		setIdentity(ctx, resp.Identity, m.ID.ValueString(), &resp.Diagnostics)
		i.put(ctx, "create", m.object(), &resp.State, &resp.Diagnostics)
	}
}

func (i *item) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	if m, ok := planned(ctx, req.Plan, req.Config, &resp.Diagnostics); ok {
		setIdentity(ctx, resp.Identity, m.ID.ValueString(), &resp.Diagnostics)
		i.put(ctx, "update", m.object(), &resp.State, &resp.Diagnostics)
	}
}

func planned(ctx context.Context, plan tfsdk.Plan, config tfsdk.Config, diags *diag.Diagnostics) (m model, ok bool) {
	diags.Append(plan.Get(ctx, &m)...)
	diags.Append(config.GetAttribute(ctx, path.Root("password_wo"), &m.PasswordWO)...)
	return m, !diags.HasError()
}

func (i *item) put(ctx context.Context, call string, o object, state *tfsdk.State, diags *diag.Diagnostics) {
	if text(o.Fail) == "lie" {
		o.Value = new(text(o.Value) + " (altered)")
	}
	if failed(diags, i.begin(call, o)) || failed(diags, i.store.write(o)) {
		return
	}
	diags.Append(state.Set(ctx, o.model())...)
	switch text(o.Fail) {
	case "partial":
		failed(diags, fmt.Errorf("the %s of %s failed halfway, as asked", call, o.Name))
	case "crash":
		panic("crashed, as asked")
	case "hang":
		<-ctx.Done()
		// Both ends of a call have its deadline, and an answer now could overtake the caller's own timer.
		if deadline, limited := ctx.Deadline(); limited && !time.Now().Before(deadline) {
			time.Sleep(time.Second)
		}
		failed(diags, fmt.Errorf("the %s of %s was stopped", call, o.Name))
	}
}

// begin records a call, and fails if the object asks for that.
func (i *item) begin(call string, o object) error {
	if err := i.store.record(call, o.Name); err != nil {
		return err
	}
	if text(o.Fail) == call {
		return fmt.Errorf("the %s of %s failed, as asked", call, o.Name)
	}
	return nil
}

func (i *item) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	var m model
	resp.Diagnostics.Append(req.State.Get(ctx, &m)...)
	if !resp.Diagnostics.HasError() && !failed(&resp.Diagnostics, i.begin("delete", m.object())) {
		failed(&resp.Diagnostics, i.store.remove(m.ID.ValueString()))
	}
}

func (i *item) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var id string
	if resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("id"), &id)...); resp.Diagnostics.HasError() {
		return
	}
	setIdentity(ctx, resp.Identity, id, &resp.Diagnostics)
	o, err := i.store.read(id)
	if errors.Is(err, fs.ErrNotExist) {
		resp.State.RemoveResource(ctx)
	} else if !failed(&resp.Diagnostics, err) {
		resp.Diagnostics.Append(resp.State.Set(ctx, o.model())...)
	}
}

func (*item) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	resource.ImportStatePassthroughID(ctx, path.Root("id"), req, resp)
}

// failed adds err, if there is one, to diags.
func failed(diags *diag.Diagnostics, err error) bool {
	if err != nil {
		diags.AddError(err.Error(), "")
	}
	return err != nil
}

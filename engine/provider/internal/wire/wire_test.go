package wire_test

import (
	"strings"
	"testing"

	_ "github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server"
	_ "github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"

	"github.com/codeinfra/codeinfra/engine/provider/internal/wire"
)

// counterparts are the messages that each of ours stands for: in both protocols, or in the one named.
var counterparts = map[protoreflect.Name]string{
	"Empty":                 "GetProviderSchema.Request GetResourceIdentitySchemas.Request Deferred 5:Stop.Request 6:StopProvider.Request",
	"Encoded":               "DynamicValue",
	"Path":                  "AttributePath",
	"Step":                  "AttributePath.Step",
	"Notice":                "Diagnostic",
	"ClientFeatures":        "ClientCapabilities",
	"ServerFeatures":        "ServerCapabilities",
	"SchemasReply":          "GetProviderSchema.Response",
	"Schema":                "Schema",
	"Block":                 "Schema.Block",
	"ChildBlock":            "Schema.NestedBlock",
	"Attribute5":            "5:Schema.Attribute",
	"Attribute6":            "6:Schema.Attribute",
	"ChildAttributes":       "6:Schema.Object",
	"ValidateProviderCall":  "5:PrepareProviderConfig.Request 6:ValidateProviderConfig.Request",
	"ValidateProviderReply": "5:PrepareProviderConfig.Response 6:ValidateProviderConfig.Response",
	"ConfigureCall":         "5:Configure.Request 6:ConfigureProvider.Request",
	"ValidateResourceCall":  "5:ValidateResourceTypeConfig.Request 6:ValidateResourceConfig.Request",
	"DataCall":              "ReadDataSource.Request 5:ValidateDataSourceConfig.Request 6:ValidateDataResourceConfig.Request",
	"NoticesReply": `5:Configure.Response 5:ValidateResourceTypeConfig.Response 5:ValidateDataSourceConfig.Response
		6:ConfigureProvider.Response 6:ValidateResourceConfig.Response 6:ValidateDataResourceConfig.Response`,
	"DataReply":    "ReadDataSource.Response",
	"StoredState":  "RawState",
	"UpgradeCall":  "UpgradeResourceState.Request",
	"UpgradeReply": "UpgradeResourceState.Response",
	"ReadCall":     "ReadResource.Request",
	"ReadReply":    "ReadResource.Response",
	"PlanCall":     "PlanResourceChange.Request",
	"PlanReply":    "PlanResourceChange.Response",
	"ApplyCall":    "ApplyResourceChange.Request",
	"ApplyReply":   "ApplyResourceChange.Response",
	"ImportCall":   "ImportResourceState.Request",
	"Imported":     "ImportResourceState.ImportedResource",
	"ImportReply":  "ImportResourceState.Response",
	"StopReply":    "5:Stop.Response 6:StopProvider.Response",

	"Identity":             "ResourceIdentityData",
	"IdentityAttribute":    "ResourceIdentitySchema.IdentityAttribute",
	"IdentitySchema":       "ResourceIdentitySchema",
	"IdentitySchemasReply": "GetResourceIdentitySchemas.Response",
	"UpgradeIdentityCall":  "UpgradeResourceIdentity.Request",
	"UpgradeIdentityReply": "UpgradeResourceIdentity.Response",

	"Parameter":     "Function.Parameter",
	"Result":        "Function.Return",
	"Signature":     "Function",
	"FunctionCall":  "CallFunction.Request",
	"Refusal":       "FunctionError",
	"FunctionReply": "CallFunction.Response",
}

func TestFieldsAgreeWithTheSDK(t *testing.T) {
	messages := wire.File_provider_proto.Messages()
	for i := range messages.Len() {
		ours := messages.Get(i)
		if counterparts[ours.Name()] == "" {
			t.Errorf("%s has no counterpart", ours.Name())
		}
		for entry := range strings.FieldsSeq(counterparts[ours.Name()]) {
			protocols, name, specific := strings.Cut(entry, ":")
			if !specific {
				protocols, name = "56", entry
			}
			for _, protocol := range protocols {
				fullName := protoreflect.FullName("tfplugin" + string(protocol) + "." + name)
				theirs, err := protoregistry.GlobalTypes.FindMessageByName(fullName)
				if err != nil {
					t.Fatalf("%s: %v", entry, err)
				}
				compare(t, ours, theirs.Descriptor())
			}
		}
	}
}

func compare(t *testing.T, ours, theirs protoreflect.MessageDescriptor) {
	for i := range ours.Fields().Len() {
		mine := ours.Fields().Get(i)
		other := theirs.Fields().ByNumber(mine.Number())
		if other == nil || !strings.EqualFold(string(mine.Name()), string(other.Name())) || mine.Cardinality() != other.Cardinality() ||
			mine.Kind() != other.Kind() && (mine.Kind() != protoreflect.BytesKind || other.Kind() != protoreflect.MessageKind) {
			t.Errorf("%s differs from field %d of %s", mine.FullName(), mine.Number(), theirs.FullName())
			continue
		}
		if mine.IsMap() {
			compare(t, mine.Message(), other.Message())
		}
		for j := 0; mine.Enum() != nil && j < other.Enum().Values().Len(); j++ {
			value := other.Enum().Values().Get(j)
			own := mine.Enum().Values().ByNumber(value.Number())
			if own == nil || !strings.HasSuffix(string(own.Name()), "_"+string(value.Name())) {
				t.Errorf("%s lacks %s", mine.Enum().FullName(), value.FullName())
			}
		}
	}
}

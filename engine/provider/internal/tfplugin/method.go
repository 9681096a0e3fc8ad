package tfplugin

import "strconv"

// Method is one call of the provider service, by its names in protocols 5 and 6.
type Method struct{ v5, v6 string }

// The calls that the engine makes.
var (
	GetSchemas       = Method{"GetSchema", "GetProviderSchema"}
	ValidateProvider = Method{"PrepareProviderConfig", "ValidateProviderConfig"}
	ValidateResource = Method{"ValidateResourceTypeConfig", "ValidateResourceConfig"}
	ValidateData     = Method{"ValidateDataSourceConfig", "ValidateDataResourceConfig"}
	Configure        = Method{"Configure", "ConfigureProvider"}
	UpgradeState     = Method{"UpgradeResourceState", "UpgradeResourceState"}
	GetIdentities    = Method{"GetResourceIdentitySchemas", "GetResourceIdentitySchemas"}
	UpgradeIdentity  = Method{"UpgradeResourceIdentity", "UpgradeResourceIdentity"}
	ReadResource     = Method{"ReadResource", "ReadResource"}
	ImportResource   = Method{"ImportResourceState", "ImportResourceState"}
	PlanChange       = Method{"PlanResourceChange", "PlanResourceChange"}
	ApplyChange      = Method{"ApplyResourceChange", "ApplyResourceChange"}
	ReadData         = Method{"ReadDataSource", "ReadDataSource"}
	CallFunction     = Method{"CallFunction", "CallFunction"}
	Stop             = Method{"Stop", "StopProvider"}
)

// Name returns the method's name in protocol 5 or 6.
func (m Method) Name(protocol int) string {
	if protocol == 5 {
		return m.v5
	}
	return m.v6
}

// String returns the name in protocol 6, which error messages use for both protocols.
func (m Method) String() string { return m.v6 }

// ServicePrefix returns the text with which the gRPC path of every method of a protocol begins.
func ServicePrefix(protocol int) string { return "/tfplugin" + strconv.Itoa(protocol) + ".Provider/" }

package plugin

import "github.com/codeinfra/codeinfra/analyzer"

// TreatAsOld makes the host take a pack for one that cannot say which links a policy has followed.
func TreatAsOld(a analyzer.Analyzer) { a.(*client).reportsFollowed = false }

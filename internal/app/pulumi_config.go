package app

import (
	"context"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/pack"
	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// pairPulumiConfigs gives each Pulumi pack of --pack its file, in order, as Pulumi does.
func (s Selection) pairPulumiConfigs(choices []pack.Choice) error {
	if len(s.PulumiConfigs) == 0 {
		return nil
	}
	var named []*pack.Choice
	for i := range choices {
		if choices[i].File == "" && pack.IsPulumi(choices[i].Reference) {
			named = append(named, &choices[i])
		}
	}
	if len(named) != len(s.PulumiConfigs) {
		return diag.Errorf(diag.Config, diag.Position{}, "--policy-pack-config is given %d times, and --pack names %d Pulumi packs", len(s.PulumiConfigs), len(named)).
			WithHint("give one file for each, in the same order; other packs take their settings from a policy set")
	}
	for i, choice := range named {
		choice.PulumiConfig = s.PulumiConfigs[i]
	}
	return nil
}

// configurePack applies a choice's settings, those of its Pulumi configuration file included.
func configurePack(ctx context.Context, a analyzer.Analyzer, choice pack.Choice) (*pipeline.Pack, error) {
	if choice.PulumiConfig != "" {
		info, err := a.GetAnalyzerInfo(ctx)
		if err != nil {
			return nil, err
		}
		if choice.Settings.Policies, err = pack.ReadPulumiConfig(choice.PulumiConfig, info.Policies); err != nil {
			return nil, err
		}
	}
	return pipeline.NewPack(ctx, a, choice.Settings)
}

// Command gopack is a policy pack for codeinfra.
package main

import "github.com/codeinfra/codeinfra/analyzer/sdk"

func main() {
	sdk.Serve(sdk.Pack{Name: "gopack", Policies: []sdk.AnyPolicy{volumes, buckets, databases}})
}

type limits struct {
	MaxSize int64 `json:"maxSize" description:"The largest volume, in GiB."`
}

var volumes = sdk.Policy[limits]{
	Name:     "ebs-volume",
	Title:    "Volumes are encrypted and of modest size",
	Types:    []string{"aws_ebs_volume"},
	Severity: sdk.High,
	Defaults: limits{MaxSize: 100},
	Analyze: func(r *sdk.Resource, config limits) {
		if encrypted := r.Get("encrypted"); !encrypted.Bool() {
			encrypted.Deny("volume is not encrypted")
		}
		if size := r.Get("size"); size.Int() > config.MaxSize {
			size.Deny("volume has %v GiB, and the limit is %d", size, config.MaxSize)
		}
	},
	Remediate: func(r *sdk.Resource, _ limits) { r.Get("encrypted").Set(true) },
}

var buckets = sdk.Policy[sdk.NoConfig]{
	Name:  "bucket-block",
	Title: "Buckets have a public access block",
	Types: []string{"aws_s3_bucket"},
	AnalyzeStack: func(r *sdk.Resource, _ sdk.NoConfig) {
		if !r.Referrers("aws_s3_bucket_public_access_block", "bucket").Exists() {
			r.Deny("bucket has no public access block")
		}
	},
}

var databases = sdk.Policy[sdk.NoConfig]{
	Name:    "keep-databases",
	Title:   "Databases are not destroyed",
	Types:   []string{"aws_db_instance"},
	Actions: []sdk.Action{sdk.Delete, sdk.Replace},
	Analyze: func(r *sdk.Resource, _ sdk.NoConfig) { r.Deny("a %s would lose its data", r.Action()) },
}

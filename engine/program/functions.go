package program

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"encoding/hex"
	"net/url"
	"path"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

// builtins are all pure, so that a second run asks for the same as the first.
var builtins map[string]builtin

// The table is filled here because templatefile refers back to it.
func init() {
	toHex, toBase64 := hex.EncodeToString, base64.StdEncoding.EncodeToString
	builtins = map[string]builtin{
		// These two take expressions, and scope.call has them.
		"try": {1, many, nil}, "can": {1, 1, nil},

		"sensitive": {1, 1, sensitive}, "secret": {1, 1, sensitive}, "nonsensitive": {1, 1, nonsensitive},
		"coalesce": {1, many, coalesce}, "lookup": {2, 3, lookup}, "flatten": {1, 1, flatten},
		"length": structural(1, 1, length), "element": structural(2, 2, element), "one": structural(1, 1, one),
		"concat": structural(1, many, concat), "merge": structural(0, many, merge), "coalescelist": structural(1, many, coalesceList),
		"keys": structural(1, 1, keysOf), "values": structural(1, 1, valuesOf), "zipmap": structural(2, 2, zipMap),
		"slice": structural(3, 3, slice), "reverse": structural(1, 1, reverse),
		"tolist": structural(1, 1, toList), "tomap": structural(1, 1, toMap),

		"tostring": conversion(cty.String), "tonumber": conversion(cty.Number), "tobool": conversion(cty.Bool),
		"toset": conversion(cty.Set(cty.DynamicPseudoType)),
		"sum":   computed(1, 1, sum), "index": computed(2, 2, indexOf), "replace": computed(3, 3, replace),
		"alltrue": quantifier(false), "anytrue": quantifier(true),
		"startswith": predicate(strings.HasPrefix), "endswith": predicate(strings.HasSuffix), "strcontains": predicate(strings.Contains),
		"basename": transform(path.Base), "dirname": transform(path.Dir), "urlencode": transform(url.QueryEscape),
		"base64encode": transform(func(text string) string { return toBase64([]byte(text)) }), "base64decode": textual(1, base64Decode),
		"md5": transform(hashed(md5.New, toHex)), "sha1": transform(hashed(sha1.New, toHex)),
		"sha256": transform(hashed(sha256.New, toHex)), "sha512": transform(hashed(sha512.New, toHex)),
		"base64sha256": transform(hashed(sha256.New, toBase64)), "base64sha512": transform(hashed(sha512.New, toBase64)),
		"yamlencode": computed(1, 1, yamlEncode), "yamldecode": textual(1, yamlDecode),
		"cidrsubnet": textual(3, cidrSubnet), "cidrhost": textual(2, cidrHost), "cidrnetmask": textual(1, cidrNetmask),

		"file": textual(1, fileText), "fileexists": textual(1, fileExists), "templatefile": {2, 2, templateFile},
		"filebase64": ofFile(func(content string) string { return toBase64([]byte(content)) }),
		"filemd5":    ofFile(hashed(md5.New, toHex)), "filesha256": ofFile(hashed(sha256.New, toHex)),
		"filebase64sha256": ofFile(hashed(sha256.New, toBase64)),
		"fileAsset":        textual(1, fileAsset), "fileArchive": textual(1, fileArchive), "assetArchive": {1, 1, assetArchive},
	}
	for name, f := range map[string]function.Function{
		"abs": stdlib.AbsoluteFunc, "ceil": stdlib.CeilFunc, "floor": stdlib.FloorFunc, "log": stdlib.LogFunc,
		"max": stdlib.MaxFunc, "min": stdlib.MinFunc, "parseint": stdlib.ParseIntFunc, "pow": stdlib.PowFunc, "signum": stdlib.SignumFunc,
		"chomp": stdlib.ChompFunc, "format": stdlib.FormatFunc, "formatlist": stdlib.FormatListFunc, "indent": stdlib.IndentFunc,
		"join": stdlib.JoinFunc, "lower": stdlib.LowerFunc, "upper": stdlib.UpperFunc, "title": stdlib.TitleFunc,
		"regex": stdlib.RegexFunc, "regexall": stdlib.RegexAllFunc, "split": stdlib.SplitFunc, "strrev": stdlib.ReverseFunc,
		"substr": stdlib.SubstrFunc, "trim": stdlib.TrimFunc, "trimprefix": stdlib.TrimPrefixFunc,
		"trimsuffix": stdlib.TrimSuffixFunc, "trimspace": stdlib.TrimSpaceFunc,
		"chunklist": stdlib.ChunklistFunc, "compact": stdlib.CompactFunc, "contains": stdlib.ContainsFunc,
		"distinct": stdlib.DistinctFunc, "range": stdlib.RangeFunc, "sort": stdlib.SortFunc,
		"setintersection": stdlib.SetIntersectionFunc, "setproduct": stdlib.SetProductFunc,
		"setsubtract": stdlib.SetSubtractFunc, "setunion": stdlib.SetUnionFunc,
		"csvdecode": stdlib.CSVDecodeFunc, "jsondecode": stdlib.JSONDecodeFunc, "jsonencode": stdlib.JSONEncodeFunc,
		"formatdate": stdlib.FormatDateFunc, "timeadd": stdlib.TimeAddFunc,
	} {
		builtins[name] = library(f)
	}
	for _, name := range []string{"format", "formatlist"} {
		builtins[name] = formatting(builtins[name])
	}
	for _, name := range []string{"chunklist", "distinct", "setintersection", "setproduct", "setsubtract", "setunion", "toset"} {
		builtins[name] = refusingSpellings(builtins[name])
	}
}

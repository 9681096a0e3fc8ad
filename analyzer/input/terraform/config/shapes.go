package config

import (
	"regexp"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/codeinfra/codeinfra/analyzer/catalog"
	"github.com/codeinfra/codeinfra/analyzer/input/terraform/expr"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// shape returns what is known of a string attribute that the plan does not know. If it is known, the string is not null.
func (a attribute) shape() (shape expr.Shape, isKnown bool) {
	i, name := a.instance, a.path[len(a.path)-1].Name()
	if i.declared == nil {
		return shape, false
	}
	if len(a.path) == 1 {
		if argument := i.argument(name); argument != nil && !isNull(argument.get()) {
			return i.evaluator.shapeOfArgument(argument)
		}
		if i.isPolicyDocument() && (name == "json" || name == "minified_json") {
			return i.policyDocumentShape()
		}
	} else if described := (attribute{i, a.path[:len(a.path)-1], resource.Null()}).catalogType().Attribute(name); described == nil || described.Optional {
		return shape, false
	}
	if a.raw.IsSecret() {
		return shape, false
	}
	// A data source may return anything that it finds.
	if i.Step.Address.Data && name != "arn" {
		return shapeAmong(accountShapes, i.Step.Address.Type, name)
	}
	return i.generatedShape(name, len(a.path) == 1)
}

// shapeOfArgument is for an attribute that has the value that the configuration gives it.
func (e *Evaluator) shapeOfArgument(argument *slot) (shape expr.Shape, isKnown bool) {
	text := textOf(argument.get())
	if text == nil {
		return shape, false
	}
	shape = expr.Shape{Rest: expr.Pattern(text.parts), Plain: expr.IsPlain(text.parts)}
	shape.Sample, _ = expr.Sample(text.parts)
	shape.Document, _ = text.document()
	return shape, true
}

// These have no wildcard, and nothing that could end a string of JSON.
const (
	nameCharacter = `[^*?"\\\x00-\x1f]`
	hostOrURL     = `[\w.:/-]*`
	ipv4          = `[0-9]{1,3}(?:\.[0-9]{1,3}){3}`
	// sampleAWSScope is an ARN's region and account.
	sampleAWSScope = "us-east-1:111122223333"
)

// generated is the shape of the strings that a provider makes up for the attributes that a pattern matches, as TYPE.ATTRIBUTE.
type generated struct {
	attributes *regexp.Regexp
	expr.Shape
}

func shapeFor(attributes, prefix, rest, sample string) generated {
	return generated{regexp.MustCompile(`^(?:` + attributes + `)$`), expr.Shape{Prefix: prefix, Rest: rest, Plain: true, Sample: sample}}
}

// generatedShapes is searched in order. An attribute that may be left empty has a shape that allows for that.
var generatedShapes = []generated{
	shapeFor(`aws_s3_bucket\.(id|bucket)`, "", `[a-z0-9][a-z0-9.-]+`, "bucket-1"),
	shapeFor(`aws_sqs_queue\.(id|url)`, "http", `s?://[\w.:-]+/[\w./-]+`, "https://sqs.us-east-1.amazonaws.com/111122223333/queue"),
	shapeFor(`aws_ecr_repository\.repository_url`, "", `[\w.:-]+/[a-z0-9._/-]+`, "111122223333.dkr.ecr.us-east-1.amazonaws.com/repository"),
	shapeFor(`aws_eip\.public_ip`, "", ipv4, "203.0.113.10"),
	shapeFor(`(aws|google|azurerm)_\w+\.(\w+_)?ip(_address)?|google_compute_(global_)?address\.address`, "", `[0-9a-fA-F.:]*`, "203.0.113.10"),
	shapeFor(`aws_\w+\.(invoke|execution|iam|qualified|qualified_invoke|target_key)_arn|aws_\w+\.arn_without_revision`,
		"arn:aws", `[a-z-]*:[a-z0-9-]+:[a-z0-9-]*:[a-z0-9]*:`+nameCharacter+`+`, "arn:aws:service:"+sampleAWSScope+":resource"),
	shapeFor(`aws_\w+\.\w+_arn`, "", `(?:arn:aws[a-z-]*:[a-z0-9-]+:[a-z0-9-]*:[a-z0-9]*:`+nameCharacter+`+)?`, "arn:aws:service:"+sampleAWSScope+":resource"),
	shapeFor(`google_\w+\.self_link`, "http", `s?://`+nameCharacter+`+`, "https://www.googleapis.com/resource"),
	shapeFor(`google_service_account\.email`, "", `[\w.-]+@[\w.-]+\.gserviceaccount\.com`, "account@project.iam.gserviceaccount.com"),
	shapeFor(`google_service_account\.member`, "serviceAccount:", `[\w.-]+@[\w.-]+\.gserviceaccount\.com`, "serviceAccount:account@project.iam.gserviceaccount.com"),
	shapeFor(`(aws|google|azurerm)_\w+\.((\w+_)?(dns_name|domain_name|endpoint|hostname|fqdn|dns)|address|invoke_url|function_url|issuer)`, "", hostOrURL, "host.example.com"),
	shapeFor(`(aws|google|azurerm|kubernetes)_\w+\.(id|name|identifier)|aws_kms_key\.key_id|aws_route53_zone\.zone_id|(terraform_data|null_resource|random_uuid)\.(id|result)`, "", nameCharacter+`+`, "name-1"),
	shapeFor(`(aws|google|azurerm)_\w+\.\w+_id`, "", nameCharacter+`*`, "name-1"),
}

// accountShapes are for the data sources that say where a provider works. depends_on defers even those.
var accountShapes = []generated{
	shapeFor(`aws_caller_identity\.(id|account_id)`, "", `[0-9]{12}`, "111122223333"),
	shapeFor(`aws_partition\.(id|partition)`, "aws", `[a-z-]*`, "aws"),
	shapeFor(`aws_partition\.dns_suffix|aws_service_principal\.name`, "", `[a-z0-9.-]+`, "amazonaws.com"),
	shapeFor(`aws_region\.(id|name|region)`, "", `[a-z0-9-]+`, "us-east-1"),
	shapeFor(`aws_iam_session_context\.issuer_arn`, "arn:aws", `[a-z-]*:(?:iam|sts)::[0-9]{12}:`+nameCharacter+`+`, "arn:aws:iam::111122223333:role/name-1"),
}

// freeIDs are the types whose id holds text of the user's, which may be anything, or is a credential.
var freeIDs = regexp.MustCompile(`^(aws_route53_record|aws_s3_(bucket_)?object|aws_iam_access_key|aws_\w+_tag|\w+_iam_(member|binding)|aws_\w+_policy_attachment|google_dns_record_set|azurerm_(private_)?dns_\w+_record|\w+_(object|blob))$`)

func (i *Instance) generatedShape(name string, isTopLevel bool) (expr.Shape, bool) {
	kind := i.Step.Address.Type
	switch {
	case name == "arn" && isTopLevel && strings.HasPrefix(kind, "aws_"):
		return i.arnShape(), !freeIDs.MatchString(kind)
	case kind == "random_id" || kind == "random_pet":
		return i.randomShape(name)
	case freeIDs.MatchString(kind):
		return expr.Shape{}, false
	}
	return shapeAmong(generatedShapes, kind, name)
}

func shapeAmong(shapes []generated, kind, name string) (expr.Shape, bool) {
	for _, g := range shapes {
		if g.attributes.MatchString(kind + "." + name) {
			return g.Shape, true
		}
	}
	return expr.Shape{}, false
}

// randomShape has no sample, since such a value may well be used as a password.
func (i *Instance) randomShape(name string) (expr.Shape, bool) {
	for _, argument := range []string{"prefix", "separator"} {
		if v, _ := i.Object.RawAttribute(argument); v.IsUnknown() || !plainName.MatchString(v.Text()) {
			return expr.Shape{}, false
		}
	}
	return expr.Shape{Rest: `[\w.-]+`, Plain: true}, name != "b64_std"
}

var plainName = regexp.MustCompile(`^[\w.-]*$`)

// arnForms gives the service and the start of the resource in the ARNs of some types. A name in braces is an attribute.
var arnForms = map[string]struct{ service, resource string }{
	"aws_s3_bucket":                   {"s3", "{bucket}"},
	"aws_sqs_queue":                   {"sqs", "{name}"},
	"aws_sns_topic":                   {"sns", "{name}"},
	"aws_kms_key":                     {"kms", "key/"},
	"aws_kms_alias":                   {"kms", "alias/"},
	"aws_iam_role":                    {"iam", "role/"},
	"aws_iam_user":                    {"iam", "user/"},
	"aws_iam_group":                   {"iam", "group/"},
	"aws_iam_policy":                  {"iam", "policy/"},
	"aws_iam_instance_profile":        {"iam", "instance-profile/"},
	"aws_iam_openid_connect_provider": {"iam", "oidc-provider/"},
	"aws_lambda_function":             {"lambda", "function:"},
	"aws_cloudwatch_log_group":        {"logs", "log-group:"},
	"aws_cloudwatch_event_rule":       {"events", "rule/"},
	"aws_dynamodb_table":              {"dynamodb", "table/"},
	"aws_secretsmanager_secret":       {"secretsmanager", "secret:"},
	"aws_ssm_parameter":               {"ssm", "parameter"},
	"aws_ecr_repository":              {"ecr", "repository/"},
	"aws_ecs_cluster":                 {"ecs", "cluster/"},
	"aws_ecs_task_definition":         {"ecs", "task-definition/"},
	"aws_eks_cluster":                 {"eks", "cluster/"},
	"aws_kinesis_stream":              {"kinesis", "stream/"},
	"aws_cloudfront_distribution":     {"cloudfront", "distribution/"},
	"aws_acm_certificate":             {"acm", "certificate/"},
	"aws_db_instance":                 {"rds", "db:"},
	"aws_rds_cluster":                 {"rds", "cluster:"},
	"aws_lb":                          {"elasticloadbalancing", "loadbalancer/"},
	"aws_lb_target_group":             {"elasticloadbalancing", "targetgroup/"},
}

func (i *Instance) arnShape() expr.Shape {
	form, isListed := arnForms[i.Step.Address.Type]
	service, scope, sampleScope := form.service, `[a-z0-9-]*:[0-9]{12}`, sampleAWSScope
	switch {
	case !isListed:
		service, scope, form.service = `[a-z0-9-]+`, `[a-z0-9-]*:[a-z0-9]*`, "service"
	case service == "s3":
		scope, sampleScope = ":", ":"
	case service == "iam" || service == "cloudfront":
		scope, sampleScope = `:[0-9]{12}`, ":111122223333"
	}
	// A data source may find what AWS itself owns, such as a managed policy or a public parameter.
	if i.Step.Address.Data && isListed && service != "s3" {
		scope = `[a-z0-9-]*:[a-z0-9-]*`
	}
	rest, sample := regexp.QuoteMeta(form.resource)+nameCharacter+`+`, form.resource+"name-1"
	if attribute, isName := strings.CutPrefix(form.resource, "{"); isName {
		rest, sample = `[\w.-]+`, "name-1"
		if name, _ := i.Object.RawAttribute(strings.TrimSuffix(attribute, "}")); !name.IsSecret() && name.Text() != "" && plainName.MatchString(name.Text()) {
			rest, sample = regexp.QuoteMeta(name.Text()), name.Text()
		}
	}
	return expr.Shape{Prefix: "arn:aws", Rest: `[a-z-]*:` + service + ":" + scope + ":" + rest, Plain: true, Sample: "arn:aws:" + form.service + ":" + sampleScope + ":" + sample}
}

// arnFormula returns the formula of the text that spells out the instance's ARN from other values, or "".
func (i *Instance) arnFormula() string {
	text := func(of *Instance, name string) string {
		part, _ := attribute{instance: of}.child(resource.Key(name))
		v, _ := part.typed(&catalog.Type{Kind: catalog.String}).Unmark()
		if !v.IsKnown() || v.IsNull() || v.Type() != cty.String {
			return "\x00"
		}
		return v.AsString()
	}
	switch i.Step.Address.Type {
	case "aws_s3_bucket":
		return "text arn:aws:s3:::" + text(i, "id")
	case "aws_api_gateway_stage":
		if argument := i.argument("rest_api_id"); argument != nil {
			if api, isAttribute := argument.get().(attribute); isAttribute {
				return "text " + text(api.instance, "arn") + "/stages/" + text(i, "stage_name")
			}
		}
	}
	return ""
}

# codeinfra:ignore not-checked the names are those of any provider
# METADATA
# title: No credential is in a plain property
# description: >-
#   A token or a private key in a property that is not sensitive shows in plans, logs and the cloud's console.
#   It is recognised by its shape, in scripts, file contents and templates, and in settings whose names suggest
#   one.
# custom:
#   types: ["*"]
#   level: mandatory
#   severity: critical
#   fix: Revoke the credential. Keep the new one in a secret store, and pass a reference to it.
#   config:
#     properties:
#       everywhere:
#         description: Read every property. Any pending value then leaves the verdict to the apply.
#         type: boolean
#         default: false
package governance.no_plain_credentials

deny contains sprintf("%s holds %s", [where, what]) if {
	some [place, text] in candidates
	is_string(text)
	some what in credentials_in(text)
	where := concat(".", [sprintf("%v", [key]) | some key in place])
}

deny contains sprintf("%s holds a password in a URL", [where]) if {
	some [place, _] in candidates
	some url in regex.find_n(`\w+://[^\s/@"']*:[^\s/"']+@[\w.-]*`, known_text(place), -1)
	"a password" in codeinfra.credentials_in(url)
	where := concat(".", [sprintf("%v", [key]) | some key in place])
}

# To read a pending value is to be undecided, so by default only the places where credentials get put are read.
candidates contains candidate if {
	some name in attributes
	is_present(name)
	some candidate in texts_in(name)
}

# Under any other name, what is known of a value is read, so that a pending one leaves the verdict decided.
candidates contains [path, text] if {
	some name, steps in maps
	is_present(name)
	not is_secret_data(name)
	some key in codeinfra.keys(name)
	not is_telling(key)
	path := array.concat(steps, [key])
	text := known_text(path)
}

# The plan may have only a hash of it.
candidates contains [["user_data"], codeinfra.known_text("user_data")]

candidates contains [[block, i, "buildspec"], source.buildspec] if {
	input.type == "aws_codebuild_project"
	some block in ["source", "secondary_sources"]
	some i, source in input.properties[block]
	not is_marked([block, i, "buildspec"])
}

candidates contains [path, value] if {
	input.config.everywhere
	some name, attribute in input.properties
	some steps, value
	walk(attribute, [steps, value])
	is_string(value)
	path := array.concat([name], steps)
	not is_marked(path)
}

# On source, a type that the catalogue lacks may have any attribute, as a default. One that is not written is not read.
is_present(name) if {
	codeinfra.is_configured(name)
	codeinfra.has_attribute(name)
}

is_present(name) if codeinfra.known_text(name) != ""

# Tags are left out: many providers plan a whole map as pending if one of its values is.
attributes := [
	"api_key", "app_settings", "build_spec", "container_definitions", "content", "content_base64", "data",
	"environment[0].variables", "environment_variables", "insecure_value", "metadata", "metadata_startup_script",
	"template_body", "token", "user_data", "user_data_base64",
]

maps := {
	"app_settings": ["app_settings"],
	"data": ["data"],
	"environment[0].variables": ["environment", 0, "variables"],
	"environment_variables": ["environment_variables"],
	"metadata": ["metadata"],
}

texts_in(name) := [[[name], input.properties[name]]] if {
	not maps[name]
	not codeinfra.is_secret(name)
}

texts_in(name) := [[path, concat("=", [key, value])] |
	some key in codeinfra.keys(name)
	is_telling(key)
	path := array.concat(maps[name], [key])
	not is_marked(path)
	value := object.get(input.properties, path, null)
	is_string(value)
] if {
	maps[name]
	not is_secret_data(name)
}

# A name that ends otherwise, as SECRET_ARN and KMS_KEY_ID do, is that of a reference, which is often pending.
is_telling(key) if codeinfra.names_credential(key)

is_telling(key) if regex.match(`(?i)(key|access_?key_?id|webhook(_url)?|script|user-data)$`, key)

# A Kubernetes secret's data is sensitive as a whole, even while its keys are pending.
is_secret_data("data") if codeinfra.is_secret("data")

is_marked(path) if {
	text := concat("", [segment(key) | some key in path])
	codeinfra.is_secret(text)
}

known_text(path) := codeinfra.known_text(text) if text := concat("", [segment(key) | some key in path])

segment(key) := sprintf("[%d]", [key]) if is_number(key)

segment(key) := sprintf("[%q]", [key]) if is_string(key)

# A password or a secret that is known only by its name is left to the policies of the resource's own service.
credentials_in(text) := codeinfra.credentials_in(text) - {"a password", "a secret"}

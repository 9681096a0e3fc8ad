# METADATA
# title: Lambda environments hold no secrets
# description: >-
#   Everyone who may read a function's configuration sees its environment in the clear, and each
#   published version keeps a copy.
# custom:
#   types: [aws_lambda_function]
#   level: mandatory
#   severity: high
#   fix: >-
#     Keep the value in Secrets Manager or Parameter Store, pass its ARN, and fetch it when the
#     function starts.
package aws.lambda_no_secrets_in_environment

deny contains {"message": sprintf("environment variable %s holds a secret", [name]), "path": path} if {
	some name, value in input.properties.environment[0].variables
	holds_secret(name, value)
	path := ["environment", 0, "variables", name]
}

# A value that is not marked sensitive is suspected only if its name gives cause.
holds_secret(name, value) if {
	not regex.match(`(?i)_(arn|name|path)$`, name)
	path := sprintf("environment[0].variables[%q]", [name])
	codeinfra.is_secret(path)
	codeinfra.is_set(path)
} else if {
	regex.match(secret_name, name)
	is_string(value)
	not regex.match(harmless_value, value)
} else if {
	regex.match(connection_name, name)
	is_string(value)
	regex.match(password_in_connection, value)
}

secret_name := `(?i)(passw(or)?d|passphrase|(^|_)(pass|pwd)|secret|token|(api|secret|private|secret_?access)_?key)$`

# Nothing, a switch, a small number, the place where the secret is kept, or a KMS ciphertext.
harmless_value := `^((?i:true|false)|\d{0,4}|(arn:|ssm:|secretsmanager:|/|AQICAH).*|[a-z][a-z0-9_.-]*(/[\w.-]+)+)$`

connection_name := `(?i)((database|db|postgres|mysql|mongo|mongodb|redis|amqp)_?ur[il]|dsn|connection_?string)$`

password_in_connection := `(?i)://[^/@:]*:[^/@]+@|(password|pwd)=[^;&]`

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
	some name in codeinfra.keys("environment[0].variables")
	holds_secret(name)
	path := ["environment", 0, "variables", name]
}

holds_secret(name) if {
	not regex.match(`(?i)_(arn|name|path)$`, name)
	path := sprintf("environment[0].variables[%q]", [name])
	codeinfra.is_secret(path)
}

# A value that is not marked sensitive is read only if its name gives cause.
holds_secret(name) if {
	regex.match(secret_name, name)
	not regex.match(harmless_value, value_of(name))
}

holds_secret(name) if {
	regex.match(connection_name, name)
	regex.match(password_in_connection, value_of(name))
}

value_of(name) := sprintf("%v", [input.properties.environment[0].variables[name]])

secret_name := `(?i)(passw(or)?d|passphrase|(^|_)(pass|pwd)|secret|token|(api|secret|private|secret_?access)_?key)$`

# Nothing, a switch, a small number, the place where the secret is kept, or a KMS ciphertext.
harmless_value := `^((?i:true|false)|\d{0,4}|(arn:|ssm:|secretsmanager:|/|AQICAH).*|[a-z][a-z0-9_.-]*(/[\w.-]+)+)$`

connection_name := `(?i)((database|db|postgres|mysql|mongo|mongodb|redis|amqp)_?ur[il]|dsn|connection_?string)$`

password_in_connection := `(?i)://[^/@:]*:[^/@]+@|(password|pwd)=[^;&]`

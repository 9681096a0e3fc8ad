# Reading environment variables.
package aws.lib.variables

# The name of a variable that only says where a secret is kept.
reference_name := `(?i)_(arn|name|path)$`

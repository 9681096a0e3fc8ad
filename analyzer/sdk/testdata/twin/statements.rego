# METADATA
# custom: {types: [aws_iam_policy, aws_iam_role_policy]}
package twin.statements

deny contains {"message": "a statement is about a page", "path": "policy"} if {
	some statement in json.unmarshal(input.properties.policy).Statement
	is_string(statement.Resource)
	endswith(statement.Resource, ".html")
}

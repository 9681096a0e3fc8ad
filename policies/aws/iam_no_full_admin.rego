# METADATA
# title: IAM policies do not allow everything
# description: >-
#   Whoever obtains credentials under such a policy owns the account: its data, its bill and its
#   audit trail.
# custom:
#   types:
#     - aws_iam_policy
#     - aws_iam_role_policy
#     - aws_iam_user_policy
#     - aws_iam_group_policy
#     - aws_iam_role
#     - aws_ssoadmin_permission_set_inline_policy
#   level: mandatory
#   severity: critical
#   controls: {aws-fsbp: [IAM.1]}
#   fix: List the actions and the resources that the holder needs.
package aws.iam_no_full_admin

import data.aws.lib.iam

deny contains {"message": message, "path": "policy"} if grants_admin(input.properties.policy)

deny contains {"message": message, "path": "inline_policy"} if {
	input.type == "aws_ssoadmin_permission_set_inline_policy"
	grants_admin(input.properties.inline_policy)
}

deny contains {"message": message, "path": ["inline_policy", i, "policy"]} if {
	input.type == "aws_iam_role"
	some i, inline in input.properties.inline_policy
	grants_admin(inline.policy)

	# The provider copies aws_iam_role_policy resources into their role.
	codeinfra.is_configured("inline_policy")
}

message := "policy allows every action on every resource"

grants_admin(document) if {
	some statement in iam.allows(document)
	iam.is_admin(statement)
}

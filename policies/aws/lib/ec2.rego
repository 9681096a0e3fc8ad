# What instances, launch templates and launch configurations have in common.
package aws.lib.ec2

# left_to_template holds where an instance takes a setting from its launch
# template, which is judged by itself.
left_to_template(path) if {
	codeinfra.is_set("launch_template")
	not codeinfra.is_configured(path)
}

# is_on accepts both spellings: launch templates keep their booleans as strings.
is_on(value) if value in {true, "true"}

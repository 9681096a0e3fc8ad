# METADATA
# custom:
#   kind: stack
package twin.rotation

deny contains {"message": "its key does not rotate", "address": r.address} if {
	some r in input.resources
	some key in codeinfra.referents_of(r, "kms_key_id")
	not key.properties.enable_key_rotation
}

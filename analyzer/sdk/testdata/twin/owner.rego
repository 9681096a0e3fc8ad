# METADATA
# custom:
#   level: advisory
package twin.owner

deny contains "no owner" if {
	codeinfra.has_attribute("tags_all")
	not "Owner" in codeinfra.keys("tags_all")
}
